//! The stated limits are reachable, and work beyond them is refused before it starts.
#![cfg(test)]

mod support;

use plaguetally_format::{Scenario, limits};
use plaguetally_rulebook::{Meter, calculate_within};
use serde_json::{Value, json};
use support::{random::Random, *};

/// Whether it was calculated, and the steps taken.
fn steps(scenario: &Value, limit: usize) -> (Result<(), String>, usize) {
    let meter = Meter::new(limit);
    let result = Scenario::from_json(&scenario.to_string())
        .and_then(|scenario| calculate_within(book(), &scenario, &meter));
    (result.map(|_| ()).map_err(|problem| problem.message), limit - meter.left())
}

fn siege(edition: i32, attackers: usize, weapons: Value, wounds: i32) -> Value {
    let unit =
        json!({"models": [{"count": 100, "toughness": 4, "save": 3, "wounds": 1, "weapons": weapons}]});
    let leader = json!({"count": 1, "toughness": 4, "save": 2, "wounds": 6, "character": true});
    let defender = json!({"models": [{"count": 100, "toughness": 4, "save": 3, "wounds": wounds, "feel_no_pain": 5}, leader]});
    json!({"edition": edition, "phase": "shooting", "attackers": vec![unit; attackers], "defender": defender})
}

#[test]
fn twelve_units_of_2000_attacks_into_100_models_are_calculated() {
    for (edition, attackers, abilities) in
        [(10, 12, "Sustained Hits 1"), (11, 12, "Sustained Hits 1"), (10, 1, "Devastating Wounds")]
    {
        let weapons = json!([gun(json!({"attacks": 20, "abilities": [abilities]}))]);
        assert_eq!(
            steps(&siege(edition, attackers, weapons, 2), limits::WORK).0,
            Ok(()),
            "{edition} {abilities}"
        );
    }
}

#[test]
fn hopeless_work_is_refused_before_a_step_is_taken() {
    let weapons: Value = (1..=5)
        .map(|damage| {
            gun(json!({"attacks": 8, "damage": damage, "abilities": ["Devastating Wounds", "Precision"]}))
        })
        .collect();
    for edition in [10, 11] {
        let (result, taken) = steps(&siege(edition, 24, weapons.clone(), 30), limits::WORK);
        assert!(result.unwrap_err().contains("work limit"));
        assert_eq!(taken, 0);
    }
}

/// Random scenarios are enlarged until many are refused. The limit is lowered, to keep the test short.
#[test]
fn the_forecast_catches_most_of_what_the_meter_would() {
    let (mut early, mut late) = (0, 0);
    for seed in 0..120 {
        let (mut scenario, mut random) = (Random::new(seed).scenario(), Random::new(!seed));
        for pointer in ["/defender/models", "/attackers/0/models"] {
            let lines = scenario.pointer_mut(pointer).unwrap().as_array_mut().unwrap();
            for line in lines.iter_mut().filter(|line| line["character"] == false && line["wounds_lost"] == 0)
            {
                line["count"] = random.0.i32(1..50).into();
            }
        }
        scenario["attackers"][0]["choices"] = json!({});
        match steps(&scenario, limits::WORK / 20) {
            (Ok(()), _) => {}
            (Err(_), 0) => early += 1,
            (Err(_), _) => late += 1,
        }
    }
    assert!(early >= 15 && 3 * late <= early, "{early} refused early, and {late} late");
}
