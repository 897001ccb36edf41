//! Unit packs, fetched when they are first needed.

use std::sync::Arc;

use leptos::prelude::*;
use plaguetally_armies::{
    matchup::Side,
    pack::{self, Pack},
    pick::Pick,
};
use plaguetally_rules::Edition;

use crate::{browser, notices::Notices};

#[derive(Clone, Copy)]
pub struct Packs {
    loaded: RwSignal<Vec<Arc<Pack>>>,
    loading: RwSignal<usize>,
}

impl Packs {
    pub fn new() -> Self {
        Self { loaded: RwSignal::new(Vec::new()), loading: RwSignal::new(0) }
    }

    pub fn is_loading(self) -> bool {
        self.loading.get() > 0
    }

    pub fn get(self, edition: Edition, faction: &str) -> Option<Arc<Pack>> {
        self.loaded.read().iter().find(|pack| pack.edition == edition && pack.faction == faction).cloned()
    }

    /// `None` until its pack is loaded.
    pub fn build(self, pick: &Pick) -> Option<Side> {
        pick.build(&*self.get(pick.edition, &pick.faction)?).ok()
    }

    /// Calls `then` at once if the pack is here. A failure becomes a notice.
    pub fn need(self, notices: Notices, edition: Edition, faction: &str, then: impl FnOnce(&Pack) + 'static) {
        self.need_boxed(notices, edition, faction, Box::new(then));
    }

    fn need_boxed(self, notices: Notices, edition: Edition, faction: &str, then: Box<dyn FnOnce(&Pack)>) {
        if let Some(pack) = untrack(|| self.get(edition, faction)) {
            return then(&pack);
        }
        *self.loading.write() += 1;
        browser::when_done(browser::fetch_text(&pack::path(edition, faction)), move |json| {
            match json.and_then(|json| Pack::read(&json).map_err(|problem| problem.to_string())).map(Arc::new)
            {
                Ok(pack) => {
                    self.loaded.write().push(pack.clone());
                    then(&pack);
                }
                Err(why) => notices.warn(format!("Unit data could not be loaded: {why}.")),
            }
            *self.loading.write() -= 1;
        });
    }
}
