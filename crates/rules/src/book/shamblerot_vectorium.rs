use super::prelude::*;

const POXWALKERS: Need = Need::Keyword(&["Poxwalkers"]);

pub(super) static RULES: &[Rule] = &[
    Rule::new("Numberless Horde", Kind::DetachmentRule, "Free Poxwalker units arrive in set rounds.")
        .see(Place::TableOdds),
    Rule::stratagem("Gnawing Hunger", 1, Timing::Earlier, "+1 Attack and +1 Strength in melee.")
        .needs(&[POXWALKERS])
        .does(&[attack(Attacks(1)).when(&[When::Melee]), attack(Strength(1)).when(&[When::Melee])]),
    Rule::stratagem(
        "Grip of the Walking Pox",
        1,
        Timing::Fight,
        "A die for each Poxwalker slain; each 6 is a mortal wound on the attacker.",
    )
    .needs(&[POXWALKERS])
    .does(&[defence(Reprisal(Reprisal { per: Trigger::BodyguardSlain, on: 6, most_dice: 200 }))]),
    Rule::stratagem(
        "Shambling Wall",
        1,
        Timing::TargetedShooting,
        "Nearby Poxwalkers die instead, one for each point of Damage.",
    )
    .does(&[defence(Screen(10))]),
    Rule::stratagem(
        "Shock and Horror",
        1,
        Timing::Charge,
        "After charging, engaged enemies test Battle-shock at -1.",
    )
    .see(Place::TableOdds),
    Rule::stratagem(
        "Smeared with Filth",
        1,
        Timing::Earlier,
        "A unit that destroyed your Poxwalkers is Afflicted for the battle.",
    )
    .remote()
    .lasting(Span::Battle)
    .does(AFFLICT),
    Rule::stratagem("Hidden Amongst the Dead", 1, Timing::Earlier, "Poxwalkers in reserve gain Deep Strike.")
        .needs(&[POXWALKERS]),
    Rule::enhancement("Sorrowsyphon", 10, "Plague Wind has +1 Damage, and each use kills D3 Poxwalkers.")
        .needs(&[Need::Keyword(&["Malignant Plaguecaster"]), POXWALKERS])
        .does(&[
            attack(Damage(1)).when(&[When::Weapon("Plague Wind")]).of(Scope::Bearer),
            act(Action::Sacrifice(Dice::D3)).when(&[When::Weapon("Plague Wind")]),
        ]),
    Rule::enhancement("Talisman of Burgeoning", 25, "Poxwalkers that the bearer leads have +1 Toughness.")
        .needs(&[Need::Attached, POXWALKERS, NO_HERO])
        .does(&[defence(Toughness(1)).of(Scope::Bodyguards)]),
    Rule::enhancement("Witherbone Pipes", 25, "Led Poxwalkers get +1 OC, and +1 to Battle-shock tests.")
        .see(Place::TableOdds)
        .needs(&[Need::Keyword(&["Noxious Blightbringer"]), POXWALKERS]),
    Rule::enhancement("Lord of the Walking Pox", 15, "It changes no dice."),
];
