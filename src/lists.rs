//! The two army lists in play.

use std::sync::Arc;

use leptos::prelude::*;
use plaguetally_armies::{
    army::Army,
    matchup::Who,
    saves::{self, Kept, Save, fielded},
    settings::Settings,
};

use crate::{
    browser::{self, LocalStore},
    state::App,
};

#[derive(Clone, Copy)]
pub struct Lists {
    armies: RwSignal<[Option<Arc<Army>>; 2]>,
    /// An import in progress outlasts a change of tab: each side's text, the side under review, and its corrections.
    pub typed: [RwSignal<String>; 2],
    pub reviews: RwSignal<Option<Who>>,
    pub fixes: RwSignal<Settings>,
    /// An embed stores nothing.
    stores: bool,
}

impl Lists {
    pub fn new(stores: bool) -> Self {
        let stored = |who| stores.then(|| fielded::read(&LocalStore, who)).flatten().map(Arc::new);
        Self {
            armies: RwSignal::new(Who::BOTH.map(stored)),
            typed: Who::BOTH.map(|_| RwSignal::default()),
            reviews: RwSignal::default(),
            fixes: RwSignal::default(),
            stores,
        }
    }

    pub fn get(self, who: Who) -> Option<Arc<Army>> {
        self.armies.read()[who.index()].clone()
    }

    /// Starts to review what was last uploaded.
    pub fn review(self, who: Who) {
        self.fixes.set(Settings::default());
        self.reviews.set(Some(who));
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
            app.replace(|matchup| {
                matchup.side_mut(who).unit.detachments.clear();
                matchup.field(who, first.clone());
            });
        }
        self.armies.write()[who.index()] = Some(Arc::new(army));
    }
}
