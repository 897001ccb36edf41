//! A player's own rule is like any other.
#![cfg(test)]

mod support;

use plaguetally_format::{Amount, Attack, Defence, Dice, Who, rule::Condition};
use plaguetally_game::{
    Edit, Game, Recruit, Toggle,
    stored::link,
    written::{Test, Written},
};
use support::*;

fn tough(conditions: &[(Condition, bool)], any: bool) -> Written {
    let tests = conditions
        .iter()
        .map(|(condition, is_negated)| Test { condition: condition.clone(), is_negated: *is_negated })
        .collect();
    Written {
        name: Some("Tough".into()),
        defence: Defence { damage: -1, ..Defence::default() },
        tests,
        any,
        ..Written::new("1")
    }
}

fn with(written: &Written) -> Game {
    let rule = written.rule().unwrap();
    game([Edit::WriteRule(rule.clone().into()), Edit::Switch(Toggle::of(Who::You, &rule), true)])
}

#[test]
fn it_does_what_the_printed_rule_does_while_its_condition_holds() {
    let (vehicle, melee) = (Condition::EnemyKeyword("Vehicle".into()), Condition::Melee);
    let [applied, idle] = [game([on("disgustingly-resilient")]), game([])].map(|game| wounds(&game));
    for (written, expected) in [
        (tough(&[], false), &applied),
        (tough(&[(vehicle.clone(), false)], false), &idle),
        (tough(&[(vehicle.clone(), true)], false), &applied),
        (tough(&[(vehicle.clone(), false), (melee.clone(), false)], false), &idle),
        (tough(&[(vehicle, false), (melee, false)], true), &applied),
    ] {
        assert_eq!(&wounds(&with(&written)), expected, "{:?}", written.tests);
        assert_eq!(Written::of(&written.rule().unwrap()), Some(written));
    }
}

#[test]
fn it_is_offered_previewed_linked_and_saved() {
    let written = Written {
        attack: Attack { hit: 1, ..Attack::default() },
        mortal_wounds: Some(Amount(Dice::D3)),
        ..tough(&[], false)
    };
    let (sent, toggle) = (with(&written), Toggle::of(Who::You, &written.rule().unwrap()));
    assert_eq!(seen(&sent, |matchup| matchup.menu(Who::You).written), std::slice::from_ref(&toggle));
    assert!(seen(&sent, |matchup| matchup.preview(&toggle, &outcome(&sent)).worth()) > 4.0);
    assert_eq!(wounds(&link::read(book(), &link_to(&sent)).unwrap().game), wounds(&sent));
    let saved = Recruit::saved(seen(&sent, |matchup| matchup.unit_to_save(Who::You)));
    assert_eq!(wounds(&game([Edit::Field(Who::You, saved)])), wounds(&sent));
}

#[test]
fn it_outlasts_another_matchup_and_goes_whole_when_deleted() {
    let own = with(&tough(&[], false));
    assert_eq!(edited(&own, [Edit::Open(game([]).into())]).rules, own.rules);
    assert_eq!(edited(&own, [Edit::DeleteRule(own.rules[0].id.clone())]), game([]));
}

#[test]
fn a_rule_that_does_nothing_is_refused() {
    assert_eq!(Written::new("1").rule().unwrap_err().message, "give the rule an effect");
}

#[test]
fn an_older_version_in_a_save_is_kept_beside_the_newer() {
    let (saved, newer) = (with(&tough(&[], false)), with(&tough(&[(Condition::Ranged, false)], false)));
    let opened = edited(&newer, [Edit::Open(saved.clone().into()), Edit::Open(saved.clone().into())]);
    assert_eq!(wounds(&opened), wounds(&saved));
    assert_eq!(
        opened.rules.iter().map(|rule| &rule.does).collect::<Vec<_>>(),
        [&saved.rules[0].does, &newer.rules[0].does]
    );
}
