//! Abilities of Death Guard datasheets.

use super::prelude::*;

pub(super) const RULES: &[Rule] = &[Rule::new(
    "Lethal Ichor",
    Kind::Ability,
    "A die for each melee attack allocated, up to six; each 4+ is a mortal wound on the attacker.",
)
.does(&[
    defence(Reprisal(Reprisal { per: Trigger::AttackAllocated, on: 4, most_dice: 6 })).when(&[When::Melee])
])];
