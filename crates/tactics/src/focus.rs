//! Several units into one target: which should go first.

use plaguetally_format::{Phase, Problem, Scenario, limits};
use plaguetally_rulebook::{
    Report, Rulebook, calculate, calculate_within, lower::settle_weapons, spread::mean,
};
use serde::Serialize;

use crate::{budget::Budget, ordering::best_order};

/// Units whose every order is tried.
const MOST_PERMUTED: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Focus {
    /// Indexes of the attackers, in the best order found.
    pub order: Vec<usize>,
    /// The result in that order.
    pub result: Report,
    /// Whether every order was tried.
    pub exhaustive: bool,
}

/// The best order is the likeliest to destroy the target; then it deals the most; then it leaves the most
/// units free for other targets. Shooting comes before fighting.
pub fn focus(book: &Rulebook, scenario: &Scenario, progress: &mut dyn FnMut(f64)) -> Result<Focus, Problem> {
    let budget = Budget::new();
    let settled = Scenario { explain: false, end_states: false, ..settle_weapons(book, scenario)? };
    let fights = |&unit: &usize| scenario.attackers[unit].phase.unwrap_or(scenario.phase) == Phase::Fight;
    let arranged = |scenario: &Scenario, order: &[usize]| Scenario {
        attackers: order.iter().map(|&unit| scenario.attackers[unit].clone()).collect(),
        ..scenario.clone()
    };
    let (fighters, shooters): (Vec<usize>, Vec<usize>) = (0..scenario.attackers.len()).partition(fights);
    let judge = &mut |order: &[usize]| {
        if !order.is_sorted_by_key(fights) {
            return Ok(None);
        }
        let report = budget
            .spend(limits::SEARCH_WORK, |meter| calculate_within(book, &arranged(&settled, order), meter))?;
        let kills = report.attackers.iter().map(|attacker| attacker.target_destroyed);
        Ok(Some([kills.clone().next_back().unwrap_or(0.0), mean(&report.wounds_lost), kills.sum()]))
    };
    let (order, exhaustive) =
        best_order([shooters, fighters].concat(), MOST_PERMUTED, &budget, judge, progress)?;
    Ok(Focus { result: calculate(book, &arranged(scenario, &order))?, order, exhaustive })
}
