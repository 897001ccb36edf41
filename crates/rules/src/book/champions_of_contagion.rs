use super::prelude::*;

pub(super) const RULES: &[Rule] = &[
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
];
