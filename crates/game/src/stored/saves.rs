//! The units, matchups and lists that a player keeps on the device.
//!
//! Each save has a key of its own, so two tabs never write over each other. Text that cannot be read is left where it is.

use plaguetally_format::Problem;
use plaguetally_units::list::List;
use serde::{Deserialize, Serialize};

use super::{Store, Versioned, read_versioned, v1, write_versioned};
use crate::{Game, Member};

const KEY: &str = "plaguetally.saved.";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    pub name: String,
    pub holds: Kept,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kept {
    Unit(Box<Member>),
    Matchup(Box<Game>),
    List(Box<List>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Saves {
    /// Each save with its id, by name.
    pub readable: Vec<(String, Save)>,
    /// The text of saves that are damaged, or from a newer release.
    pub unreadable: Vec<String>,
}

impl Save {
    pub fn new(name: &str, holds: Kept) -> Self {
        Self { name: name.trim().to_owned(), holds }
    }

    pub fn of_list(list: List) -> Self {
        Self::new(&list.name.clone(), Kept::List(list.into()))
    }

    pub fn list(&self) -> Option<List> {
        if let Kept::List(list) = &self.holds {
            Some(List { name: self.name.clone(), ..*list.clone() })
        } else {
            None
        }
    }

    pub(super) fn read(text: &str) -> Result<Self, Problem> {
        let save = match read_versioned::<v1::Save, Self>(text, "save", 4)? {
            Versioned::First(old) => old.migrate()?,
            Versioned::Current(save) => save,
        };
        save.check().map(|()| save)
    }

    pub(super) fn check(&self) -> Result<(), Problem> {
        match &self.holds {
            Kept::Unit(member) => member.check(),
            Kept::Matchup(game) => game.check(),
            Kept::List(list) => list.check(),
        }
    }
}

impl Saves {
    pub fn read(store: &dyn Store) -> Result<Self, Problem> {
        let mut saves = Self::default();
        for key in store.keys()? {
            let Some(id) = key.strip_prefix(KEY) else { continue };
            let Some(text) = store.get(&key)? else { continue };
            match Save::read(&text) {
                Ok(save) => saves.insert(id.into(), save),
                Err(_) => saves.unreadable.push(text),
            }
        }
        Ok(saves)
    }

    fn insert(&mut self, id: String, save: Save) {
        let name = save.name.to_lowercase();
        let at = self.readable.partition_point(|(_, other)| other.name.to_lowercase() < name);
        self.readable.insert(at, (id, save));
    }

    /// Returns the save's id, and whether it is new: the same save is not kept twice. A taken name gets a number.
    pub(super) fn add(&mut self, store: &dyn Store, save: &mut Save) -> Result<(String, bool), Problem> {
        let wanted = save.name.clone();
        for number in 2.. {
            match self.readable.iter().find(|(_, other)| other.name == save.name) {
                Some((id, other)) if other == save => return Ok((id.clone(), false)),
                Some(_) => save.name = format!("{wanted} ({number})"),
                None => break,
            }
        }
        let id = store.new_id();
        put(store, &id, save)?;
        self.insert(id.clone(), save.clone());
        Ok((id, true))
    }
}

pub fn get(store: &dyn Store, id: &str) -> Option<Save> {
    Save::read(&store.get(&format!("{KEY}{id}")).ok()??).ok()
}

/// Returns the id and the name that it was saved under.
pub fn add(store: &dyn Store, mut save: Save) -> Result<(String, String), Problem> {
    Saves::read(store)?.add(store, &mut save).map(|(id, _)| (id, save.name))
}

/// Writes a save under an id that it has had before.
pub fn put(store: &dyn Store, id: &str, save: &Save) -> Result<(), Problem> {
    save.check()?;
    store.set(&format!("{KEY}{id}"), &write_versioned(save))
}

pub fn remove(store: &dyn Store, id: &str) -> Result<(), Problem> {
    store.remove(&format!("{KEY}{id}"))
}
