//! Units, and the matchup that a player builds from them. Internal to Plaguetally's page.
#![doc(hidden)]

pub mod answer;
pub mod army;
pub mod duel;
pub mod glossary;
pub mod link;
pub mod listed;
pub mod loadout;
pub mod matchup;
pub mod menu;
pub mod pack;
pub mod pick;
pub mod preview;
pub mod saves;
pub mod search;
pub mod settings;
pub mod side;
pub mod stock;
pub mod summary;
pub mod toggle;
