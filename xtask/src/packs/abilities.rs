//! Turns ability names into numbers and rule ids. The source's own encoding of effects is never read.

use anyhow::{Result, anyhow, ensure};
use plaguetally_armies::{pack::Pack, search::fold};
use plaguetally_rules::{
    Amount,
    book::{self, DEATH_GUARD, Kind, Source},
};

/// Core abilities that change no dice.
const NO_DICE: [&str; 7] =
    ["leader", "support", "deep strike", "infiltrators", "lone operative", "hover", "supreme commander"];

/// `no_dice` names the Death Guard abilities that need no entry in the rule book.
pub fn sort_out(pack: &mut Pack, no_dice: &[String]) -> Result<()> {
    let is_ours = pack.faction == DEATH_GUARD;
    for sheet in &mut pack.sheets {
        for name in std::mem::take(&mut sheet.unmodelled) {
            let bare = name.trim_end_matches(" (Aura)").trim_end_matches(" (Psychic)");
            let plain = fold(if bare.starts_with("Firing Deck") { "Firing Deck" } else { bare });
            let is_usable = |rule: &&book::Rule| match rule.source() {
                Source::Core => rule.kind == Kind::Ability,
                source => source == Source::Datasheets,
            };
            let rule = book::rules(pack.edition).filter(is_usable).find(|rule| fold(rule.name) == plain);
            let models = sheet.rows.iter_mut().map(|row| &mut row.model);
            if let Some(roll) = name.strip_prefix("Feel No Pain ") {
                let roll = roll.trim_end_matches('+').parse()?;
                models.for_each(|model| model.feel_no_pain = Some(roll));
            } else if let Some(amount) = name.strip_prefix("Deadly Demise ") {
                let (amount, only) = amount
                    .split_once(" (")
                    .map_or((amount, None), |(amount, only)| (amount, Some(fold(only))));
                let amount = Amount::parse(amount).map_err(|why| anyhow!("{}: {why}", sheet.name))?;
                let is_meant = |name: &str| only.as_ref().is_none_or(|only| only.starts_with(&fold(name)));
                models
                    .filter(|model| model.name.as_deref().is_some_and(is_meant))
                    .for_each(|model| model.deadly_demise = Some(amount));
            } else if let Some(inches) = name.strip_prefix("Scouts ") {
                sheet.scouts = inches.trim_end_matches('"').parse()?;
            } else if let Some(rule) = rule.filter(|rule| is_ours || rule.source() == Source::Core) {
                if matches!(rule.kind, Kind::Ability | Kind::Aura) && rule.place != book::Place::Nowhere {
                    models.for_each(|model| model.rules.push(rule.id()));
                }
            } else if !NO_DICE.contains(&plain.as_str()) && !sheet.unmodelled.contains(&name) {
                ensure!(
                    !is_ours || no_dice.contains(&name),
                    "{}: \"{name}\" is not in the rule book",
                    sheet.name
                );
                sheet.unmodelled.extend((!is_ours).then_some(name));
            }
        }
    }
    Ok(())
}
