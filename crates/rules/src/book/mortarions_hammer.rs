use super::prelude::*;

pub(super) const RULES: &[Rule] = &[Rule::stratagem(
    "Drawn to Despair",
    1,
    Timing::Shooting,
    "Re-roll hits against a visible unit in its own deployment zone.",
)
.does(&[attack(RerollHit(Reroll::Failed)).when(&[When::TargetLacks(&["Aircraft"])])])];
