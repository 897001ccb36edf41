//! The scenario format, the named rules, and the calculation that joins them to the engine.
//!
//! [`Scenario::from_json`], [`calculate`] and the JSON that they read and write are the stable interface.
//! The other public items serve Plaguetally's own page.

mod ability;
#[doc(hidden)]
pub mod advice;
#[doc(hidden)]
pub mod book;
mod budget;
#[doc(hidden)]
pub mod fight;
#[doc(hidden)]
pub mod focus;
mod format;
#[doc(hidden)]
pub mod idle;
mod json;
#[doc(hidden)]
pub mod letters;
mod lower;
#[doc(hidden)]
pub mod odds;
mod ordering;
mod problem;
mod report;
#[doc(hidden)]
pub mod roll;
#[doc(hidden)]
pub mod spread;
#[doc(hidden)]
pub mod suffering;

pub use format::*;
#[doc(hidden)]
pub use json::{check_version, read_json, write_json};
#[doc(hidden)]
pub use plaguetally_engine::{Dice, Meter, Stage, limits};
pub use problem::Problem;
pub use report::*;

#[doc(hidden)]
pub use ability::{ABILITIES, check_ability};
