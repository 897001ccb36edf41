use super::prelude::*;

pub(super) static RULES: &[Rule] = &[
    Rule::new(
        "Reverberant Rancidity",
        Kind::DetachmentRule,
        "Daemons within 7\" gain Nurgle's Gift, and give +3\" Contagion Range.",
    )
    .see(Place::TableOdds),
    Rule::stratagem(
        "Clutching Corruption",
        1,
        Timing::Fight,
        "Re-roll hits against a unit engaged with your daemons.",
    )
    .does(&[attack(RerollHit(Reroll::Failed))]),
    Rule::stratagem(
        "Avatars of Decay",
        1,
        Timing::Shooting,
        "Enemies within 6\" of your daemons are Afflicted.",
    )
    .remote()
    .does(AFFLICT),
    Rule::stratagem(
        "All Is Rot",
        1,
        Timing::Shooting,
        "It shoots as if unengaged, and each wound that it deals comes back on 5+.",
    )
    .needs(&[DAEMONS])
    .does(&[
        act(Action::Disengage),
        attack(Reprisal(Reprisal { per: Trigger::WoundLost, on: 5, most_dice: 200 })),
    ]),
    Rule::stratagem("Mireslick", 1, Timing::Earlier, "An enemy must pass a Leadership test to Fall Back.")
        .see(Place::TableOdds)
        .needs(&[DAEMONS]),
    Rule::stratagem("Persistent Pests", 1, Timing::Earlier, "Slain Nurglings return from reserves.")
        .needs(&[DAEMONS, Need::Keyword(&["Nurglings"])]),
    Rule::stratagem("Fleshy Avalanche", 1, Timing::Earlier, "The Monster moves through terrain.")
        .needs(&[DAEMONS, Need::Keyword(&["Monster"])]),
    Rule::enhancement("Fell Harvester", 10, "The bearer's melee weapons have +2 Attacks.").does(&[attack(
        Attacks(2),
    )
    .when(&[When::Melee])
    .of(Scope::Bearer)]),
    Rule::enhancement("Entropic Knell", 15, "Depleted enemies within 6\" test Battle-shock at -1.")
        .see(Place::TableOdds)
        .needs(&[DAEMONS, Need::Keyword(&["Great Unclean One"])]),
    Rule::enhancement(
        "Tome of Bounteous Blessings",
        20,
        "Daemons within 12\" get +1 to Battle-shock tests, and heal on a pass.",
    )
    .see(Place::TableOdds)
    .needs(&[Need::Keyword(&["Malignant Plaguecaster"])]),
    Rule::enhancement("Beckoning Blight", 20, "Daemons can arrive just over 6\" from enemies.")
        .see(Place::TableOdds),
];
