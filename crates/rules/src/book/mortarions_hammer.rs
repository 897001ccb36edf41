use super::prelude::*;

pub(super) static RULES: &[Rule] = &[
    Rule::new(
        "Miasmic Bombardment",
        Kind::DetachmentRule,
        "Chosen enemies over 12\" away are Afflicted for the round.",
    )
    .see(Place::TableOdds),
    Rule::stratagem(
        "Drawn to Despair",
        1,
        Timing::Shooting,
        "Re-roll hits against a visible unit in its own deployment zone.",
    )
    .needs(&[SEES])
    .does(&[attack(RerollHit(Reroll::Failed)).when(&[When::TargetLacks(&["Aircraft"])])]),
    Rule::stratagem("Blighted Land", 2, Timing::Earlier, "Enemies by a terrain piece are Afflicted.")
        .remote()
        .lasting(Span::Round)
        .does(AFFLICT),
    Rule::stratagem("Font of Filth", 1, Timing::Shooting, "Its guns gain Assault.")
        .needs(&[VEHICLE])
        .does(&[attack(Assault)]),
    Rule::stratagem(
        "Eyestinger Storm",
        1,
        Timing::Earlier,
        "Afflicted enemies on an objective test Battle-shock.",
    )
    .see(Place::TableOdds)
    .needs(&[VEHICLE]),
    Rule::stratagem("Stinking Mire", 1, Timing::Charge, "-2 to charges against the unit.")
        .tenth()
        .see(Place::TableOdds)
        .needs(&[VEHICLE]),
    Rule::stratagem("Stinking Mire", 1, Timing::Charge, "-1 to the charge of one enemy within 12\".")
        .eleventh()
        .see(Place::TableOdds)
        .needs(&[VEHICLE]),
    Rule::stratagem("Relentless Grind", 1, Timing::Earlier, "The unit moves through terrain.")
        .needs(&[VEHICLE]),
    Rule::enhancement("Eye of Affliction", 20, "The unit's guns ignore cover against an Afflicted unit.")
        .does(&[attack(IgnoresCover).when(&[When::Ranged, When::Afflicted(true)])]),
    Rule::enhancement(
        "Tendrilous Emissions",
        30,
        "Within 3\" of the bearer, re-roll ranged wound rolls of 1.",
    )
    .remote()
    .needs(&[VEHICLE])
    .does(&[attack(RerollWound(Reroll::Ones)).when(&[When::Ranged])]),
    Rule::enhancement("Bilemaw Blight", 10, "Plague Wind has 12\" more range.")
        .during(Timing::Shooting)
        .needs(&[Need::Keyword(&["Malignant Plaguecaster"])])
        .does(&[act(Action::Range(12)).when(&[When::Weapon("Plague Wind")]).of(Scope::Bearer)]),
    Rule::enhancement("Shriekworm Familiar", 15, "Overwatch is free once a round; only its cost changes."),
];
