//! Small scenarios, written briefly.
#![allow(dead_code, reason = "each test file uses its own part")]

pub mod random;

use plaguetally_format::{Problem, Scenario};
use plaguetally_rulebook::{Report, Rulebook, calculate};
use serde_json::{Value, json};

pub fn book() -> &'static Rulebook {
    Rulebook::built_in()
}

/// `base` with the fields of `changes`.
pub fn with(mut base: Value, changes: Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

/// One attack: 4+ to hit, Strength 4, AP 0, Damage 1.
pub fn gun(changes: Value) -> Value {
    with(json!({"range": 24, "attacks": 1, "skill": 4, "strength": 4, "ap": 0, "damage": 1}), changes)
}

pub fn blade(changes: Value) -> Value {
    with(gun(json!({"range": "melee"})), changes)
}

/// One model: Toughness 4, no save, 20 wounds.
pub fn model(changes: Value) -> Value {
    with(json!({"count": 1, "toughness": 4, "save": 7, "wounds": 20}), changes)
}

pub fn unit(models: &[Value], changes: Value) -> Value {
    with(json!({"models": models}), changes)
}

pub fn armed(weapon: Value, changes: Value) -> Value {
    unit(&[model(json!({"weapons": [weapon]}))], changes)
}

pub fn target(line: Value, changes: Value) -> Value {
    unit(&[model(line)], changes)
}

/// The phase follows the attacker's first weapon.
pub fn scenario(edition: i32, attacker: Value, defender: Value) -> Value {
    let phase = if attacker["models"][0]["weapons"][0]["range"] == "melee" { "fight" } else { "shooting" };
    json!({"version": 1, "edition": edition, "phase": phase, "attackers": [attacker], "defender": defender})
}

pub fn try_run(scenario: &Value) -> Result<Report, Problem> {
    calculate(book(), &Scenario::from_json(&scenario.to_string())?)
}

pub fn run(scenario: &Value) -> Report {
    try_run(scenario).unwrap_or_else(|problem| panic!("{problem}\n{scenario}"))
}

pub use plaguetally_rulebook::spread::mean;

/// The average wounds that the defender loses.
pub fn damage(edition: i32, attacker: Value, defender: Value) -> f64 {
    mean(&run(&scenario(edition, attacker, defender)).wounds_lost)
}

#[track_caller]
pub fn close(got: f64, want: f64) {
    assert!((got - want).abs() < 1e-11, "{got} is not {want}");
}

/// Compares chances with counts out of `whole`.
#[track_caller]
pub fn counted(got: &[f64], counts: &[u32], whole: u32) {
    for k in 0..got.len().max(counts.len()) {
        let want = f64::from(*counts.get(k).unwrap_or(&0)) / f64::from(whole);
        assert!((got.get(k).unwrap_or(&0.0) - want).abs() < 1e-12, "{got:?} is not {counts:?} / {whole}");
    }
}

/// Five standard deviations, with slack for rare counts; the impossible must never be rolled.
#[track_caller]
pub fn assert_rolled(chances: &[f64], seen: &[u32], trials: u64, case: &dyn Fn() -> String) {
    for (count, &seen) in seen.iter().enumerate() {
        let chance = chances.get(count).copied().unwrap_or(0.0).min(1.0);
        let expected = chance * trials as f64;
        let allowed = if chance == 0.0 { 0.0 } else { 5.0 * (expected * (1.0 - chance)).sqrt() + 4.0 };
        assert!(
            (f64::from(seen) - expected).abs() <= allowed,
            "{count} was rolled {seen} times, not {expected}: {}",
            case()
        );
    }
}
