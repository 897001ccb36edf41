//! Abilities of the Death Guard's squads and vehicles.

use super::prelude::*;

const fn infection(need: usize) -> Mortal {
    Mortal { needs_hit: true, ..Mortal::on(need, Dice::D3).afterwards() }
}

pub(super) static RULES: &[Rule] = &[
    Rule::new(
        "Infused with the Blessings of Nurgle",
        Kind::Support,
        "Plague Marines hit the target earlier, so it is Afflicted.",
    )
    .lasting(Span::Round)
    .does(AFFLICT),
    Rule::ability("Icon of Despair", "Enemies within 6\" have Leadership one worse.").see(Place::TableOdds),
    Rule::ability(
        "Curse of the Walking Pox",
        "Poxwalkers regain a model for each kill, after they have fought.",
    )
    .see(Place::Recovery),
    Rule::ability(
        "Blistering Fusillade",
        "Led, or five strong: guns have +1 Strength and AP against an Afflicted unit.",
    )
    .does(&[
        attack(Strength(1)).when(&[When::Ranged, When::LedOrFive, When::Afflicted(true)]),
        attack(Ap(-1)).when(&[When::Ranged, When::LedOrFive, When::Afflicted(true)]),
    ]),
    Rule::ability("Silent Bodyguard", "Their leader has Feel No Pain 4+.")
        .does(&[defence(FeelNoPain(4)).of(Scope::Leaders)]),
    Rule::ability("Death Approaches", "They can arrive just over 6\" from Afflicted enemies.")
        .see(Place::TableOdds),
    Rule::ability(
        "Lethal Ichor",
        "A die for each melee attack allocated, up to six; each 4+ is a mortal wound on the attacker.",
    )
    .does(&[defence(Reprisal(Reprisal { per: Trigger::AttackAllocated, on: 4, most_dice: 6 }))
        .when(&[When::Melee])]),
    Rule::ability("Diseased Malice", "+1 to wound against an Afflicted unit.")
        .does(&[attack(Wound(1)).when(&[When::Afflicted(true)])]),
    Rule::ability(
        "Froth-spattered Frenzy",
        "With two melee weapons besides the basic one, each has +2 Attacks.",
    )
    .does(&[attack(Attacks(2)).when(&[When::PairedWeapons])]),
    Rule::ability("Tank Hunters", "+1 to hit and to wound against Monsters and Vehicles.")
        .during(Timing::Shooting)
        .does(&[
            attack(Hit(1)).when(&[When::TargetHas(&["Monster", "Vehicle"])]),
            attack(Wound(1)).when(&[When::TargetHas(&["Monster", "Vehicle"])]),
        ]),
    Rule::new("Explosive Blight", Kind::Support, "A launcher drone's kill nearby left the target Afflicted.")
        .lasting(Span::Round)
        .does(AFFLICT),
    Rule::ability(
        "Spore-laced Shock Waves",
        "The mortar's target takes D3 mortal wounds on a 6, or 5+ if Afflicted.",
    )
    .during(Timing::Shooting)
    .does(&[
        mortal(&Mortal::on(5, Dice::D3).afterwards())
            .when(&[When::Afflicted(true), When::Weapon("Plagueburst mortar")]),
        mortal(&Mortal::on(6, Dice::D3).afterwards())
            .when(&[When::Afflicted(false), When::Weapon("Plagueburst mortar")]),
    ]),
    Rule::ability(
        "Metalophagic Infection",
        "A Monster or Vehicle that it hit takes D3 mortal wounds on 5+, or 4+ if Afflicted.",
    )
    .during(Timing::Shooting)
    .does(&[
        mortal(&infection(4)).when(&[When::Afflicted(true), When::TargetHas(&["Monster", "Vehicle"])]),
        mortal(&infection(5)).when(&[When::Afflicted(false), When::TargetHas(&["Monster", "Vehicle"])]),
    ]),
    Rule::new(
        "Hail of Corrosive Disease",
        Kind::Support,
        "A Predator Destructor hit the target earlier: AP one better.",
    )
    .during(Timing::Shooting)
    .needs(&[Need::Not(super::PLAGUE_LEGIONS)])
    .does(&[attack(Ap(-1)).when(&[When::TargetLacks(&["Monster", "Vehicle"])])]),
    Rule::new("Barrage of Filth", Kind::Support, "A Defiler hit the target earlier, so it has no cover.")
        .during(Timing::Shooting)
        .does(&[attack(IgnoresCover)]),
    Rule::new("Fire Support", Kind::Support, "The unit left a Rhino that hit the target: re-roll wounds.")
        .during(Timing::Shooting)
        .needs(&[INFANTRY])
        .does(&[attack(RerollWound(Reroll::Failed))]),
    Rule::ability("Firing Deck", "Two passengers' guns can fire from the Rhino; add them as its weapons."),
    Rule::new("Diseased Cover", Kind::Support, "Partly hidden by a Malignifier, the unit has cover.")
        .does(&[defence(Cover).when(&[When::Ranged])]),
];
