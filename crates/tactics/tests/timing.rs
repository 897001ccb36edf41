//! When a rule starts and stops: between attackers, phases and rounds. One attack deals a quarter of a wound.
#![cfg(test)]

#[path = "../../rulebook/tests/support/mod.rs"]
mod support;

use plaguetally_format::{Problem, read_json};
use plaguetally_tactics::{
    advice::candidates,
    fight::{FightReport, fight},
};
use serde_json::{Value, json};
use support::*;

fn fought(edition: i32, yours: Value, theirs: Value, plan: Value) -> FightReport {
    let input = json!({"edition": edition, "yours": yours, "theirs": theirs, "plan": plan});
    fight(book(), &read_json(&input.to_string(), "fight", 1).unwrap(), &mut |_| ()).unwrap()
}

fn in_turn(edition: i32, attackers: &[Value], defender: Value) -> Value {
    json!({"version": 1, "edition": edition, "phase": "fight", "attackers": attackers, "defender": defender})
}

fn shooter(weapon: Value, changes: Value) -> Value {
    with(armed(gun(weapon), changes), json!({"phase": "shooting"}))
}

fn fighter(changes: Value) -> Value {
    armed(blade(json!({})), changes)
}

fn says(warnings: &[Problem], text: &str) -> bool {
    warnings.iter().any(|warning| warning.message.contains(text))
}

#[test]
fn a_beast_heals_between_the_shooting_and_the_fight() {
    let beast = target(json!({"wounds": 2}), json!({"rules": ["grotesque-regeneration"]}));
    let gunner = shooter(json!({}), json!({}));
    for edition in [10, 11] {
        let report = run(&in_turn(edition, &[gunner.clone(), fighter(json!({}))], beast.clone()));
        counted(&report.wounds_lost, &[3, 1], 4);
        let report = run(&in_turn(edition, &[gunner.clone(), gunner.clone()], beast.clone()));
        counted(&report.wounds_lost, &[9, 6, 1], 16);
    }
}

#[test]
fn a_beast_heals_after_a_charge() {
    let beast = target(json!({"wounds": 2}), json!({"rules": ["grotesque-regeneration"]}));
    let charger = fighter(json!({"rules": ["sickening-impact"]}));
    assert_eq!(fought(11, charger.clone(), beast.clone(), json!({})).theirs.wiped, 0.0);
    assert!(says(&run(&scenario(11, charger, beast)).warnings, "heals after Sickening Impact"));
}

#[test]
fn avatars_of_decay_ends_with_its_phase() {
    let herald = shooter(json!({"unused": true}), json!({"rules": ["avatars-of-decay"]}));
    let dealt = |second| {
        mean(&run(&in_turn(10, &[herald.clone(), second], target(json!({}), json!({})))).wounds_lost)
    };
    close(dealt(shooter(json!({}), json!({}))), 1.0 / 3.0);
    close(dealt(fighter(json!({}))), 0.25);
}

#[test]
fn abilities_listed_on_a_led_unit_end_with_its_bodyguards() {
    let sniper = shooter(json!({"abilities": ["Torrent"], "strength": 8}), json!({}));
    for (rule, hindered) in [("destroyer-hive", 1.0 / 6.0), ("silent-bodyguard", 0.25)] {
        let led =
            unit(&[model(json!({"wounds": 1})), model(json!({"character": true}))], json!({"rules": [rule]}));
        let report = run(&in_turn(10, &[sniper.clone(), fighter(json!({}))], led));
        close(mean(&report.wounds_lost), 5.0 / 6.0 * 1.25 + hindered / 6.0);
    }
    let alone =
        run(&scenario(10, fighter(json!({"rules": ["vector-of-disease"]})), target(json!({}), json!({}))));
    assert!(says(&alone.warnings, "needs an Attached unit"));
}

#[test]
fn an_upgrade_outlives_the_leader() {
    let lines =
        [model(json!({"weapons": [blade(json!({}))]})), model(json!({"character": true, "wounds": 1}))];
    let marines = unit(&lines, json!({"rules": ["insectile-murmuration"]}));
    let assassin = armed(blade(json!({"abilities": ["Precision"]})), json!({}));
    close(mean(&fought(11, assassin, marines, json!({})).yours.wounds_lost), 0.5 * 7.0 / 12.0);
}

