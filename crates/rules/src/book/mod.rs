//! The named rules, as data. A new rule is one entry in one of these tables.

mod champions_of_contagion;
mod characters;
mod clause;
mod common;
mod contagion_engines;
mod core;
mod datasheets;
mod death_lords_chosen;
mod detachment;
mod flyblown_host;
mod legality;
mod mortarions_hammer;
mod nurgles_gift;
mod paragons_of_putrescence;
mod plague_legions;
mod rule;
mod shamblerot_vectorium;
mod tallyband_summoners;
mod virulent_vectorium;

pub use clause::{Action, Clause, Count, Mortal, Scope, When};
pub use detachment::Detachment;
pub use legality::{ONE_STRATAGEM, objections};
pub use rule::{Kind, Need, Place, Rule, Span, Timing};

use crate::Edition;

pub const AFFLICTED: &str = "afflicted";
pub const COMMAND_REROLL: &str = "command-re-roll";
pub const DEATH_GUARD: &str = "death-guard";

pub const PLAGUE_LEGIONS: &str = "Plague Legions";

/// Where a table's rules come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    ArmyRule,
    Detachment(Detachment),
    Datasheets,
    Core,
}

pub static TABLES: &[(Source, &[Rule])] = &[
    (Source::ArmyRule, nurgles_gift::RULES),
    (Source::Detachment(Detachment::VirulentVectorium), virulent_vectorium::RULES),
    (Source::Detachment(Detachment::ChampionsOfContagion), champions_of_contagion::RULES),
    (Source::Detachment(Detachment::MortarionsHammer), mortarions_hammer::RULES),
    (Source::Detachment(Detachment::TallybandSummoners), tallyband_summoners::RULES),
    (Source::Detachment(Detachment::DeathLordsChosen), death_lords_chosen::RULES),
    (Source::Detachment(Detachment::ShamblerotVectorium), shamblerot_vectorium::RULES),
    (Source::Detachment(Detachment::FlyblownHost), flyblown_host::RULES),
    (Source::Detachment(Detachment::ContagionEngines), contagion_engines::RULES),
    (Source::Detachment(Detachment::ParagonsOfPutrescence), paragons_of_putrescence::RULES),
    (Source::Datasheets, characters::RULES),
    (Source::Datasheets, datasheets::RULES),
    (Source::Datasheets, plague_legions::RULES),
    (Source::Core, core::RULES),
    (Source::Core, common::RULES),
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
    pub fn source(&self) -> Source {
        let holds = |rules: &[Rule]| rules.as_ptr_range().contains(&std::ptr::from_ref(self));
        TABLES.iter().find(|(_, rules)| holds(rules)).map_or(Source::Core, |(source, _)| *source)
    }

    pub fn detachment(&self) -> Option<Detachment> {
        if let Source::Detachment(detachment) = self.source() { Some(detachment) } else { None }
    }
}

/// The book's id for a rule that 11th edition renamed. Any other id stays as it is.
pub(crate) fn usual_id(id: String) -> String {
    match &*id {
        "fire-overwatch" => "overwatch".into(),
        "counteroffensive" => "counter-offensive".into(),
        _ => id,
    }
}

/// A name in lower case with hyphens.
fn slug(name: &str) -> impl Iterator<Item = u8> {
    name.bytes()
        .filter(|&byte| byte != b'\'')
        .map(|byte| if byte == b' ' { b'-' } else { byte.to_ascii_lowercase() })
}

/// What the tables are written with.
mod prelude {
    pub use plaguetally_engine::{Dice, Effect::*, Reprisal, Reroll, Trigger};

    pub(super) use super::{
        Action, Count, Kind, Mortal, Need, Place, Rule, Scope, Span, Timing, When,
        clause::{AFFLICT, act, attack, defence, mortal},
        rule::{CHARACTER, DAEMONS, INFANTRY, NO_HERO, SEES, UNENGAGED, VEHICLE},
    };
}
