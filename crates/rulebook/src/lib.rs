//! The rulebook, and the calculation that joins a scenario and its rules to the engine. It knows no faction, and no
//! rule of one.
//!
//! Internal to Plaguetally: other programs use `plaguetally-rules`.

mod book;
pub mod idle;
mod legality;
pub mod lower;
mod report;
pub mod roll;
pub mod spread;
mod standing;
pub mod suffering;
mod summary;

pub use book::Rulebook;
pub use legality::{ONE_STRATAGEM, bearer, unmet_needs};
pub use plaguetally_engine::{Meter, Stage};
pub use report::*;
pub use standing::Standing;
