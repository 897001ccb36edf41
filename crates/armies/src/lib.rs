//! Units, and the matchup that a player builds from them. Internal to Plaguetally's page.
#![doc(hidden)]

pub mod duel;
pub mod link;
pub mod matchup;
pub mod saves;
pub mod stock;
pub mod summary;
pub mod toggle;
