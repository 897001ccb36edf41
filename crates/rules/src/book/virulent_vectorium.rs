use super::prelude::*;

pub(super) const RULES: &[Rule] = &[Rule::stratagem(
    "Disgustingly Resilient",
    2,
    Timing::Targeted,
    "-1 Damage on attacks against the unit.",
)
.does(&[defence(AllocatedDamage(-1))])];