#[test]
fn no_defensive_stratagem_answers_overwatch() {
    let flamer = armed(gun(json!({"abilities": ["Torrent"], "damage": 2})), json!({}));
    let resilient = target(json!({}), json!({"rules": ["disgustingly-resilient"]}));
    let report = fought(11, resilient.clone(), flamer.clone(), json!({"overwatch": true}));
    close(mean(&report.yours.wounds_lost), 1.0);
    let watching = with(flamer, json!({"situation": ["overwatch"]}));
    assert!(says(&run(&scenario(11, watching, resilient)).warnings, "cannot be used against Overwatch"));
}

#[test]
fn an_affliction_lasts_as_long_as_its_rule_says() {
    let (weak, plain) = (1.0 / 3.0, 0.25);
    let cases = [
        ("smeared-with-filth", "they", 3.0 * weak),
        ("blighted-land", "you", 2.0 * weak + plain),
        ("blighted-land", "they", weak + 2.0 * plain),
    ];
    for (rule, opener, wanted) in cases {
        let plan = json!({"rounds": 3, "opener": opener});
        let report = fought(10, fighter(json!({"rules": [rule]})), target(json!({}), json!({})), plan);
        close(mean(&report.theirs.wounds_lost), wanted);
    }
}

#[test]
fn deaths_heads_shakes_nerves_until_your_next_turn() {
    let shocked = |plan| {
        let weakened = target(json!({"leadership": 6}), json!({"starting_strength": 5}));
        let thrower = target(json!({}), json!({"rules": ["deaths-heads"]}));
        fought(10, thrower, weakened, plan).theirs.battle_shocked.unwrap()
    };
    close(shocked(json!({})), 15.0 / 36.0);
    close(shocked(json!({"rounds": 2})), 10.0 / 36.0);
    close(shocked(json!({"distance": 9})), 10.0 / 36.0);
}

#[test]
fn a_fight_names_what_it_cannot_use() {
    let report = |rule: &str, plan| {
        let user = target(json!({"wounds_lost": 3}), json!({"rules": [rule]}));
        fought(11, user, target(json!({}), json!({})), plan)
    };
    let flux = report("soulrot-flux", json!({}));
    assert!(says(&flux.warnings, "no one Falls Back") && mean(&flux.theirs.wounds_lost) == 0.0);
    let far = report("leechspore-eruption", json!({"distance": 9}));
    assert!(says(&far.warnings, "across this gap") && mean(&far.theirs.wounds_lost) == 0.0);
    assert!(says(&report("leechspore-eruption", json!({})).warnings, "healing is not modelled"));
    assert!(says(
        &report("crushing-impact", json!({"opening": "intervention"})).warnings,
        "beside Heroic Intervention"
    ));
}

#[test]
fn the_adviser_offers_only_what_the_moment_allows() {
    let offers = |id: &str, own: Value, other: Value, changes: Value| {
        let yours = with(fighter(json!({"keywords": ["Grenades", "Vehicle", "Contagion Engine"]})), own);
        let question = json!({"edition": 11, "phase": "shooting", "yours": yours, "theirs": fighter(other), "cp": 2, "goal": "damage"});
        let question = read_json(&with(question, changes).to_string(), "question", 1).unwrap();
        candidates(book(), &question).iter().any(|rule| rule.id == id)
    };
    let (none, when) = (|| json!({}), |flag: &str| json!({"situation": [flag]}));
    for (id, flag) in
        [("explosives", "advanced"), ("explosives", "engaged"), ("drawn-to-despair", "indirect")]
    {
        assert!(offers(id, none(), none(), none()) && !offers(id, when(flag), none(), none()), "{id} {flag}");
    }
    let resilient = |other| offers("disgustingly-resilient", none(), other, json!({"goal": "survive"}));
    assert!(resilient(none()) && !resilient(when("overwatch")));
    let in_fight = |id, opening: &str| {
        offers(id, none(), none(), json!({"phase": "fight", "plan": {"opening": opening}}))
    };
    assert!(in_fight("crushing-impact", "charge") && !in_fight("crushing-impact", "intervention"));
    assert!(!in_fight("soulrot-flux", "charge"));
}
