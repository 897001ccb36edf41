//! The files of `data/units`, which bring the source's 11th edition up to date.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use plaguetally_format::Edition;
use plaguetally_units::{pack::Pack, search::fold};
use serde::Deserialize;

use super::datasheet::Datasheet;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    source: String,
    date: String,
    /// Datasheets of the source's that have left the game.
    #[serde(default)]
    withdrawn: Vec<String>,
    /// Factions whose units it has its own versions of.
    #[serde(default)]
    pub copies: Vec<String>,
    /// Names that the source lacks, for reading lists.
    #[serde(default)]
    pub detachments: Vec<String>,
    #[serde(default)]
    pub enhancements: Vec<String>,
    #[serde(default)]
    unit: Vec<Datasheet>,
}

pub fn read(faction: &str) -> Result<Vec<File>> {
    let folder = Path::new("data/units").join(faction);
    let entries = folder.exists().then(|| fs::read_dir(&folder)).transpose()?.into_iter().flatten();
    let mut paths: Vec<_> = entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    paths.sort();
    let file = |path: &Path| {
        let file: File = toml::from_str(&fs::read_to_string(path)?)?;
        ensure!(!file.source.is_empty() && !file.date.is_empty(), "it needs a source and a date");
        Ok(file)
    };
    paths.iter().map(|path| file(path).with_context(|| path.display().to_string())).collect()
}

/// `date` is that of the source's numbers.
pub fn apply(pack: &mut Pack, date: &str) -> Result<()> {
    let files = read(&pack.faction)?;
    let units = || files.iter().flat_map(|file| &file.unit);
    pack.date = date.into();
    if pack.edition == Edition::Tenth {
        // So that a renamed unit can follow a change of edition.
        for sheet in &mut pack.sheets {
            sheet.other_names =
                units().filter(|unit| unit.was_called(&sheet.name)).map(|unit| unit.name.clone()).collect();
        }
        return Ok(());
    }
    let sheet = |unit: &Datasheet| {
        unit.sheet(pack.sheet(&unit.name).ok())
            .with_context(|| format!("data/units/{}: {}", pack.faction, unit.name))
    };
    let written: Vec<_> = units().map(sheet).collect::<Result<_>>()?;
    pack.sheets.retain(|old| !written.iter().any(|sheet| sheet.is_called(&old.name)));
    for name in files.iter().flat_map(|file| &file.withdrawn) {
        let sheet = pack.sheets.iter_mut().find(|sheet| sheet.is_called(name));
        let note = format!("it is withdrawn, or now Legends. These are its numbers as of {date}.");
        sheet.with_context(|| format!("{name} is not the source's to withdraw"))?.notes = vec![note];
    }
    pack.sheets.extend(written);
    pack.sheets.sort_by_key(|sheet| fold(&sheet.name));
    pack.date = files.iter().map(|file| file.date.as_str()).min().unwrap_or(date).into();
    for at in 0..pack.sheets.len() {
        let name = &pack.sheets[at].name;
        ensure!(
            pack.sheets.iter().filter(|sheet| sheet.is_called(name)).count() == 1,
            "two datasheets are called {name}"
        );
        let led =
            |led: &String| Ok(pack.sheet(led).with_context(|| format!("{name} leads {led}"))?.name.clone());
        pack.sheets[at].leads = pack.sheets[at].leads.iter().map(led).collect::<Result<_>>()?;
    }
    Ok(())
}
