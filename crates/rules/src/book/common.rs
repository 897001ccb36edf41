//! Effects that other factions' rules often have, as one-tap toggles.

use super::prelude::*;

pub(super) static RULES: &[Rule] = &[
    Rule::new("Hit Bonus", Kind::Common, "+1 to hit.").does(&[attack(Hit(1))]),
    Rule::new("Wound Bonus", Kind::Common, "+1 to wound.").does(&[attack(Wound(1))]),
    Rule::new("Re-roll Hits", Kind::Common, "Re-roll failed hit rolls.")
        .does(&[attack(RerollHit(Reroll::Failed))]),
    Rule::new("Re-roll Hit Ones", Kind::Common, "Re-roll hit rolls of 1.")
        .does(&[attack(RerollHit(Reroll::Ones))]),
    Rule::new("Re-roll Wounds", Kind::Common, "Re-roll failed wound rolls.")
        .does(&[attack(RerollWound(Reroll::Failed))]),
    Rule::new("Re-roll Wound Ones", Kind::Common, "Re-roll wound rolls of 1.")
        .does(&[attack(RerollWound(Reroll::Ones))]),
    Rule::new("Lethal Hits", Kind::Common, "Critical hits wound without a roll.").does(&[attack(LethalHits)]),
    Rule::new("Sustained Hits", Kind::Common, "Each critical hit is one more hit.")
        .does(&[attack(SustainedHits(Dice::flat(1)))]),
    Rule::new("Better AP", Kind::Common, "Its attacks' AP is one better.").does(&[attack(Ap(-1))]),
    Rule::new("Hard to Hit", Kind::Common, "Attacks against it are -1 to hit.").does(&[defence(Hit(-1))]),
    Rule::new("Hard to Wound", Kind::Common, "Attacks against it are -1 to wound.")
        .does(&[defence(Wound(-1))]),
    Rule::new("Blunted AP", Kind::Common, "Attacks against it have AP one worse.").does(&[defence(Ap(1))]),
    Rule::new("Less Damage", Kind::Common, "-1 Damage on attacks against it.")
        .does(&[defence(AllocatedDamage(-1))]),
];
