use super::prelude::*;

pub(super) static RULES: &[Rule] = &[
    Rule::new("Worldblight", Kind::DetachmentRule, "Enemies near an objective that you hold are Afflicted.")
        .see(Place::TableOdds),
    Rule::stratagem("Disgustingly Resilient", 2, Timing::Targeted, "-1 Damage on attacks against the unit.")
        .does(&[defence(AllocatedDamage(-1))]),
    Rule::stratagem(
        "Creeping Blight",
        1,
        Timing::Shooting,
        "Re-roll ranged hits and wounds against an Afflicted unit.",
    )
    .needs(&[INFANTRY])
    .does(&[
        attack(RerollHit(Reroll::Failed)).when(&[When::Afflicted(true)]),
        attack(RerollWound(Reroll::Failed)).when(&[When::Afflicted(true)]),
    ]),
    Rule::stratagem(
        "Overwhelming Generosity",
        1,
        Timing::Shooting,
        "A character marks the target: re-roll random Attacks.",
    )
    .remote()
    .does(&[attack(RerollAttacks(Reroll::Failed))]),
    Rule::stratagem("Putrid Detonation", 1, Timing::Targeted, "Its Deadly Demise needs no roll.")
        .needs(&[Need::Keyword(&["Monster", "Vehicle"])])
        .does(&[act(Action::Detonate)]),
    Rule::stratagem(
        "Leechspore Eruption",
        1,
        Timing::Earlier,
        "Within 3\": a die for each wound it has lost; each 5+ is a mortal wound.",
    )
    .needs(&[Need::Wounded])
    .does(&[mortal(&Mortal::each(Count::WoundsLost, 5)).when(&[When::Within(3)])]),
    Rule::stratagem("Plaguesurge", 2, Timing::Earlier, "+3\" Contagion Range for the army.")
        .remote()
        .see(Place::TableOdds),
    Rule::enhancement("Daemon Weapon of Nurgle", 10, "The bearer's melee hits are critical on 5+.")
        .does(&[attack(CriticalHit(5)).when(&[When::Melee]).of(Scope::Bearer)]),
    Rule::enhancement(
        "Furnace of Plagues",
        25,
        "The bearer's melee gains +1 Strength, +1 Attack and Devastating Wounds.",
    )
    .does(&[
        attack(Strength(1)).when(&[When::Melee]).of(Scope::Bearer),
        attack(Attacks(1)).when(&[When::Melee]).of(Scope::Bearer),
        attack(DevastatingWounds).when(&[When::Melee]).of(Scope::Bearer),
    ]),
    Rule::enhancement("Arch Contaminator", 25, "On an objective that you hold, the unit re-rolls wounds.")
        .does(&[attack(RerollWound(Reroll::Failed))]),
    Rule::enhancement("Revolting Regeneration", 20, "The bearer has Feel No Pain 5+.")
        .tenth()
        .does(&[defence(FeelNoPain(5)).of(Scope::Bearer)]),
    Rule::enhancement("Revolting Regeneration", 30, "The bearer has Feel No Pain 5+.")
        .eleventh()
        .does(&[defence(FeelNoPain(5)).of(Scope::Bearer)]),
];
