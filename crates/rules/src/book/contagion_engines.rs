use super::prelude::*;

const ENGINE: Need = Need::Keyword(&["Contagion Engine"]);

pub(super) static RULES: &[Rule] = &[
    Rule::new(
        "Contagion Engine",
        Kind::DetachmentRule,
        "Bloat-drones, Blight-haulers and Helbrutes' guns gain Assault.",
    )
    .eleventh()
    .needs(&[ENGINE])
    .does(&[attack(Assault)]),
    Rule::stratagem("Fresh Vectors", 1, Timing::ShootingOrFight, "Re-roll wound rolls of 1.")
        .eleventh()
        .needs(&[ENGINE])
        .does(&[attack(RerollWound(Reroll::Ones))]),
    Rule::stratagem(
        "Bloodrust Deluge",
        1,
        Timing::Shooting,
        "A visible enemy is Afflicted for this unit's attacks.",
    )
    .eleventh()
    .needs(&[ENGINE, SEES])
    .does(AFFLICT),
    Rule::stratagem(
        "Soulrot Flux",
        1,
        Timing::FallBack,
        "An enemy that Falls Back takes 1 to 3 mortal wounds.",
    )
    .eleventh()
    .needs(&[ENGINE])
    .does(&[mortal(&Mortal::table([
        Dice::flat(1),
        Dice::D3,
        Dice::D3,
        Dice::D3,
        Dice::D3,
        Dice::flat(3),
    ]))]),
    Rule::enhancement(
        "Parasitic Woe-reaper",
        15,
        "A model heals D3 wounds after the unit fights, which is between attacks.",
    )
    .see(Place::Recovery)
    .upgrade()
    .eleventh()
    .needs(&[ENGINE]),
    Rule::enhancement("Lancet of the Worldsore", 15, "It changes no dice.")
        .eleventh()
        .upgrade()
        .needs(&[ENGINE]),
];
