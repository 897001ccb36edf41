use super::prelude::*;

const TERMINATOR: Need = Need::Keyword(&["Terminator"]);

pub(super) static RULES: &[Rule] = &[
    Rule::new(
        "Deadly Vectors",
        Kind::DetachmentRule,
        "Each Afflicted enemy takes D3 mortal wounds on a 2D6 of 6 or less.",
    )
    .see(Place::TableOdds),
    Rule::stratagem("Grim Reapers", 1, Timing::Fight, "Re-roll hits, except against Monsters and Vehicles.")
        .needs(&[TERMINATOR])
        .does(&[attack(RerollHit(Reroll::Failed)).when(&[When::TargetLacks(&["Monster", "Vehicle"])])]),
    Rule::stratagem("Mortarion's Teachings", 1, Timing::Shooting, "Its guns gain Assault and Heavy.")
        .needs(&[TERMINATOR])
        .does(&[attack(Assault), attack(Heavy)]),
    Rule::stratagem(
        "Sickening Impact",
        1,
        Timing::Charge,
        "After charging: a die for each model; each 2+ is a mortal wound.",
    )
    .needs(&[TERMINATOR])
    .does(&[mortal(&Mortal::each(Count::Models, 2))]),
    Rule::stratagem(
        "Undying Spite",
        1,
        Timing::Fight,
        "Slain models that have not fought strike back on 4+.",
    )
    .needs(&[TERMINATOR])
    .does(&[act(Action::FightsOnDeath(4))]),
    Rule::stratagem("Blooming Pestilence", 1, Timing::Earlier, "+3\" Contagion Range for a phase.")
        .see(Place::TableOdds)
        .needs(&[TERMINATOR]),
    Rule::stratagem(
        "Signal Pox",
        1,
        Timing::Earlier,
        "Enemies on an objective that a Lord of Virulence sees are Afflicted.",
    )
    .remote()
    .lasting(Span::Round)
    .does(AFFLICT),
    Rule::enhancement("Face of Death", 10, "Engaged enemies test Battle-shock as each Fight phase starts.")
        .see(Place::TableOdds)
        .needs(&[CHARACTER, TERMINATOR, NO_HERO]),
    Rule::enhancement("Vile Vigour", 15, "The unit has +1\" Move and re-rolls Advances.")
        .see(Place::TableOdds)
        .needs(&[CHARACTER, TERMINATOR, NO_HERO]),
    Rule::enhancement("Helm of the Fly King", 20, "It changes no dice.")
        .needs(&[CHARACTER, TERMINATOR, NO_HERO]),
    Rule::enhancement("Warprot Talisman", 30, "It changes no dice.").needs(&[CHARACTER, TERMINATOR, NO_HERO]),
];
