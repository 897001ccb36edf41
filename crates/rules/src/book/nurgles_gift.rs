//! The army rule. Each of these is listed on the unit that suffers it.

use super::prelude::*;

pub(super) static RULES: &[Rule] = &[
    Rule::new("Afflicted", Kind::Affliction, "Within Contagion Range: -1 Toughness, and the plague.")
        .does(&[defence(Toughness(-1))]),
    Rule::new("Skullsquirm Blight", Kind::Plague, "Its attacks are -1 to hit.")
        .tenth()
        .does(&[attack(Hit(-1))]),
    Rule::new("Skullsquirm Blight", Kind::Plague, "-1 to hit in melee; its guns' targets have cover.")
        .eleventh()
        .does(&[attack(Hit(-1)).when(&[When::Melee]), attack(Cover).when(&[When::Ranged])]),
    Rule::new("Rattlejoint Ague", Kind::Plague, "Its armour save is one worse.").does(&[defence(Save(1))]),
    Rule::new("Scabrous Soulrot", Kind::Plague, "Its Move, Leadership and OC are one worse.")
        .see(Place::TableOdds),
];
