use super::prelude::*;

pub(super) const RULES: &[Rule] = &[Rule::stratagem(
    "Clutching Corruption",
    1,
    Timing::Fight,
    "Re-roll hits against a unit engaged with your daemons.",
)
.does(&[attack(RerollHit(Reroll::Failed))])];
