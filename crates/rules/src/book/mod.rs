//! The named rules, as data. A new rule is one entry in one of these tables.

mod champions_of_contagion;
mod clause;
mod core;
mod datasheets;
mod detachment;
mod legality;
mod mortarions_hammer;
mod nurgles_gift;
mod rule;
mod tallyband_summoners;
mod virulent_vectorium;

pub use clause::{Action, Clause, Scope, When};
pub use detachment::Detachment;
pub use legality::objections;
pub use rule::{Kind, Need, Rule, Timing};

use crate::Edition;

pub const AFFLICTED: &str = "afflicted";
pub const DEATH_GUARD: &str = "death-guard";

static TABLES: &[(Option<Detachment>, &[Rule])] = &[
    (None, nurgles_gift::RULES),
    (Some(Detachment::VirulentVectorium), virulent_vectorium::RULES),
    (Some(Detachment::ChampionsOfContagion), champions_of_contagion::RULES),
    (Some(Detachment::MortarionsHammer), mortarions_hammer::RULES),
    (Some(Detachment::TallybandSummoners), tallyband_summoners::RULES),
    (None, datasheets::RULES),
    (None, core::RULES),
];

/// Every entry. A rule that differs between the editions has one for each.
pub fn all() -> impl Iterator<Item = &'static Rule> {
    TABLES.iter().flat_map(|(_, rules)| *rules)
}

pub fn rules(edition: Edition) -> impl Iterator<Item = &'static Rule> {
    all().filter(move |rule| rule.is_in(edition))
}

pub fn find(edition: Edition, id: &str) -> Option<&'static Rule> {
    rules(edition).find(|rule| rule.has_id(id))
}

impl Rule {
    pub fn detachment(&self) -> Option<Detachment> {
        TABLES
            .iter()
            .find(|(_, rules)| {
                rules.iter().any(|rule| rule.name == self.name && rule.edition == self.edition)
            })?
            .0
    }
}

/// A name in lower case with hyphens.
fn slug(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|&c| c != '\'').map(|c| if c == ' ' { '-' } else { c.to_ascii_lowercase() })
}

/// What the tables are written with.
mod prelude {
    pub use plaguetally_engine::{Effect::*, Reprisal, Reroll, Trigger};

    pub(super) use super::{
        Kind, Need, Rule, Scope, Timing, When,
        clause::{attack, defence},
    };
}
