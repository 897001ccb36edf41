#![allow(dead_code, reason = "each test file uses its own part")]

use plaguetally_format::{Edition, Problem};
use plaguetally_roster::Reading;
use plaguetally_units::list::Fixes;

/// One army, in each format.
pub const LISTS: [&str; 9] = [
    "app-11.txt",
    "app-french.txt",
    "wtc.txt",
    "war-organ.txt",
    "markdown.txt",
    "battlescribe.txt",
    "listforge.txt",
    "new-recruit.json",
    "roster.ros",
];

pub fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/lists/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn site(path: &str) -> Option<String> {
    std::fs::read_to_string(format!("{}/../../public/{path}", env!("CARGO_MANIFEST_DIR"))).ok()
}

pub fn try_read(bytes: impl AsRef<[u8]>, fixes: &Fixes) -> Result<Reading, Problem> {
    plaguetally_roster::read(bytes.as_ref(), Edition::Eleventh, fixes, &site)
}

pub fn read(bytes: impl AsRef<[u8]>) -> Reading {
    try_read(bytes, &Fixes::default()).unwrap()
}

/// Each unit as "3 Name > bodyguard: 1 Weapon, 2 Weapon", sorted.
pub fn units(reading: &Reading) -> Vec<String> {
    let mut units: Vec<String> = reading
        .units
        .iter()
        .map(|unit| {
            let mut weapons = unit.weapons.clone();
            weapons.sort();
            let weapons: Vec<String> =
                weapons.iter().map(|(name, count)| format!("{count} {name}")).collect();
            let leads =
                unit.leads.map(|at| format!(" > {}", reading.units[at].sheet.name)).unwrap_or_default();
            format!("{} {}{leads}: {}", unit.models, unit.sheet.name, weapons.join(", "))
        })
        .collect();
    units.sort();
    units
}

pub fn zip(bytes: &[u8]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file("list.ros", zip::write::SimpleFileOptions::default()).unwrap();
    std::io::Write::write_all(&mut archive, bytes).unwrap();
    archive.finish().unwrap().into_inner()
}
