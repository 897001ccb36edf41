//! What toggles say before they are tapped.
#![cfg(test)]

mod support;

use plaguetally_format::{Edition, Flag, Who};
use plaguetally_game::{Attacks, Edit, Game, Toggle};
use plaguetally_units::pick::Pick;
use support::*;

fn says(game: &Game, id: &str) -> String {
    seen(game, |matchup| matchup.preview(&toggle(id), &outcome(game)).text())
}

#[test]
fn a_preview_is_the_change_that_tapping_makes() {
    let [before, after] = [game([]), game([on("disgustingly-resilient")])];
    let [promised, kept] = [&before, &after]
        .map(|game| seen(game, |matchup| matchup.preview(&toggle("disgustingly-resilient"), &outcome(game))));
    assert!(promised.worth() > 1.0);
    assert_eq!(promised.worth(), outcome(&before).they.wounds.mean() - outcome(&after).they.wounds.mean());
    assert_eq!(kept, promised);
}

/// A preview skips the direction that its toggle cannot touch.
#[test]
fn every_preview_agrees_with_both_directions_in_full() {
    let pack = load(Edition::Eleventh, "death-guard");
    let weapons = Some(vec![("Plasma gun".into(), 5), ("Plague knives".into(), 5)]);
    let marines = Pick {
        weapons,
        leaders: vec![pick(&pack, "Malignant Plaguecaster")],
        ..pick(&pack, "Plague Marines")
    };
    let units =
        game([field(Who::You, marines.build(&pack).unwrap()), field(Who::They, unit("Helbrute", &[]))]);
    let flags = [
        Flag::Cover,
        Flag::TargetInCover,
        Flag::HalfRange,
        Flag::Advanced,
        Flag::Engaged,
        Flag::Overwatch,
        Flag::Indirect,
        Flag::Charged,
    ];
    for (edition, attacks) in EDITIONS
        .into_iter()
        .flat_map(|edition| [Attacks::Fight, Attacks::Shooting].map(|attacks| (edition, attacks)))
    {
        let game = edited(&units, [Edit::Edition(edition), Edit::Attacks(attacks)]);
        let now = outcome(&game);
        for who in Who::BOTH {
            let rules =
                book().rules(edition).filter(|rule| rule.touches_combat()).map(|rule| Toggle::of(who, rule));
            for toggle in rules.chain(flags.map(|flag| Toggle::flag(who, flag))) {
                let [off, on] = [false, true].map(|on| {
                    let outcome = if on == toggle.is_on(&game) {
                        now.clone()
                    } else {
                        outcome(&edited(&game, [Edit::Switch(toggle.clone(), on)]))
                    };
                    let (own, other) = (outcome.strike(who), outcome.strike(who.other()));
                    [own.wounds.mean() - other.wounds.mean(), other.back() - own.back()]
                });
                let worth = Some(on[0] - off[0]).filter(|gain| gain.abs() > 1e-9).unwrap_or(on[1] - off[1]);
                let promised = seen(&game, |matchup| matchup.preview(&toggle, &now).worth());
                assert!((promised - worth).abs() < 1e-8, "{edition} {attacks:?} {toggle:?}");
            }
        }
    }
}

#[test]
fn a_toggle_that_changes_nothing_says_why() {
    let (melee, shooting) = (game([]), game([Edit::Attacks(Attacks::Shooting)]));
    for (game, id, why) in [
        (&melee, "blessings-of-filth", "no more Lethal or Sustained Hits to gain"),
        (&melee, "malignance-magnified", "the target is at full strength"),
        (&melee, "drawn-to-despair", "it works in the Shooting phase"),
        (&shooting, "disgustingly-resilient", "their weapons are Damage 1"),
        (&shooting, "drawn-to-despair", "your unit has no gun that can fire"),
        (&shooting, "clutching-corruption", "it works in the Fight phase"),
        (&game([Edit::Switch(toggle("afflicted"), false)]), "skullsquirm-blight", "it needs Afflicted"),
        (&game([on("scabrous-soulrot")]), "scabrous-soulrot", "it changes no attack dice"),
    ] {
        assert_eq!(says(game, id), format!("No change: {why}"), "{id}");
    }
}

#[test]
fn an_unchosen_plague_says_what_the_switch_would_cost() {
    assert_eq!(says(&game([]), "rattlejoint-ague"), "deals 0.71 more wounds");
    assert_eq!(says(&game([]), "skullsquirm-blight"), "deals 0.71 fewer, saves 1.2 wounds");
}

#[test]
fn whatever_is_switched_on_is_named() {
    let shooting = game([
        Edit::Attacks(Attacks::Shooting),
        Edit::Distance(Some(9.0)),
        Edit::Switch(toggle("afflicted"), false),
    ]);
    let mut state = shooting.chosen(Who::They).state.clone();
    state.attack.0.push(Default::default());
    state.defence.0.push(plaguetally_format::read_json(r#"{"hit": -1}"#, "defence", 1).unwrap());
    let game = edited(&shooting, [Edit::State(shooting.theirs.chosen, state.into())]);
    assert_eq!(
        seen(&game, |matchup| matchup.switched_on()),
        ["other modifiers to their defence", "a distance of 9\""]
    );
}

#[test]
fn an_illegal_stratagem_names_its_reasons() {
    let objections = |id| seen(&game([]), |matchup| matchup.objections(&toggle(id)));
    assert_eq!(objections("disgustingly-resilient"), [""; 0]);
    assert_eq!(
        objections("grotesque-fortitude"),
        ["needs an Attached unit", "belongs to Champions of Contagion"]
    );
}

#[test]
fn the_hint_for_heavy_weapons_is_each_editions_own() {
    let hint = |edition| {
        seen(&game([Edit::Edition(edition)]), |matchup| {
            matchup.label(&Toggle::flag(Who::You, Flag::Stationary)).summary
        })
    };
    assert_eq!(
        EDITIONS.map(hint),
        ["For Heavy weapons: it did not move.", "For Heavy weapons: it moved 3\" or less."]
    );
}

#[test]
fn a_leader_brings_its_abilities_and_legal_stratagems_come_first() {
    let led = unit("Deathshroud Terminators", &["Lord of Contagion"]);
    assert_eq!(
        (led.title().as_str(), led.unit.points()),
        ("Deathshroud Terminators ×3 + Lord of Contagion", 260.0)
    );
    let game = game([field(Who::You, led), Edit::Detachment(Who::You, "death-lords-chosen".into(), true)]);
    let menu = seen(&game, |matchup| matchup.menu(Who::You));
    assert!(["vector-of-disease", "silent-bodyguard"].iter().all(|id| menu.innate.contains(&toggle(id))));
    let place = |id| menu.stratagems.iter().position(|own| *own == toggle(id)).unwrap();
    assert!(place("grim-reapers").max(place("epic-challenge")) < place("disgustingly-resilient"));
}
