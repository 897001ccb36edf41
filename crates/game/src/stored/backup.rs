//! Every save in one file.

use plaguetally_format::{Problem, Who, is_default};
use serde::{Deserialize, Serialize};

use super::{
    Store, Versioned, read_versioned,
    saves::{self, Save, Saves},
    v1, write_versioned,
};
use crate::Game;

const FORMAT: &str = "plaguetally-backup";
pub const MEGABYTES: usize = 10;
const MOST_SAVES: usize = 2000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Backup {
    pub format: String,
    pub saves: Vec<Save>,
    /// The places in `saves` of your list and theirs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_play: [Option<usize>; 2],
    /// Kept for rescue by hand; not restored.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unreadable: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub struct Restored {
    pub new_saves: usize,
    /// The ids that the backup's lists in play have on this device.
    pub in_play: [Option<String>; 2],
}

pub fn write(store: &dyn Store, game: &Game) -> Result<String, Problem> {
    let Saves { readable, unreadable } = Saves::read(store)?;
    let in_play =
        Who::BOTH.map(|who| readable.iter().position(|(id, _)| game.army(who).list.as_ref() == Some(id)));
    let saves = readable.into_iter().map(|(_, save)| save).collect();
    Ok(write_versioned(&Backup { format: FORMAT.into(), saves, in_play, unreadable }))
}

/// Adds a backup's saves to those on the device: all of them, or none.
pub fn restore(store: &dyn Store, text: &str) -> Result<Restored, Problem> {
    let backup = read(text)?;
    let (mut saves, mut added) = (Saves::read(store)?, Vec::<(String, bool)>::new());
    for mut save in backup.saves {
        match saves.add(store, &mut save) {
            Ok(entry) => added.push(entry),
            Err(problem) => {
                return added
                    .iter()
                    .filter(|(_, is_new)| *is_new)
                    .try_for_each(|(id, _)| saves::remove(store, id))
                    .and(Err(problem));
            }
        }
    }
    let in_play = backup.in_play.map(|place| Some(added.get(place?)?.0.clone()));
    Ok(Restored { new_saves: added.iter().filter(|(_, is_new)| *is_new).count(), in_play })
}

fn read(text: &str) -> Result<Backup, Problem> {
    if !text.contains(FORMAT) {
        return Err(Problem::new(
            "invalid-value",
            "",
            "this is not a Plaguetally backup, as it was downloaded",
        ));
    }
    let backup = match read_versioned::<v1::Backup, Backup>(text, "backup", MEGABYTES)? {
        Versioned::First(old) => old.migrate()?,
        Versioned::Current(backup) => backup,
    };
    if backup.saves.len() > MOST_SAVES {
        return Err(Problem::new("limit", "saves", format!("a backup holds at most {MOST_SAVES} saves")));
    }
    for (index, save) in backup.saves.iter().enumerate() {
        save.check()
            .map_err(|problem| Problem::new(problem.code, format!("saves[{index}]"), problem.to_string()))?;
    }
    Ok(backup)
}
