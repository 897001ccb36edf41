//! The manual's table of named rules, from the tables that the calculator uses.

use std::{fmt::Write, fs, path::Path};

use anyhow::Result;
use plaguetally_rules::book::{Kind, Place, Rule, Source, TABLES};

const HEAD: &str = "<!-- Generated from crates/rules/src/book by ./dev generate. -->
# Death Guard and core rules

Every named rule, in our own words. A rule's id is its name in lower case with hyphens and no apostrophes.
Invulnerable saves, Feel No Pain, Deadly Demise and Damaged brackets are numbers on each unit, and are modelled too.
";

pub fn write(page: &Path) -> Result<()> {
    let (mut text, mut last) = (HEAD.to_owned(), None);
    for &(source, rules) in TABLES {
        if last.replace(source) != Some(source) {
            let title = match source {
                Source::ArmyRule => "Nurgle's Gift",
                Source::Detachment(detachment) => detachment.name(),
                Source::Datasheets => "Datasheet abilities",
                Source::Core => "Core rules and common effects",
            };
            write!(
                text,
                "\n## {title}\n\n| Rule | Edition | Kind | Effect | In the calculator |\n|---|---|---|---|---|\n"
            )?;
        }
        for rule in rules {
            let edition = rule.edition.map_or("both".to_owned(), |edition| edition.to_string());
            writeln!(
                text,
                "| {} | {edition} | {} | {} | {} |",
                rule.name,
                kind(rule),
                rule.summary,
                status(rule)
            )?;
        }
    }
    Ok(fs::write(page, text)?)
}

fn kind(rule: &Rule) -> String {
    match rule.kind {
        Kind::Stratagem(cost) => format!("{cost} CP"),
        Kind::Enhancement(points) => format!("{points} points"),
        Kind::Affliction | Kind::Plague => "on the enemy".into(),
        Kind::DetachmentRule => "detachment rule".into(),
        Kind::Ability => "automatic".into(),
        Kind::Aura => "automatic, or from a nearby unit".into(),
        Kind::Conditional | Kind::Common => "toggle".into(),
        Kind::Support => "from another unit".into(),
    }
}

fn status(rule: &Rule) -> &'static str {
    match rule.place {
        Place::Attacks if rule.changes_attacks() => "modelled",
        Place::Attacks | Place::WholeFight => "modelled, in the whole fight",
        Place::Recovery => "not modelled: it works between attacks, and a whole fight names it",
        Place::Army => "modelled, as the army's plagues",
        Place::TableOdds => "modelled, in the table odds",
        Place::Nowhere => "no effect on the dice of a fight",
    }
}
