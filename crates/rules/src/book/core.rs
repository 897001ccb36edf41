//! Core rules, which any faction can have.

use super::prelude::*;

const NO_ADVANCE: Need = Need::Unless(crate::Flag::Advanced);
const THROWN: &[When] = &[When::TargetUnengaged, When::Within(8)];

pub(super) static RULES: &[Rule] = &[
    Rule::ability("Stealth", "Ranged attacks against the unit are -1 to hit.").tenth().does(&[defence(Hit(
        -1,
    ))
    .when(&[When::Ranged])
    .of(Scope::EveryModel)]),
    Rule::ability("Stealth", "The unit has cover.").eleventh().does(&[defence(Cover).of(Scope::EveryModel)]),
    Rule::ability("Fights First", "The unit fights before those that lack this.")
        .does(&[act(Action::FightsFirst).of(Scope::EveryModel)]),
    Rule::stratagem(
        "Overwatch",
        1,
        Timing::Earlier,
        "The unit shoots in the enemy's turn; only a natural 6 hits.",
    )
    .needs(&[Need::Not("Titanic")])
    .does(&[act(Action::OutOfPhase).when(&[When::Ranged])]),
    Rule::stratagem("Smokescreen", 1, Timing::TargetedShooting, "The unit has cover and Stealth.")
        .tenth()
        .needs(&[Need::Keyword(&["Smoke"])])
        .does(&[defence(Cover), act(Action::Grant("stealth"))]),
    Rule::stratagem("Smokescreen", 1, Timing::TargetedShooting, "The unit has cover.")
        .eleventh()
        .needs(&[Need::Keyword(&["Smoke"])])
        .does(&[defence(Cover)]),
    Rule::stratagem(
        "Go to Ground",
        1,
        Timing::TargetedShooting,
        "The unit has cover and a 6+ invulnerable save.",
    )
    .tenth()
    .needs(&[INFANTRY])
    .does(&[defence(Cover), defence(Invulnerable(6))]),
    Rule::stratagem("Grenade", 1, Timing::Shooting, "Within 8\": six dice; each 4+ is a mortal wound.")
        .tenth()
        .needs(&[Need::Keyword(&["Grenades"]), NO_ADVANCE, UNENGAGED, SEES])
        .does(&[mortal(&Mortal::each(Count::Fixed(6), 4)).when(THROWN)]),
    Rule::stratagem("Explosives", 1, Timing::Shooting, "Within 8\": six dice; each 4+ is a mortal wound.")
        .eleventh()
        .needs(&[Need::Keyword(&["Explosives", "Grenades"]), NO_ADVANCE, UNENGAGED, SEES])
        .does(&[mortal(&Mortal::each(Count::Fixed(6), 4)).when(THROWN)]),
    Rule::stratagem(
        "Tank Shock",
        1,
        Timing::Charge,
        "After charging: a die for each point of Toughness; each 5+ is a mortal wound.",
    )
    .tenth()
    .needs(&[VEHICLE])
    .does(&[mortal(&Mortal::each(Count::Toughness, 5))]),
    Rule::stratagem(
        "Crushing Impact",
        1,
        Timing::Charge,
        "After charging: a die for each point of Toughness; 5+ hurts them, 1 hurts it.",
    )
    .eleventh()
    .needs(&[Need::Keyword(&["Monster", "Vehicle"])])
    .does(&[mortal(&Mortal { recoil: Dice::flat(1), ..Mortal::each(Count::Toughness, 5) })]),
    Rule::stratagem("Epic Challenge", 1, Timing::Fight, "One character's melee attacks gain Precision.")
        .needs(&[CHARACTER])
        .does(&[attack(Precision).of(Scope::Bearer)]),
    Rule::stratagem(
        "Command Re-roll",
        1,
        Timing::Targeted,
        "Re-roll one die. The adviser says which to hold it for.",
    )
    .does(&[act(Action::CommandReroll)]),
    Rule::stratagem(
        "Heroic Intervention",
        1,
        Timing::Charge,
        "The unit charges in the enemy's turn, without Fights First.",
    )
    .see(Place::WholeFight),
    Rule::stratagem(
        "Rapid Ingress",
        1,
        Timing::Earlier,
        "The unit arrives as the enemy's Movement phase ends.",
    )
    .see(Place::TableOdds),
    Rule::stratagem("Insane Bravery", 1, Timing::Earlier, "Once a battle, a Battle-shock test is passed.")
        .see(Place::TableOdds),
    Rule::stratagem("Counter-offensive", 2, Timing::Fight, "The unit fights straight after an enemy unit.")
        .does(&[act(Action::Interrupt)]),
    Rule::stratagem(
        "Explosive Clearance",
        1,
        Timing::Shooting,
        "Boarding Actions: one Blast weapon counts and strikes unseen models.",
    )
    .does(&[attack(ReachesUnseen).when(&[When::Blast(true)]).of(Scope::OneWeapon)]),
];
