use super::prelude::*;

const THROWN: &[When] = &[When::TargetLacks(&["Vehicle"]), When::Within(8)];

pub(super) static RULES: &[Rule] = &[
    Rule::new("Manifold Maladies", Kind::DetachmentRule, "You may change the plague each round.")
        .see(Place::Army),
    Rule::stratagem("Grotesque Fortitude", 1, Timing::Targeted, "+2 Toughness.")
        .needs(&[Need::Attached])
        .does(&[defence(Toughness(2))]),
    Rule::stratagem("Blessings of Filth", 1, Timing::ShootingOrFight, "Hits are critical on 5+.")
        .needs(&[Need::Attached])
        .does(&[attack(CriticalHit(5))]),
    Rule::stratagem(
        "Malignance Magnified",
        2,
        Timing::ShootingOrFight,
        "Re-roll hits and wounds against a unit under its Starting Strength.",
    )
    .needs(&[Need::Attached])
    .does(&[
        attack(RerollHit(Reroll::Failed)).when(&[When::TargetUnderStrength]),
        attack(RerollWound(Reroll::Failed)).when(&[When::TargetUnderStrength]),
    ]),
    Rule::stratagem("Rabid Infusion", 1, Timing::Fight, "The unit has Fights First.")
        .needs(&[Need::TwoCharacters])
        .does(&[act(Action::FightsFirst)]),
    Rule::stratagem(
        "Death's Heads",
        1,
        Timing::ShootingOnward,
        "A non-Vehicle within 8\" suffers all three plagues, but keeps its Toughness.",
    )
    .needs(&[Need::Keyword(&["Biologus Putrifier"]), UNENGAGED, SEES])
    .lasting(Span::Round)
    .does(&[
        act(Action::Inflict("skullsquirm-blight")).when(THROWN),
        act(Action::Inflict("rattlejoint-ague")).when(THROWN),
        act(Action::Inflict("scabrous-soulrot")).when(THROWN),
    ]),
    Rule::stratagem(
        "Mobile Vector",
        1,
        Timing::Earlier,
        "A lone character joins a unit; add it as a leader.",
    ),
    Rule::enhancement("Cornucophagus", 35, "A second plague inside the bearer's range.")
        .see(Place::Army)
        .needs(&[Need::Keyword(&["Lord of Poxes"])]),
    Rule::enhancement(
        "Final Ingredient",
        20,
        "A second plague for the army, once its unit has slain a character in melee.",
    )
    .see(Place::Army)
    .needs(&[Need::Keyword(&["Biologus Putrifier"])]),
    Rule::enhancement("Visions of Virulence", 15, "A unit that the Plaguecaster enfeebled is Afflicted.")
        .remote()
        .lasting(Span::Round)
        .does(AFFLICT),
    Rule::enhancement(
        "Needle of Nurgle",
        25,
        "The Surgeon revives D3 models in your Command phase, between fights.",
    )
    .see(Place::Recovery)
    .needs(&[Need::Keyword(&["Plague Surgeon"])]),
];
