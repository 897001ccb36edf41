//! Abilities of the Death Guard's characters.

use super::prelude::*;

const NOT_DAEMONS: Need = Need::Not(super::PLAGUE_LEGIONS);
const EATER_PLAGUE: Mortal = Mortal {
    recoil: Dice::D3,
    psychic: true,
    ..Mortal::table([Dice::flat(0), Dice::D6, Dice::D6, Dice::D6, Dice::D6, Dice::D3.plus(3)]).afterwards()
};

pub(super) static RULES: &[Rule] = &[
    // Mortarion
    Rule::new(
        "Host of Plagues",
        Kind::Conditional,
        "Mortarion ended a move within 6\": D3 mortal wounds on 3+, or 2+ if Afflicted.",
    )
    .during(Timing::Earlier)
    .needs(&[Need::Keyword(&["Mortarion"])])
    .does(&[
        mortal(&Mortal::on(2, Dice::D3)).when(&[When::Afflicted(true), When::Within(6)]),
        mortal(&Mortal::on(3, Dice::D3)).when(&[When::Afflicted(false), When::Within(6)]),
    ]),
    Rule::new(
        "Boon of Death",
        Kind::Support,
        "Near Mortarion: slain models that have not fought strike back on 2+.",
    )
    .during(Timing::Fight)
    .needs(&[NOT_DAEMONS])
    .does(&[act(Action::FightsOnDeath(2))]),
    Rule::new(
        "Inflamed Reprisal",
        Kind::Support,
        "Near Mortarion: the unit shoots back, outside its own phase.",
    )
    .tenth()
    .during(Timing::TargetedShooting)
    .needs(&[NOT_DAEMONS])
    .does(&[act(Action::OutOfPhase)]),
    Rule::new("Inflamed Reprisal", Kind::Support, "Near Mortarion: the unit shoots back, with BS one worse.")
        .eleventh()
        .during(Timing::TargetedShooting)
        .needs(&[NOT_DAEMONS])
        .does(&[act(Action::OutOfPhase), attack(Skill(1))]),
    Rule::ability(
        "Lord of the Death Guard",
        "Grants Boon of Death, Inflamed Reprisal, or a move that rolls no attack dice.",
    ),
    // Typhus
    Rule::ability("Destroyer Hive", "While he leads, the unit is -1 to be hit in melee.").does(&[defence(
        Hit(-1),
    )
    .when(&[When::Melee])
    .of(Scope::Leading)]),
    Rule::new(
        "Eater Plague",
        Kind::Conditional,
        "Within 18\": D6 mortal wounds, D3+3 on a 6, or D3 on his own unit on a 1.",
    )
    .during(Timing::Shooting)
    .needs(&[Need::Keyword(&["Typhus"]), SEES])
    .does(&[mortal(&EATER_PLAGUE).when(&[When::Within(18)])]),
    // Lord of Contagion
    Rule::ability("Vector of Disease", "While he leads, melee weapons gain Sustained Hits 1 and Lance.")
        .does(&[
            attack(SustainedHits(Dice::flat(1))).when(&[When::Melee]).of(Scope::Leading),
            attack(Lance).when(&[When::Melee]).of(Scope::Leading),
        ]),
    Rule::ability("Unholy Resilience", "He can return once after being slain, when the phase is over.")
        .see(Place::Recovery),
    // Lord of Virulence
    Rule::ability("Virulent Aura", "While he leads, the unit re-rolls ranged wounds.").does(&[attack(
        RerollWound(Reroll::Failed),
    )
    .when(&[When::Ranged])
    .of(Scope::Leading)]),
    Rule::new(
        "Blight Bombardment",
        Kind::Support,
        "A Lord of Virulence marks the target: re-roll hit 1s, or any hit with Blast.",
    )
    .during(Timing::Shooting)
    .needs(&[NOT_DAEMONS])
    .does(&[attack(RerollHit(Reroll::Ones)), attack(RerollHit(Reroll::Failed)).when(&[When::Blast(true)])]),
    // Lord of Poxes
    Rule::ability("Gift of Poxes", "His own Contagion Range is 3\" longer.").see(Place::TableOdds),
    Rule::ability("Shroud of Disease", "While he leads, the unit cannot be shot from beyond 18\".")
        .does(&[act(Action::Hinder(HoldFire)).when(&[When::Ranged, When::Beyond(18)]).of(Scope::Leading)]),
    // Biologus Putrifier
    Rule::ability("Foul Infusion", "While he leads, weapons gain Lethal Hits, and hits are critical on 5+.")
        .does(&[attack(LethalHits).of(Scope::Leading), attack(CriticalHit(5)).of(Scope::Leading)]),
    // Malignant Plaguecaster
    Rule::ability(
        "Gift of Contagion",
        "While he leads, weapons gain Sustained Hits 1 against an Afflicted unit.",
    )
    .does(&[attack(SustainedHits(Dice::flat(1))).when(&[When::Afflicted(true)]).of(Scope::Leading)]),
    Rule::ability("Pestilent Fallout", "Infantry hit by Plague Wind loses 2\" of Move."),
    // Tallyman
    Rule::ability("Malicious Calculations", "While he leads, the unit ignores BS, WS and hit penalties.")
        .does(&[attack(IgnoreHitPenalties).of(Scope::Leading)]),
    Rule::ability("Sevenfold Chant", "It wins a Command Point on a 2D6 of 7 or more, outside any attack."),
    // Foul Blightspawn
    Rule::new("Blinding Spray", Kind::Conditional, "Once a battle, the unit has Fights First.")
        .during(Timing::Fight)
        .needs(&[Need::Keyword(&["Foul Blightspawn"])])
        .does(&[act(Action::FightsFirst)]),
    // Plague Surgeon
    Rule::ability(
        "Inflamed Infections",
        "His hits are critical on 5+, or 4+ against a unit below half strength.",
    )
    .during(Timing::Fight)
    .does(&[
        attack(CriticalHit(5)).of(Scope::Bearer),
        attack(CriticalHit(4)).when(&[When::TargetBelowHalf]).of(Scope::Bearer),
    ]),
    Rule::ability("Tainted Narthecium", "He revives a bodyguard in your Command phase, between fights.")
        .see(Place::Recovery),
    // Noxious Blightbringer
    Rule::ability(
        "Sickening Vitality",
        "While he leads, the unit has +1\" Move, and re-rolls Advances and charges.",
    )
    .see(Place::TableOdds),
    Rule::ability("Tocsin of Misery", "Depleted enemies within 9\" test Battle-shock; Psykers at -1.")
        .see(Place::TableOdds),
    // Icon Bearer
    Rule::ability("Unclean Icon", "While he leads, the unit has +1 OC."),
    Rule::ability("Blessed Icon of Disease", "Once, he clears Battle-shock from a unit without a roll."),
    // Daemon Princes
    Rule::new("Miasma of Pestilence", Kind::Aura, "Within 6\" of a Daemon Prince, the unit has cover.")
        .needs(&[NOT_DAEMONS])
        .does(&[defence(Cover).when(&[When::Ranged])]),
    Rule::ability("Fevered Strategist", "One stratagem a round costs 1 CP less; only its cost changes."),
    Rule::ability("Horrifying Visage", "After he charges, an engaged enemy tests Battle-shock at -1.")
        .see(Place::TableOdds),
    Rule::ability("Enfeebling Miasma", "Enemies within 6\" that Fall Back take Desperate Escape tests.")
        .see(Place::TableOdds),
];
