//! An army list, once it has been read.

use plaguetally_rules::{Edition, Problem};
use serde::{Deserialize, Serialize};

use crate::side::Side;

/// Units in one list.
pub const MOST_UNITS: usize = 100;

/// It holds the numbers themselves, so it reads the same after the unit data changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Army {
    pub name: String,
    pub edition: Edition,
    /// Leaders are joined to their bodyguards. Each has the army's detachments.
    pub units: Vec<Side>,
}

impl Army {
    pub fn check(&self) -> Result<(), Problem> {
        if !(1..=MOST_UNITS).contains(&self.units.len()) {
            return Err(Problem::new("limit", "units", format!("a list has 1 to {MOST_UNITS} units")));
        }
        self.units.iter().try_for_each(Side::check)
    }

    pub fn points(&self) -> f64 {
        self.units.iter().map(Side::points).sum()
    }
}

/// Numbers the names that recur.
pub fn numbered(names: Vec<String>) -> Vec<String> {
    let copies = |names: &[String], name: &String| names.iter().filter(|own| *own == name).count();
    let label = |(at, name): (usize, &String)| {
        if copies(&names, name) > 1 {
            format!("{name} ({})", copies(&names[..=at], name))
        } else {
            name.clone()
        }
    };
    names.iter().enumerate().map(label).collect()
}
