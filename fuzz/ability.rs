#![no_main]

use plaguetally_armies::matchup::{Matchup, Who};
use plaguetally_rules::{Scenario, calculate, check_ability};

thread_local!(static SCENARIO: Scenario = Matchup::default().scenario(Who::You));

libfuzzer_sys::fuzz_target!(|text: &str| {
    if check_ability(text) {
        let mut scenario = SCENARIO.with(Scenario::clone);
        scenario.attackers[0].models[0].weapons[0].abilities.push(text.into());
        match calculate(&scenario) {
            Ok(report) => assert!((report.wounds_lost.iter().sum::<f64>() - 1.0).abs() < 1e-9),
            Err(problem) => assert_eq!(problem.code, "limit"),
        }
    }
});
