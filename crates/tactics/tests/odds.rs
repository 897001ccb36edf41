//! Charges and Battle-shock, counted in 36ths.
#![cfg(test)]

#[path = "../../rulebook/tests/support/mod.rs"]
mod support;

use plaguetally_format::{Problem, read_json};
use plaguetally_tactics::odds::odds;
use serde_json::{Value, json};
use support::*;

fn chance(roll: Value) -> Result<f64, Problem> {
    Ok(odds(&read_json(&roll.to_string(), "roll", 1)?)?.chance)
}

#[test]
fn charges() {
    let cases = [
        (7.0, 0, [26, 21]),
        (8.01, 0, [15, 10]),
        (9.01, 0, [10, 6]),
        (6.01, 0, [26, 21]),
        (12.0, 0, [3, 1]),
        (12.1, 2, [0, 0]),
        (9.0, 1, [21, 15]),
        (2.0, 0, [36, 36]),
        (12.0, -2, [0, 0]),
    ];
    for (distance, modifier, ways) in cases {
        for (edition, ways) in [10, 11].into_iter().zip(ways) {
            let roll =
                json!({"edition": edition, "roll": "charge", "distance": distance, "modifier": modifier});
            close(chance(roll).unwrap(), f64::from(ways) / 36.0);
        }
    }
    close(
        chance(json!({"edition": 11, "roll": "charge", "distance": 9, "reroll": true})).unwrap(),
        620.0 / 1296.0,
    );
}

#[test]
fn battle_shock() {
    close(chance(json!({"edition": 10, "roll": "battle-shock", "leadership": 6})).unwrap(), 26.0 / 36.0);
    close(
        chance(json!({"edition": 11, "roll": "battle-shock", "leadership": 8, "modifier": -1})).unwrap(),
        10.0 / 36.0,
    );
}

#[test]
fn a_bad_roll_names_its_field() {
    let path = |changes| chance(with(json!({"edition": 11, "roll": "charge"}), changes)).unwrap_err().path;
    assert_eq!(path(json!({})), "distance");
    assert_eq!(path(json!({"distance": -1})), "distance");
    assert_eq!(path(json!({"distance": 3, "modifier": 1e9 as i32})), "modifier");
    assert_eq!(path(json!({"roll": "battle-shock"})), "leadership");
    assert_eq!(path(json!({"roll": "advance"})), "roll");
}
