//! Scenarios whose exact answers were worked out by a separate implementation.
#![cfg(test)]

use plaguetally_format::Scenario;
use plaguetally_rulebook::{Rulebook, calculate};
use serde_json::Value;

fn check(lines: &str, count: usize) {
    let mut faults = Vec::new();
    for line in lines.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let report =
            calculate(Rulebook::built_in(), &Scenario::from_json(&case["scenario"].to_string()).unwrap())
                .unwrap();
        let expected = &case["expected"];
        let mut pairs = vec![
            (&report.models_slain, &expected["models_slain"]),
            (&report.wounds_lost, &expected["wounds_lost"]),
        ];
        pairs.extend(
            report
                .attackers
                .iter()
                .enumerate()
                .map(|(at, got)| (&got.wounds_lost, &expected["attackers"][at]["wounds_lost"])),
        );
        for (got, want) in pairs {
            let want: Vec<f64> = serde_json::from_value(want.clone()).unwrap();
            let gap = |k: usize| (got.get(k).unwrap_or(&0.0) - want.get(k).unwrap_or(&0.0)).abs();
            if !(0..got.len().max(want.len())).all(|k| gap(k) < 1e-12) {
                faults.push(format!("{}: {got:?} is not {want:?}", case["name"]));
            }
        }
    }
    assert_eq!(lines.lines().count(), count);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn named_cases() {
    check(include_str!("cases/named.jsonl"), 72);
}

#[test]
fn mixed_cases() {
    check(include_str!("cases/mixed.jsonl"), 100);
}

#[test]
fn benchmark_cases() {
    check(include_str!("cases/benchmark.jsonl"), 6);
}
