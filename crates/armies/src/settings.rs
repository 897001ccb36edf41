//! The screens besides the main one, and what a player has set on them.
//!
//! Links and saves hold these. So a key never changes its meaning, and a list of options only grows at its end.

use plaguetally_rules::{Flag, Problem, book};
use serde::{Deserialize, Serialize};

use crate::{
    matchup::{Matchup, Who},
    toggle::{Switch, Toggle},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Screen {
    #[default]
    Matchup,
    Fight,
    Adviser,
    Focus,
    Odds,
    Armies,
}

/// Each key with its number. A control that was never touched has no entry.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings(Vec<(String, i32)>);

/// The situations that other screens can switch, by id.
pub const FLAGS: [(&str, Flag); 4] = [
    ("in-cover", Flag::Cover),
    ("half-range", Flag::HalfRange),
    ("stationary", Flag::Stationary),
    ("charged", Flag::Charged),
];

pub const BOARDING_ACTIONS: &str = "boarding-actions";
/// Starts the key of a control that is filled in from the units.
const FROM_UNITS: &str = "unit.";

impl Screen {
    pub const ALL: [Self; 6] =
        [Self::Matchup, Self::Fight, Self::Adviser, Self::Focus, Self::Odds, Self::Armies];

    pub fn name(self) -> &'static str {
        ["Matchup", "Fight", "Adviser", "Focus", "Odds", "Armies"][self as usize]
    }
}

impl Settings {
    pub fn get(&self, key: &str) -> Option<i32> {
        self.0.iter().find(|(own, _)| own == key).map(|&(_, value)| value)
    }

    pub fn set(&mut self, key: &str, value: i32) {
        self.0.retain(|(own, _)| own != key);
        self.0.push((key.into(), value));
    }

    pub(crate) fn forget_units(&mut self) {
        self.0.retain(|(key, _)| !key.starts_with(FROM_UNITS));
    }

    pub(crate) fn check(&self) -> Result<(), Problem> {
        if self.0.len() > 500 {
            Err(Problem::new("limit", "settings", "the limit is 500 entries"))
        } else {
            Ok(())
        }
    }
}

/// The key of a control that is one of the main screen's toggles.
pub fn toggle_key(who: Who, id: &str) -> String {
    format!("{}:{id}", who.whose())
}

impl Matchup {
    pub fn setting(&self, key: &str) -> Option<i32> {
        match self.toggle(key) {
            Some(toggle) => Some(toggle.is_on(self).into()),
            None if key == BOARDING_ACTIONS => Some(self.boarding_actions.into()),
            None => self.settings.get(key),
        }
    }

    pub fn set(&mut self, key: &str, value: i32) {
        match self.toggle(key) {
            Some(toggle) => toggle.set(self, value != 0),
            None if key == BOARDING_ACTIONS => self.boarding_actions = value != 0,
            None => self.settings.set(key, value),
        }
    }

    fn toggle(&self, key: &str) -> Option<Toggle> {
        let (whose, id) = key.split_once(':')?;
        let who = Who::BOTH.into_iter().find(|who| who.whose() == whose)?;
        let flag = FLAGS.into_iter().find(|&(own, _)| own == id).map(|(_, flag)| Switch::Flag(flag));
        Some(Toggle { who, switch: flag.or_else(|| book::find(self.edition, id).map(Switch::of))? })
    }
}
