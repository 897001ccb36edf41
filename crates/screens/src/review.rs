//! What was understood of an army list, and the ways to correct it.

use plaguetally_armies::{answer::Tone, army::numbered};
use plaguetally_roster::{EDITION_KEY, EDITIONS, FACTION_KEY, Origin, Reading, Unit};
use plaguetally_rules::{Problem, letters::sentence};

use crate::desk::Desk;

pub fn show(desk: &mut Desk<'_>, upload: &[u8]) -> Result<(), Problem> {
    let (host, fixes) = (desk.host, desk.request.review.clone().unwrap_or_default());
    let mut reading =
        plaguetally_roster::read(upload, desk.matchup.edition, &fixes, &|path| host.file(path))?;
    let titles = numbered(reading.units.iter().map(|unit| unit.sheet.name.clone()).collect());
    ask(desk, &mut reading, &titles);
    let open = reading.doubts.iter().filter(|doubt| doubt.chosen.is_none()).count();
    desk.figure(
        "Units read",
        reading.units.iter().filter(|unit| unit.origin != Origin::Unknown).count(),
        None,
    );
    desk.figure(
        reading.points.map_or("Points".into(), |stated| format!("Points, of {stated} stated")),
        reading.sum(),
        None,
    );
    desk.figure("Not understood", open, None);
    desk.card(reading.name.clone());
    let detachments = reading.detachments.iter().map(|name| format!(", {name}"));
    desk.text(
        Tone::Verdict,
        format!(
            "{} edition, {}{}.",
            reading.edition,
            reading.factions[reading.faction],
            detachments.collect::<String>()
        ),
    );
    match reading.army() {
        Ok(army) => desk.answer.army = Some(army),
        Err(problem) => desk.text(Tone::Error, sentence(&problem.message)),
    }
    for note in reading.doubts.iter().map(|doubt| doubt.sentence()).chain(reading.notes()) {
        desk.text(Tone::Caution, note);
    }
    desk.card("Units");
    for unit in &reading.units {
        let size = if unit.models > 1 { format!(" ×{}", unit.models) } else { String::new() };
        let points =
            unit.points.or(unit.usual_points).map(|points| format!("{points} pts")).unwrap_or_default();
        desk.offer(format!("{}{size}", unit.sheet.name), points, describe(unit, &titles), &[]);
    }
    Ok(())
}

fn ask(desk: &mut Desk<'_>, reading: &mut Reading, titles: &[String]) {
    desk.group("Not understood, or guessed");
    for doubt in reading.doubts.iter().filter(|doubt| !doubt.options.is_empty()) {
        let options = ["Leave it out".to_owned()].into_iter().chain(doubt.options.iter().cloned());
        desk.index(&doubt.key, &doubt.text, options.collect(), doubt.guess.map_or(0, |at| at + 1));
    }
    desk.group("The army");
    let edition = EDITIONS.iter().position(|&edition| edition == reading.edition).unwrap_or(0);
    desk.index(EDITION_KEY, "Edition", EDITIONS.map(|edition| edition.to_string()).into(), edition);
    desk.index(FACTION_KEY, "Faction", reading.factions.clone(), reading.faction);
    if reading.detachments.is_empty() {
        let names = ["Not known".to_owned()].into_iter().chain(reading.known_detachments.iter().cloned());
        let chosen = desk.index(&format!("detachment.{}", reading.faction), "Detachment", names.collect(), 0);
        reading.detachments.extend(chosen.checked_sub(1).map(|at| reading.known_detachments[at].clone()));
    }
    desk.group("Who leads whom");
    for leader in 0..reading.units.len() {
        let (guards, unit) = (reading.bodyguards(leader), &reading.units[leader]);
        if guards.is_empty() {
            continue;
        }
        let names = ["No one".to_owned()].into_iter().chain(guards.iter().map(|&at| titles[at].clone()));
        let usual = guards.iter().position(|&at| unit.leads == Some(at)).map_or(0, |at| at + 1);
        let chosen = desk.index(
            &format!("leads.{}", unit.key),
            &format!("{} leads", titles[leader]),
            names.collect(),
            usual,
        );
        reading.units[leader].leads = chosen.checked_sub(1).map(|at| guards[at]);
    }
}

fn describe(unit: &Unit, titles: &[String]) -> String {
    let weapons: Vec<String> = unit.weapons.iter().map(|(name, count)| format!("{count}× {name}")).collect();
    let parts = [
        match &unit.origin {
            Origin::Faction => None,
            Origin::Ally(faction) => Some(format!("From {faction}")),
            Origin::File => Some("Not in the unit data, so the file's own numbers are used".into()),
            Origin::Unknown => Some("Not in the unit data, so it is left out with the lines under it".into()),
        },
        unit.leads.map(|at| format!("Leads {}", titles[at])),
        unit.listed.enhancement.as_ref().map(|name| format!("Enhancement: {name}")),
        Some([weapons, unit.listed.gear.clone()].concat().join(", ")).filter(|list| !list.is_empty()),
        (!unit.listed.weapons.is_empty()).then(|| "Some weapons have the file's own numbers".into()),
    ];
    parts.into_iter().flatten().map(|part| sentence(&part)).collect::<Vec<_>>().join(" ")
}
