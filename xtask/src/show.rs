//! Prints units as JSON.

use std::{
    fs,
    io::{self, ErrorKind, Read, Write},
    path::Path,
};

use anyhow::{Context, Result, anyhow};
use plaguetally_armies::{
    pack::{self, Pack},
    pick::Pick,
    search::{fold, index_path, read_index},
    settings::Settings,
};
use plaguetally_roster::Origin;
use plaguetally_rules::{Edition, Problem, Unit};
use serde_json::{Map, json};

pub fn unit(edition: &str, faction: &str, name: &str) -> Result<()> {
    let number: i32 = edition.trim_end_matches("th").parse().ok().context("the edition must be 10 or 11")?;
    let pack = load(Edition::try_from(number).map_err(|why| anyhow!("the edition {why}"))?, faction)?;
    let sheet = pack.sheet(name)?;
    let side = Pick::of(&pack, sheet).build(&pack)?;
    side.notes.iter().for_each(|note| eprintln!("Note: {note}"));
    print(&serde_json::to_string_pretty(&Unit { armoury: sheet.armoury.clone(), ..side.unit })?)
}

/// Prints each datasheet of an army list. What was assumed or not understood goes to standard error too.
pub fn roster(file: &Path) -> Result<()> {
    let mut bytes = Vec::new();
    let most = plaguetally_roster::MOST_BYTES as u64 + 1;
    fs::File::open(file)
        .and_then(|file| file.take(most).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", file.display()))?;
    let files = |path: &str| fs::read_to_string(format!("public/{path}")).ok();
    let reading = plaguetally_roster::read(&bytes, Edition::default(), &Settings::default(), &files)?;
    let notes = reading.notes().into_iter().chain(reading.doubts.iter().map(|doubt| doubt.sentence()));
    let notes: Vec<String> = notes.inspect(|note| eprintln!("Note: {note}")).collect();
    reading.army()?;
    let units = reading.units.iter().map(|unit| {
        json!({
            "name": unit.sheet.name,
            "models": unit.models,
            "weapons": unit.weapons.iter().map(|(name, count)| (name.clone(), json!(count))).collect::<Map<_, _>>(),
            "leads": unit.leads.map(|at| &reading.units[at].sheet.name),
            "enhancement": unit.listed.enhancement,
            "known": unit.origin != Origin::Unknown,
        })
    });
    let list = json!({
        "edition": reading.edition,
        "faction": reading.factions[reading.faction],
        "detachments": reading.detachments,
        "units": units.collect::<Vec<_>>(),
        "notes": notes,
    });
    print(&format!("{list:#}"))
}

/// Unlike `println!`, it does not panic when a reader such as `head` stops early.
fn print(text: &str) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// By the faction's id or name.
pub fn load(edition: Edition, faction: &str) -> Result<Pack> {
    let mut entries = read_index(&fs::read_to_string(format!("public/{}", index_path(edition)))?);
    entries.dedup_by(|a, b| a.faction == b.faction);
    let found = entries
        .iter()
        .find(|entry| [&entry.faction, &entry.faction_name].iter().any(|known| fold(known) == fold(faction)));
    let known: Vec<&str> = entries.iter().map(|entry| entry.faction.as_str()).collect();
    let found = found.ok_or_else(|| Problem::unknown("unknown-value", "", "faction", faction, &known))?;
    Ok(Pack::read(&fs::read_to_string(format!("public/{}", pack::path(edition, &found.faction)))?)?)
}
