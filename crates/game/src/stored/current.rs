//! The game in progress. Every browser tab shares it: a tab takes in what is stored before it makes an edit, so
//! the edit lands on the newest game, and nobody's work is written over.

use plaguetally_format::Problem;

use super::{
    Store,
    saves::{self, Kept, Save},
    v1, write_versioned,
};
use crate::{Game, History};

const KEY: &str = "plaguetally.game.";
const SLOTS: usize = 100;

/// One tab's tie to the stored game.
#[derive(Clone, Debug, Default)]
pub struct Current {
    /// The stored text that this tab last wrote or took in.
    seen: Option<String>,
    /// The tab shows a link, which displaces nothing until it is changed.
    pub is_borrowed: bool,
}

/// The game lives in the first slot that does not hold unreadable text.
struct Slot {
    key: String,
    stored: Option<(String, Game)>,
    follows_damage: bool,
}

impl Current {
    /// The stored game, if there is one, and whether one could not be read.
    pub fn open(&mut self, store: &dyn Store) -> Result<(Option<Game>, bool), Problem> {
        match slot(store, None)? {
            Slot { stored: Some((text, game)), .. } => {
                self.seen = Some(text);
                Ok((Some(game), false))
            }
            Slot { follows_damage: true, .. } => Ok((None, true)),
            _ => v1::current(store),
        }
    }

    /// Takes in another tab's work as a step of this one's.
    pub fn catch_up(&mut self, store: &dyn Store, history: &mut History) {
        if self.is_borrowed || self.is_up_to_date(store) {
            return;
        }
        if let Ok(Slot { stored: Some((text, game)), .. }) = slot(store, None) {
            self.seen = Some(text);
            history.step_to(game);
        }
    }

    /// The first change to a link's game saves the one that it displaces.
    pub fn keep(&mut self, store: &dyn Store, game: &Game) -> Result<(), Problem> {
        if let Some(old) = if self.is_borrowed { Self::default().open(store)?.0 } else { None }.filter(|old| old != game) {
            saves::add(store, Save::new(&format!("Before a link: {}", old.title()), Kept::Matchup(old.into())))?;
        }
        game.check()?;
        let text = write_versioned(&Save::new("", Kept::Matchup(game.clone().into())));
        store.set(&slot(store, self.seen.as_deref())?.key, &text)?;
        *self = Self { seen: Some(text), is_borrowed: false };
        Ok(())
    }

    fn is_up_to_date(&self, store: &dyn Store) -> bool {
        self.seen.is_some() && slot(store, self.seen.as_deref()).is_ok_and(|slot| slot.stored.is_none())
    }
}

/// Text that is `known` is not read again, and gives no game.
fn slot(store: &dyn Store, known: Option<&str>) -> Result<Slot, Problem> {
    for number in 1..SLOTS {
        let (key, follows_damage) = (format!("{KEY}{number}"), number > 1);
        let Some(text) = store.get(&key)?.filter(|text| Some(text.as_str()) != known) else {
            return Ok(Slot { key, stored: None, follows_damage });
        };
        if let Ok(Save { holds: Kept::Matchup(game), .. }) = Save::read(&text) {
            return Ok(Slot { key, stored: Some((text, *game)), follows_damage });
        }
    }
    Err(Problem::new("storage", "", "this browser's storage is damaged"))
}
