//! 11th edition rewrote this detachment.

use super::prelude::*;

const MARINES: Need = Need::Keyword(&["Plague Marines"]);

pub(super) static RULES: &[Rule] = &[
    Rule::new(
        "Verminous Haze",
        Kind::DetachmentRule,
        "Infantry other than Poxwalkers has Stealth and Scouts 5\".",
    )
    .tenth()
    .needs(&[INFANTRY, Need::Not("Poxwalkers")])
    .does(&[act(Action::Grant("stealth"))]),
    Rule::new(
        "Verminous Haze",
        Kind::DetachmentRule,
        "Two Plague Marines units can infiltrate, which only changes deployment.",
    )
    .eleventh(),
    Rule::stratagem(
        "Droning Horror",
        1,
        Timing::Shooting,
        "Re-roll hit rolls of 1; within half range, any hit roll.",
    )
    .tenth()
    .needs(&[INFANTRY])
    .does(&[attack(RerollHit(Reroll::Ones)), attack(RerollHit(Reroll::Failed)).when(&[When::HalfRange])]),
    Rule::stratagem(
        "Droning Horror",
        1,
        Timing::Shooting,
        "Re-roll hit rolls of 1; within half range, wound rolls of 1 too.",
    )
    .eleventh()
    .needs(&[MARINES])
    .does(&[attack(RerollHit(Reroll::Ones)), attack(RerollWound(Reroll::Ones)).when(&[When::HalfRange])]),
    Rule::stratagem(
        "Myphitic Invigoration",
        1,
        Timing::TargetedShooting,
        "Near a Blight-hauler: -1 to be wounded when Strength beats Toughness.",
    )
    .tenth()
    .needs(&[INFANTRY])
    .does(&[defence(Wound(-1)).when(&[When::Stronger])]),
    Rule::stratagem(
        "Enervating Onslaught",
        1,
        Timing::Charge,
        "After charging: a die for each model; each 4+ is a mortal wound (5+ for Poxwalkers).",
    )
    .tenth()
    .needs(&[INFANTRY])
    .does(&[
        mortal(&Mortal::each(Count::Models, 4)).when(&[
            When::Own("Poxwalkers", false),
            When::Own("Cultists", false),
            When::TargetLacks(&["Monster", "Vehicle"]),
        ]),
        mortal(&Mortal::each(Count::Models, 5))
            .when(&[When::Own("Poxwalkers", true), When::TargetLacks(&["Monster", "Vehicle"])]),
        mortal(&Mortal::each(Count::Models, 5))
            .when(&[When::Own("Cultists", true), When::TargetLacks(&["Monster", "Vehicle"])]),
    ]),
    Rule::stratagem("Eye of the Swarm", 1, Timing::Shooting, "Its guns without Blast gain Pistol.")
        .tenth()
        .needs(&[INFANTRY])
        .does(&[attack(Pistol).when(&[When::Blast(false)])]),
    Rule::stratagem("Eye of the Swarm", 1, Timing::Shooting, "Its guns gain Close-Quarters.")
        .eleventh()
        .needs(&[MARINES])
        .does(&[attack(Pistol)]),
    Rule::stratagem("Nauseating Paroxysms", 1, Timing::Fight, "An engaged enemy tests Battle-shock at -1.")
        .tenth()
        .see(Place::TableOdds)
        .needs(&[INFANTRY]),
    Rule::stratagem("Nauseating Paroxysms", 1, Timing::Fight, "An engaged enemy rolls Battle-shock at -1.")
        .eleventh()
        .see(Place::TableOdds)
        .needs(&[MARINES]),
    Rule::stratagem("Vermin Cloud", 1, Timing::Fight, "The unit piles in and consolidates 6\".")
        .tenth()
        .needs(&[INFANTRY]),
    Rule::enhancement(
        "Insectile Murmuration",
        20,
        "Re-roll wound rolls of 1 against a unit in Contagion Range.",
    )
    .tenth()
    .does(&[attack(RerollWound(Reroll::Ones))]),
    Rule::enhancement(
        "Insectile Murmuration",
        15,
        "Re-roll wound rolls of 1 against a unit in Contagion Range.",
    )
    .eleventh()
    .upgrade()
    .needs(&[MARINES])
    .does(&[attack(RerollWound(Reroll::Ones))]),
    Rule::enhancement("Rejuvenating Swarm", 10, "The bearer heals fully after each phase.")
        .tenth()
        .does(&[act(Action::Regenerate).of(Scope::Bearer)]),
    Rule::enhancement("Droning Chorus", 15, "The unit's guns gain Assault.").tenth().does(&[attack(Assault)]),
    Rule::enhancement("Plagueveil", 25, "It changes no dice.").tenth(),
    Rule::enhancement("Plagueveil", 15, "It changes no dice.").eleventh().upgrade().needs(&[MARINES]),
];
