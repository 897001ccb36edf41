//! The public JSON types, their checks and their errors. Fields may be added; none may change.
//!
//! Internal to Plaguetally: other programs use `plaguetally-rules`.

pub mod ability;
pub mod bounds;
mod changes;
pub mod check;
mod json;
mod plan;
mod problem;
mod queries;
mod questions;
pub mod rule;
mod scenario;
mod strict;
mod values;

pub use changes::*;
pub use json::{check_version, read_json, read_value, write_json};
pub use plaguetally_engine::{Dice, limits};
pub use problem::{Path, Problem, nearest, sentence, shorten};
pub use questions::*;
pub use rule::{Rule, RuleRef};
pub use scenario::*;
pub use values::*;

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
