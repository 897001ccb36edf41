//! What toggles say before they are tapped, on the first screen's matchup.
#![cfg(test)]

use plaguetally_armies::{
    duel::Duel,
    matchup::{Matchup, Who},
    pack::Pack,
    pick::Pick,
    toggle::{Switch, Toggle},
};
use plaguetally_rules::{Edition, Flag, Phase, book};

fn toggle(matchup: &Matchup, id: &str) -> Toggle {
    let rule = book::find(matchup.edition, id).unwrap();
    let switch = if rule.kind == book::Kind::Plague { Switch::Plague(rule) } else { Switch::Rule(rule) };
    Toggle { who: Who::You, switch }
}

fn says(matchup: &Matchup, id: &str) -> String {
    toggle(matchup, id).preview(matchup, &Duel::new(matchup).unwrap()).text()
}

#[test]
fn a_preview_is_the_change_that_tapping_makes() {
    let mut matchup = Matchup::default();
    let (resilient, before) = (toggle(&matchup, "disgustingly-resilient"), Duel::new(&matchup).unwrap());
    let promised = resilient.preview(&matchup, &before);
    resilient.set(&mut matchup, true);
    let after = Duel::new(&matchup).unwrap();
    assert!(promised.worth() > 1.0);
    assert_eq!(promised.worth(), before.they.wounds.mean() - after.they.wounds.mean());
    assert_eq!(resilient.preview(&matchup, &after), promised);
}

/// A preview skips the direction that its toggle cannot touch.
#[test]
fn every_preview_agrees_with_both_directions_in_full() {
    let pack = Pack::read(include_str!("../../../public/packs/11/death-guard.json")).unwrap();
    let pick = |name: &str| Pick::of(&pack, pack.sheet(name).unwrap());
    let marines = Pick {
        weapons: Some(vec![("Plasma gun".into(), 5), ("Plague knives".into(), 5)]),
        leaders: vec![pick("Malignant Plaguecaster")],
        ..pick("Plague Marines")
    };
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
    for (edition, phase, who) in [Edition::Tenth, Edition::Eleventh].into_iter().flat_map(|edition| {
        [Phase::Fight, Phase::Shooting]
            .into_iter()
            .flat_map(move |phase| Who::BOTH.map(|who| (edition, phase, who)))
    }) {
        let mut matchup = Matchup {
            phase,
            ..Matchup::new(edition, marines.build(&pack).unwrap(), pick("Helbrute").build(&pack).unwrap())
        };
        matchup.side_mut(who).spread_plague();
        let now = Duel::new(&matchup).unwrap();
        for toggle in book::rules(edition)
            .map(Switch::of)
            .chain(flags.map(Switch::Flag))
            .map(|switch| Toggle { who, switch })
        {
            let [off, on] = [false, true].map(|on| {
                let mut changed = matchup.clone();
                if on != toggle.is_on(&matchup) {
                    toggle.set(&mut changed, on);
                }
                let duel = Duel::new(&changed).unwrap();
                let (own, other) = (duel.strike(who), duel.strike(who.other()));
                [own.wounds.mean() - other.wounds.mean(), other.back() - own.back()]
            });
            let worth = Some(on[0] - off[0]).filter(|gain| gain.abs() > 1e-9).unwrap_or(on[1] - off[1]);
            assert!(
                (toggle.preview(&matchup, &now).worth() - worth).abs() < 1e-8,
                "{edition} {phase:?} {who:?} {}",
                toggle.name()
            );
        }
    }
}

#[test]
fn a_toggle_that_changes_nothing_says_why() {
    let mut matchup = Matchup::default();
    assert_eq!(says(&matchup, "blessings-of-filth"), "No change: no Lethal or Sustained Hits to gain");
    assert_eq!(says(&matchup, "malignance-magnified"), "No change: the target is at full strength");
    assert_eq!(says(&matchup, "drawn-to-despair"), "No change: it works in the Shooting phase");
    matchup.phase = Phase::Shooting;
    assert_eq!(says(&matchup, "disgustingly-resilient"), "No change: their weapons are Damage 1");
    assert_eq!(says(&matchup, "drawn-to-despair"), "No change: your unit has no gun that can fire");
    assert_eq!(says(&matchup, "clutching-corruption"), "No change: it works in the Fight phase");
    matchup.yours.afflicts = false;
    assert_eq!(says(&matchup, "skullsquirm-blight"), "No change: it needs Afflicted");
}

#[test]
fn an_unchosen_plague_says_what_the_switch_would_cost() {
    let mut matchup = Matchup::default();
    assert_eq!(says(&matchup, "rattlejoint-ague"), "deals 0.71 more wounds");
    assert_eq!(says(&matchup, "skullsquirm-blight"), "deals 0.71 fewer, saves 1.2 wounds");
    toggle(&matchup, "scabrous-soulrot").set(&mut matchup, true);
    assert_eq!(says(&matchup, "scabrous-soulrot"), "No change: it changes no attack dice");
}

#[test]
fn whatever_is_switched_on_is_named() {
    let mut matchup = Matchup { phase: Phase::Shooting, distance: Some(9.0), ..Matchup::default() };
    matchup.yours.afflicts = false;
    matchup.yours.unit.attack.0.push(Default::default());
    matchup.theirs.unit.defence.0.push(plaguetally_rules::read_json(r#"{"hit": -1}"#, "defence", 1).unwrap());
    assert_eq!(
        plaguetally_armies::summary::switched_on(&matchup).unwrap(),
        "Switched on: other modifiers to their defence, a distance of 9.0\"."
    );
}

#[test]
fn an_illegal_stratagem_names_its_reasons() {
    let matchup = Matchup::default();
    assert_eq!(toggle(&matchup, "disgustingly-resilient").objections(&matchup), [""; 0]);
    assert_eq!(
        toggle(&matchup, "grotesque-fortitude").objections(&matchup),
        ["needs an Attached unit", "belongs to Champions of Contagion"]
    );
}

#[test]
fn overwatch_and_indirect_fire_switch_each_other_off() {
    let mut matchup = Matchup::default();
    for flag in [Flag::Cover, Flag::Indirect, Flag::Overwatch] {
        Toggle { who: Who::They, switch: Switch::Flag(flag) }.set(&mut matchup, true);
    }
    assert_eq!(matchup.theirs.unit.situation, [Flag::Cover, Flag::Overwatch]);
}

#[test]
fn the_edition_changes_stock_numbers_but_not_edited_ones() {
    let mut matchup = Matchup::default();
    matchup.set_edition(Edition::Tenth);
    assert_eq!(matchup.theirs.unit.models[0].toughness, 5);
    matchup.theirs.edited = true;
    matchup.set_edition(Edition::Eleventh);
    assert_eq!(matchup.theirs.unit.models[0].toughness, 5);
}

#[test]
fn a_stratagem_does_not_pass_to_the_next_unit() {
    let mut matchup = Matchup::default();
    let resilient = toggle(&matchup, "disgustingly-resilient");
    resilient.set(&mut matchup, true);
    matchup.field(Who::They, matchup.theirs.bare());
    assert!(resilient.is_on(&matchup));
    matchup.field(Who::You, matchup.yours.bare());
    assert!(!resilient.is_on(&matchup));
}
