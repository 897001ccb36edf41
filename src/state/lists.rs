//! The two army lists in play. The game knows them by the ids of their saves.

use leptos::prelude::*;
use plaguetally_format::Who;
use plaguetally_game::{
    Edit,
    stored::saves::{self, Kept, Save},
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
    game: GameState,
    notices: Notices,
}

impl Lists {
    pub fn new(game: GameState, notices: Notices) -> Self {
        let in_play = Who::BOTH.map(|who| {
            let id = game.watch(move |matchup| matchup.game.army(who).list.clone());
            Memo::new(move |_| {
                game.saves.track();
                id.get().and_then(|id| game.list(&id).map(|list| (id, list)))
            })
        });
        Self { in_play, game, notices }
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
        self.set_aside_typed_unit(who);
        let sets_edition = who == Who::You || untrack(|| self.id(Who::You)).is_none();
        let edition = sets_edition.then_some(Edit::Edition(list.edition));
        self.game.edit(Edit::Several(edition.into_iter().chain([Edit::field_list(who, id, list)]).collect()));
        if sets_edition {
            self.game.follow_edition();
        }
        self.game.saves.notify();
    }

    /// A list's first unit comes unasked, so it must not cost the player numbers that they typed.
    fn set_aside_typed_unit(self, who: Who) {
        let member = self.game.peek(|matchup| matchup.unit_to_save(who));
        let is_listed = self.game.peek(|matchup| matchup.game.chosen(who).entry.is_some());
        if member.makeup.edited || (member.makeup.pick.is_none() && !is_listed) {
            let added =
                saves::add(&Storage::Device, Save::new(&member.makeup.title(), Kept::Unit(member.into())));
            added
                .into_iter()
                .for_each(|(_, name)| self.notices.confirm(format!("“{name}” is kept under Saved.")));
        }
    }

    pub fn change(self, who: Who, change: impl FnOnce(&mut List)) {
        let Some((id, mut list)) = self.in_play[who.index()].get_untracked() else { return };
        change(&mut list);
        self.game.change_save(&id, &Save::of_list(list));
    }
}
