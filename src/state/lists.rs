//! The two army lists in play. The game knows them by the ids of their saves.

use leptos::{ev, prelude::*};
use plaguetally_format::Who;
use plaguetally_game::{
    Edit,
    stored::saves::{self, Save},
};
use plaguetally_units::list::List;

use super::GameState;
use crate::{
    browser::{self, Storage},
    widgets::Notices,
};

#[derive(Clone, Copy)]
pub struct Lists {
    in_play: [Memo<Option<(String, List)>>; 2],
    /// Notified whenever a save may have changed.
    pub saves: Trigger,
    game: GameState,
    notices: Notices,
}

impl Lists {
    pub fn new(game: GameState, notices: Notices) -> Self {
        let saves = Trigger::new();
        window_event_listener(ev::storage, move |_| saves.notify());
        let in_play = Who::BOTH.map(|who| {
            let id = game.watch(move |matchup| matchup.game.army(who).list.clone());
            Memo::new(move |_| {
                saves.track();
                id.get().and_then(|id| game.list(&id).map(|list| (id, list)))
            })
        });
        Self { in_play, saves, game, notices }
    }

    pub fn get(self, who: Who) -> Option<List> {
        self.in_play[who.index()].get().map(|(_, list)| list)
    }

    pub fn id(self, who: Who) -> Option<String> {
        self.in_play[who.index()].read().as_ref().map(|(id, _)| id.clone())
    }

    /// Saves a new list, and puts it in play even if that fails.
    pub fn add(self, who: Who, list: List) {
        let id = match saves::add(&Storage::Device, Save::of_list(list.clone())) {
            Ok((id, _)) => id,
            Err(problem) => {
                self.notices.warn(format!("The list is in play, but not saved: {problem}."));
                self.game.hold(list.clone())
            }
        };
        browser::ask_to_persist();
        self.field(who, id, &list);
    }

    /// Its first unit comes to the Calculator. Your list sets the edition, and so does theirs if you have none.
    pub fn field(self, who: Who, id: String, list: &List) {
        let sets_edition = who == Who::You || untrack(|| self.id(Who::You)).is_none();
        let edition = sets_edition.then_some(Edit::Edition(list.edition));
        self.game.edit(Edit::Several(edition.into_iter().chain([Edit::field_list(who, id, list)]).collect()));
        if sets_edition {
            self.game.follow_edition();
        }
        self.saves.notify();
    }

    /// Changes a side's list. A list is no part of the game, so `news` comes with an Undo of its own.
    pub fn change(self, who: Who, news: Option<String>, change: impl FnOnce(&mut List)) {
        let Some((id, before)) = self.in_play[who.index()].get_untracked() else { return };
        let mut list = before.clone();
        change(&mut list);
        // A link's list is saved first.
        self.game.store();
        if let Some(news) = self.put(&id, list).then_some(news).flatten() {
            self.notices.offer(news, "Undo", move || _ = self.put(&id, before.clone()));
        }
    }

    fn put(self, id: &str, list: List) -> bool {
        let put = saves::put(&Storage::Device, id, &Save::of_list(list));
        self.saves.notify();
        put.map_err(|problem| self.notices.warn(format!("The list is as it was: {}.", problem.message)))
            .is_ok()
    }
}
