#![no_main]

use plaguetally_format::{Scenario, Who, ability::check_ability};
use plaguetally_game::{Game, matchup::Matchup};
use plaguetally_rulebook::{Rulebook, calculate};

thread_local!(static SCENARIO: Scenario = {
    let book = Rulebook::built_in();
    Matchup { book, game: &Game::first(book) }.scenario(Who::You)
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    if check_ability(text) {
        let mut scenario = SCENARIO.with(Scenario::clone);
        scenario.attackers[0].models[0].weapons[0].abilities.push(text.into());
        match calculate(Rulebook::built_in(), &scenario) {
            Ok(report) => assert!((report.wounds_lost.iter().sum::<f64>() - 1.0).abs() < 1e-9),
            Err(problem) => assert_eq!(problem.code, "limit"),
        }
    }
});
