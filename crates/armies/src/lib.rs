//! Units, and the matchup that a player builds from them. Internal to Plaguetally's page.
#![doc(hidden)]

pub mod duel;
pub mod matchup;
pub mod stock;
pub mod toggle;
