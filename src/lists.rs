//! The two army lists in play.

use std::sync::Arc;

use leptos::prelude::*;
use plaguetally_armies::{
    army::Army,
    matchup::Who,
    saves::{self, Kept, Save, fielded},
};

use crate::{
    browser::{self, LocalStore},
    state::App,
};

#[derive(Clone, Copy)]
pub struct Lists {
    armies: RwSignal<[Option<Arc<Army>>; 2]>,
    /// An embed stores nothing.
    stores: bool,
}

impl Lists {
    pub fn new(stores: bool) -> Self {
        let stored = |who| stores.then(|| fielded::read(&LocalStore, who)).flatten().map(Arc::new);
        Self { armies: RwSignal::new(Who::BOTH.map(stored)), stores }
    }

    pub fn get(self, who: Who) -> Option<Arc<Army>> {
        self.armies.read()[who.index()].clone()
    }

    /// Saves a new list, and fields it even if that fails.
    pub fn add(self, app: App, who: Who, mut army: Army) {
        if self.stores {
            match saves::add(&LocalStore, Save::new(&army.name, Kept::List(army.clone().into()))) {
                Ok(name) => army.name = name,
                Err(problem) => app.notices.warn(format!("The list is loaded, but not saved: {problem}.")),
            }
            browser::ask_to_persist();
        }
        self.field(app, who, army);
    }

    /// Its first unit comes to the main screen, and brings the army's detachments with it.
    pub fn field(self, app: App, who: Who, army: Army) {
        if self.stores {
            // Failing this, the list is only not in play after a reload.
            _ = fielded::write(&LocalStore, who, &army.name);
        }
        if who == Who::You || untrack(|| self.get(Who::You)).is_none() {
            app.set_edition(army.edition);
        }
        if let Some(first) = army.units.first() {
            app.replace(|matchup| matchup.field(who, first.clone()));
        }
        self.armies.write()[who.index()] = Some(Arc::new(army));
    }
}
