//! What a player keeps on the device, and the backup file.
//!
//! Each save has a key of its own, so two tabs never write over each other. Text that cannot be read is
//! left where it is.

use plaguetally_rules::{Problem, check_version, letters::lowered, read_json, write_json};
use serde::{Deserialize, Serialize};

use crate::{
    army::Army,
    matchup::{Matchup, Side, Who},
};

const SAVED: &str = "plaguetally.saved.";
const CURRENT: &str = "plaguetally.current.";
const BACKUP: &str = "plaguetally-backup";
pub const BACKUP_MEGABYTES: usize = 10;

/// The browser's storage. A write that fails changes nothing.
pub trait Store {
    fn keys(&self) -> Result<Vec<String>, Problem>;
    fn get(&self, key: &str) -> Result<Option<String>, Problem>;
    fn set(&self, key: &str, text: &str) -> Result<(), Problem>;
    fn remove(&self, key: &str) -> Result<(), Problem>;
    /// Different on every call, in every tab.
    fn new_id(&self) -> String;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    version: i32,
    pub name: String,
    pub holds: Kept,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kept {
    Unit(Box<Side>),
    Matchup(Box<Matchup>),
    List(Box<Army>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shelf {
    /// Each save with its key, by name.
    pub saves: Vec<(String, Save)>,
    /// The text of saves that are damaged, or from a newer release.
    pub unreadable: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Backup {
    format: String,
    version: i32,
    saves: Vec<Save>,
    /// Kept for rescue by hand; not restored.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    unreadable: Vec<String>,
}

impl Save {
    pub fn new(name: &str, holds: Kept) -> Self {
        Self { version: 1, name: name.trim().to_owned(), holds }
    }

    fn read(text: &str) -> Result<Self, Problem> {
        read_json(text, "save", 2).and_then(|save: Self| save.check().map(|()| save))
    }

    fn check(&self) -> Result<(), Problem> {
        check_version(self.version, "save")?;
        match &self.holds {
            Kept::Unit(side) => side.check(),
            Kept::Matchup(matchup) => matchup.check(),
            Kept::List(army) => army.check(),
        }
    }

    fn put(&self, store: &dyn Store, key: &str) -> Result<(), Problem> {
        self.check()?;
        store.set(key, &write_json(self))
    }
}

impl Shelf {
    pub fn read(store: &dyn Store) -> Result<Self, Problem> {
        let mut shelf = Self::default();
        for key in store.keys()?.into_iter().filter(|key| key.starts_with(SAVED)) {
            let Some(text) = store.get(&key)? else { continue };
            match Save::read(&text) {
                Ok(save) => shelf.insert(key, save),
                Err(_) => shelf.unreadable.push(text),
            }
        }
        Ok(shelf)
    }

    fn insert(&mut self, key: String, save: Save) {
        let name = lowered(&save.name);
        let at = self.saves.partition_point(|(_, other)| lowered(&other.name) < name);
        self.saves.insert(at, (key, save));
    }

    /// Returns the new key, or `None` if the same save is already there. A taken name gets a number.
    fn add(&mut self, store: &dyn Store, save: &mut Save) -> Result<Option<String>, Problem> {
        let wanted = save.name.clone();
        for number in 2.. {
            match self.saves.iter().find(|(_, other)| other.name == save.name) {
                Some((_, other)) if other == save => return Ok(None),
                Some(_) => save.name = format!("{wanted} ({number})"),
                None => break,
            }
        }
        let key = format!("{SAVED}{}", store.new_id());
        save.put(store, &key)?;
        self.insert(key.clone(), save.clone());
        Ok(Some(key))
    }

    pub fn backup(&self) -> String {
        let saves = self.saves.iter().map(|(_, save)| save.clone()).collect();
        let backup = Backup { format: BACKUP.into(), version: 1, saves, unreadable: self.unreadable.clone() };
        write_json(&backup)
    }
}

/// Returns the name that it was saved under.
pub fn add(store: &dyn Store, mut save: Save) -> Result<String, Problem> {
    Shelf::read(store)?.add(store, &mut save).map(|_| save.name)
}

/// Adds a backup's saves to those on the device: all of them, or none. Returns how many were new.
pub fn restore(store: &dyn Store, text: &str) -> Result<usize, Problem> {
    if !text.contains(BACKUP) {
        return Err(Problem::new("invalid-value", "", "this is not a Plaguetally backup"));
    }
    let backup: Backup = read_json(text.trim_start_matches('\u{feff}'), "backup", BACKUP_MEGABYTES)?;
    check_version(backup.version, "backup")?;
    if backup.saves.len() > 2000 {
        return Err(Problem::new("limit", "saves", "a backup holds at most 2000 saves"));
    }
    for (index, save) in backup.saves.iter().enumerate() {
        save.check()
            .map_err(|problem| Problem::new(problem.code, format!("saves[{index}]"), problem.to_string()))?;
    }
    let (mut shelf, mut added) = (Shelf::read(store)?, Vec::new());
    for mut save in backup.saves {
        match shelf.add(store, &mut save) {
            Ok(key) => added.extend(key),
            Err(problem) => return added.iter().try_for_each(|key| store.remove(key)).and(Err(problem)),
        }
    }
    Ok(added.len())
}

/// The units last picked, newest first. They are a convenience, so failures pass in silence.
pub mod recent {
    use super::Store;

    const KEY: &str = "plaguetally.recent.1";

    /// Each is a faction's id and a unit's name.
    pub fn read(store: &dyn Store) -> Vec<(String, String)> {
        let text = store.get(KEY).ok().flatten().unwrap_or_default();
        text.lines()
            .filter_map(|line| line.split_once('\t'))
            .map(|(faction, name)| (faction.into(), name.into()))
            .collect()
    }

    pub fn add(store: &dyn Store, faction: &str, name: &str) {
        let newest = format!("{faction}\t{name}");
        let text = store.get(KEY).ok().flatten().unwrap_or_default();
        if text.lines().all(|line| line.contains('\t')) {
            let lines: Vec<&str> =
                [&*newest].into_iter().chain(text.lines().filter(|line| *line != newest)).take(6).collect();
            _ = store.set(KEY, &lines.join("\n"));
        }
    }
}

/// The two lists in play, each kept as the name of its save.
pub mod fielded {
    use super::{Army, Kept, Problem, Shelf, Store, Who};

    fn key(who: Who) -> &'static str {
        who.pick("plaguetally.fielded.1.yours", "plaguetally.fielded.1.theirs")
    }

    pub fn read(store: &dyn Store, who: Who) -> Option<Army> {
        let name = store.get(key(who)).ok()??;
        Shelf::read(store).ok()?.saves.into_iter().find_map(|(_, save)| match save.holds {
            Kept::List(army) if save.name == name => Some(Army { name: save.name, ..*army }),
            _ => None,
        })
    }

    pub fn write(store: &dyn Store, who: Who, name: &str) -> Result<(), Problem> {
        store.set(key(who), name)
    }
}

/// The matchup in progress. It lives in the first slot that does not hold unreadable text.
pub struct Current {
    key: String,
    pub matchup: Option<Matchup>,
    /// The last matchup could not be read.
    pub is_lost: bool,
}

impl Current {
    pub fn read(store: &dyn Store) -> Result<Self, Problem> {
        for slot in 1..100 {
            let key = format!("{CURRENT}{slot}");
            match store.get(&key)?.map(|text| Save::read(&text)) {
                None => return Ok(Self { key, matchup: None, is_lost: slot > 1 }),
                Some(Ok(Save { holds: Kept::Matchup(matchup), .. })) => {
                    return Ok(Self { key, matchup: Some(*matchup), is_lost: false });
                }
                Some(_) => {}
            }
        }
        Err(Problem::new("storage", "", "this browser's storage is damaged"))
    }

    /// With `set_aside`, the matchup that was there is first saved by name.
    pub fn write(store: &dyn Store, matchup: &Matchup, set_aside: bool) -> Result<(), Problem> {
        let current = Self::read(store)?;
        if let Some(old) = current.matchup.filter(|old| set_aside && old != matchup) {
            add(store, Save::new(&format!("Before a link: {}", old.title()), Kept::Matchup(old.into())))?;
        }
        Save::new("", Kept::Matchup(matchup.clone().into())).put(store, &current.key)
    }
}
