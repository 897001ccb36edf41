//! The stable Rust interface: read a [`Scenario`] from JSON, and [`calculate`] it.
//!
//! ```
//! let scenario = plaguetally_rules::Scenario::from_json(r#"{
//!     "edition": 11, "phase": "fight",
//!     "attackers": [{"models": [{"count": 1, "toughness": 4, "save": 3, "wounds": 1,
//!         "weapons": [{"range": "melee", "attacks": 1, "skill": 4, "strength": 4, "ap": 0, "damage": 1}]}]}],
//!     "defender": {"models": [{"count": 1, "toughness": 4, "save": 7, "wounds": 1}]}
//! }"#)?;
//! assert!((plaguetally_rules::calculate(&scenario)?.models_slain[1] - 0.25).abs() < 1e-12);
//! # Ok::<(), plaguetally_rules::Problem>(())
//! ```
//!
//! The format grows by new fields and words. Results, and the lists of words that grow, are `#[non_exhaustive]`. Build
//! an input struct with `..Default::default()`.

pub use plaguetally_format::{
    Amount, AmountReroll, Attack, Choices, Defence, Edition, Flag, HeldFor, Hold, Model, MortalWounds, Only,
    Phase, Problem, Range, Reroll, RuleRef, Rulings, SaveReroll, Scenario, Several, SingleReroll, Unit,
    Weapon,
};
use plaguetally_rulebook::Rulebook;
pub use plaguetally_rulebook::{
    AttackerLosses, Averages, EndState, Explanation, LineLosses, Report, Step, StepKind, StepRule,
};

/// Calculates a scenario exactly, with the built-in rules.
pub fn calculate(scenario: &Scenario) -> Result<Report, Problem> {
    plaguetally_rulebook::calculate(Rulebook::built_in(), scenario)
}
