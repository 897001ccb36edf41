//! Builds the unit packs from the `wh40kdc` crate's numbers and `data/corrections.toml`.

mod abilities;
mod corrections;
mod difference;
mod glossary;
mod sheets;
mod source;
mod weapons;

use std::fs;

use anyhow::{Context, Result};
use plaguetally_armies::{
    pack::{self, Pack},
    pick::Pick,
    search::index_path,
    stock::FIRST_MATCHUP,
};
use plaguetally_rules::Edition;

use self::{corrections::Corrections, source::Bundle};

pub fn refresh() -> Result<()> {
    let corrections: Corrections = toml::from_str(&fs::read_to_string("data/corrections.toml")?)?;
    let mut editions = Vec::new();
    // Nothing is written until both editions have built.
    for (edition, source) in
        [(Edition::Tenth, &corrections.tenth), (Edition::Eleventh, &corrections.eleventh)]
    {
        let numbers = Bundle::fetch(&source.numbers)?;
        let mut packs = sheets::read(edition, &numbers, &Bundle::fetch(&source.points)?, &source.dangling)?;
        corrections.apply(edition, &mut packs)?;
        for pack in &mut packs {
            abilities::sort_out(pack, &corrections.no_dice)?;
            for sheet in &pack.sheets {
                Pick::of(pack, sheet)
                    .build(pack)
                    .and_then(|side| side.check())
                    .with_context(|| sheet.name.clone())?;
            }
        }
        editions.push((edition, glossary::read(&numbers, &packs), packs));
    }
    let mut changes = 0;
    for (edition, glossary, packs) in editions {
        changes += write(edition, &packs)?;
        let json = serde_json::to_string(&glossary)?.replace("{\"id\"", "\n{\"id\"") + "\n";
        fs::write(format!("public/{}", plaguetally_armies::glossary::path(edition)), json)?;
    }
    println!("{changes} changes to the packs");
    Ok(())
}

fn write(edition: Edition, packs: &[Pack]) -> Result<usize> {
    let (mut index, mut changes) = (String::new(), 0);
    fs::create_dir_all(format!("public/packs/{}", i32::from(edition)))?;
    for pack in packs {
        let path = format!("public/{}", pack::path(edition, &pack.faction));
        let old = fs::read_to_string(&path).ok().and_then(|json| Pack::read(&json).ok());
        changes += difference::print(old.as_ref(), pack)?;
        // A line for each datasheet keeps git's differences readable.
        let sheets: Vec<String> = pack.sheets.iter().map(serde_json::to_string).collect::<Result<_, _>>()?;
        let empty = serde_json::to_string(&Pack { sheets: Vec::new(), ..pack.clone() })?;
        fs::write(path, empty.replace("[]", &format!("[\n{}\n]", sheets.join(",\n"))) + "\n")?;
        let names: Vec<&str> = pack.sheets.iter().map(|sheet| sheet.name.as_str()).collect();
        index += &format!("{}\t{}\t{}\n", pack.faction, pack.name, names.join("\t"));
    }
    fs::write(format!("public/{}", index_path(edition)), index)?;

    let mut stock = String::new();
    for (faction, name) in FIRST_MATCHUP {
        let pack = packs.iter().find(|pack| pack.faction == faction).context(faction)?;
        stock += &(serde_json::to_string(&Pick::of(pack, pack.sheet(name)?).build(pack)?)? + "\n");
    }
    fs::write(format!("crates/armies/data/stock-{}.jsonl", i32::from(edition)), stock)?;
    Ok(changes)
}
