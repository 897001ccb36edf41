//! Core rules, which any faction can have.

use super::prelude::*;

pub(super) const RULES: &[Rule] = &[
    Rule::new("Stealth", Kind::Ability, "Ranged attacks against the unit are -1 to hit.")
        .tenth()
        .does(&[defence(Hit(-1)).when(&[When::Ranged]).of(Scope::EveryModel)]),
    Rule::new("Stealth", Kind::Ability, "The unit has cover.")
        .eleventh()
        .does(&[defence(Cover).of(Scope::EveryModel)]),
];
