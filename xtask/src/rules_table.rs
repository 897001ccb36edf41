//! The manual's table of named rules, from the files that the calculator uses.

use std::{fmt::Write, fs, path::Path};

use anyhow::Result;
use plaguetally_format::{
    Rule,
    rule::{Applies, Coverage, Kind},
};
use plaguetally_rulebook::Rulebook;

const HEAD: &str = "<!-- Generated from data/rules by ./dev generate. -->

# Built-in rules

The rules that a scenario can list by id. Each effect is in the words that the page shows, which are made from the
rule's [definition](rule-format.md). Invulnerable saves, Feel No Pain, Deadly Demise and Damaged brackets are numbers on
each unit, and are modelled too.
";

pub fn write(page: &Path) -> Result<()> {
    let mut text = HEAD.to_owned();
    for book in plaguetally_data::built_in().iter().rev() {
        let faction = book.faction.as_ref().map_or("Core", |faction| &faction.name);
        let detachments = book.detachments.iter().map(|own| (Some(&own.id), own.name.clone()));
        for (detachment, title) in [(None, format!("{faction} rules"))].into_iter().chain(detachments) {
            write!(
                text,
                "\n## {title}\n\n| Rule | Id | Edition | Kind | Effect | Status |\n|---|---|---|---|---|---|\n"
            )?;
            for rule in book.rules.iter().filter(|rule| rule.detachment.as_ref() == detachment) {
                let (edition, summary) = (
                    rule.edition.map_or("both".to_owned(), |edition| edition.to_string()),
                    Rulebook::built_in().summary(rule),
                );
                writeln!(
                    text,
                    "| {} | `{}` | {edition} | {} | {summary} | {} |",
                    rule.name,
                    rule.id,
                    kind(rule),
                    status(rule)
                )?;
            }
        }
    }
    Ok(fs::write(page, text)?)
}

fn kind(rule: &Rule) -> String {
    match (rule.cp, rule.points, rule.kind, rule.applies) {
        (Some(cp), ..) => format!("{cp} CP"),
        (_, Some(points), ..) => format!("{points} points"),
        (.., Kind::Status | Kind::Choice, _) => "on the enemy".into(),
        (.., Kind::Army, _) => "army rule".into(),
        (.., Kind::Detachment, _) => "detachment rule".into(),
        (.., Kind::Common, _) | (.., Applies::Switch) => "toggle".into(),
        (.., Applies::Always) => "automatic".into(),
        (.., Applies::Aura) => "automatic, or from a nearby unit".into(),
        (.., Applies::Support) => "from another unit".into(),
    }
}

fn status(rule: &Rule) -> &'static str {
    match rule.coverage() {
        Coverage::Modelled if rule.touches_combat() => "modelled",
        Coverage::Modelled => "modelled, outside attacks",
        Coverage::Partly if rule.heals => "modelled, but for its healing",
        Coverage::Partly => "partly modelled",
        Coverage::NotModelled => "not modelled",
        Coverage::NoDice => "no dice",
    }
}
