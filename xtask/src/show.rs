//! Prints units as JSON.

use std::fs;

use anyhow::{Context, Result, anyhow};
use plaguetally_armies::{
    pack::{self, Pack},
    pick::Pick,
    search::{fold, index_path, read_index},
};
use plaguetally_rules::{Edition, Problem, Unit};

pub fn unit(edition: &str, faction: &str, name: &str) -> Result<()> {
    let number: i32 = edition.trim_end_matches("th").parse().ok().context("the edition must be 10 or 11")?;
    let pack = load(Edition::try_from(number).map_err(|why| anyhow!("the edition {why}"))?, faction)?;
    let sheet = pack.sheet(name)?;
    let side = Pick::of(&pack, sheet).build(&pack)?;
    side.notes.iter().for_each(|note| eprintln!("Note: {note}"));
    println!("{}", serde_json::to_string_pretty(&Unit { armoury: sheet.armoury.clone(), ..side.unit })?);
    Ok(())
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
