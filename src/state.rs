//! What the page holds. Everything shown is derived from the matchup.

use std::sync::Arc;

use leptos::prelude::*;
use plaguetally_armies::{
    answer::Figure,
    duel::Duel,
    matchup::{Matchup, Side, Who},
};
use plaguetally_rules::{Edition, Problem};

use crate::{embed::Embed, later::Later, lists::Lists, notices::Notices, packs::Packs};

#[derive(Clone, Copy)]
pub struct App {
    pub matchup: RwSignal<Matchup>,
    pub duel: Memo<Result<Duel, Problem>>,
    /// The last outcome that could be calculated.
    pub shown: Memo<Option<Duel>>,
    /// The headline that another tab last showed, and the matchup that it was for.
    pub figures: RwSignal<Option<(Matchup, Vec<Figure>)>>,
    /// How many fields hold text that cannot be used.
    pub bad_fields: RwSignal<usize>,
    /// Counts the times that a whole unit was replaced, so that fields drop their half-typed text.
    pub replacements: RwSignal<usize>,
    /// What takes the place of the toggles.
    pub panel: RwSignal<Option<Panel>>,
    pub notices: Notices,
    pub packs: Packs,
    pub lists: Lists,
    pub later: Later,
    /// The matchup with each unit as its datasheet has it, once that is loaded. Edits are marked against it.
    pub baseline: Memo<Matchup>,
    /// Set inside another site's frame, where nothing is stored.
    pub embed: Option<Embed>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Panel {
    Unit(Who),
    Saved,
    Share,
}

impl App {
    pub fn new(embed: Option<Embed>) -> Self {
        let matchup = RwSignal::new(Matchup::default());
        let duel = Memo::new(move |_| matchup.with(Duel::new));
        let packs = Packs::new();
        let baseline = Memo::new(move |_| {
            let mut baseline = matchup.get();
            for side in [&mut baseline.yours, &mut baseline.theirs] {
                if let Some(built) = side.pick.as_ref().and_then(|pick| packs.build(pick)) {
                    side.renew(built);
                }
            }
            baseline
        });
        let shown =
            Memo::new(move |last: Option<&Option<Duel>>| duel.get().ok().or_else(|| last.cloned().flatten()));
        Self {
            matchup,
            duel,
            shown,
            figures: RwSignal::new(None),
            bad_fields: RwSignal::new(0),
            replacements: RwSignal::new(0),
            panel: RwSignal::new(None),
            notices: Notices::new(),
            packs,
            lists: Lists::new(embed.is_none()),
            later: Later::new(),
            baseline,
            embed,
        }
    }

    /// Something read from the matchup, which notifies only when it changes.
    pub fn watch<T: PartialEq + Send + Sync + 'static>(
        self,
        read: impl Fn(&Matchup) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |_| read(&self.matchup.read()))
    }

    pub fn change(self, change: impl FnOnce(&mut Matchup)) {
        let mut changed = self.matchup.get_untracked();
        change(&mut changed);
        // Only the editor changes numbers, and only it marks a unit as edited.
        if let Some(Panel::Unit(who)) = self.panel.get_untracked() {
            let (before, side) = (self.matchup.read_untracked(), changed.side_mut(who));
            if let Some(pick) = side
                .pick
                .as_ref()
                .filter(|_| side.pick == before.side(who).pick && side.differs_from(before.side(who)))
            {
                side.edited =
                    untrack(|| self.packs.build(pick)).is_none_or(|built| side.differs_from(&built));
            }
        }
        self.notices.withdraw_undo(&changed);
        self.matchup.set(changed);
    }

    /// A change that swaps units, or their lines or weapons. Numbers that the player typed can be brought back.
    pub fn replace(self, change: impl FnOnce(&mut Matchup)) {
        let before = self.matchup.get_untracked();
        self.change(change);
        *self.replacements.write() += 1;
        let is_typed = |side: &Side| side.edited || side.pick.is_none();
        for who in Who::BOTH {
            if is_typed(before.side(who)) && !is_typed(self.matchup.read_untracked().side(who)) {
                let text = who.pick(
                    "Your unit's edited numbers were replaced.",
                    "Their unit's edited numbers were replaced.",
                );
                self.offer_unit_back(text, who, before.side(who).clone());
            }
        }
    }

    /// The offer stands until that side's numbers change again.
    pub fn offer_unit_back(self, text: &'static str, who: Who, before: Side) {
        let after = self.matchup.read_untracked().side(who).clone();
        let undo = move || {
            self.matchup.write().side_mut(who).clone_from(&before);
            *self.replacements.write() += 1;
        };
        self.notices.offer_undo(
            text,
            Arc::new(move |matchup| !matchup.side(who).differs_from(&after)),
            Arc::new(undo),
        );
    }

    /// Unedited units take the new edition's numbers as their packs arrive.
    pub fn set_edition(self, edition: Edition) {
        self.matchup.write().set_edition(edition);
        *self.replacements.write() += 1;
        for who in Who::BOTH {
            let next =
                move || self.matchup.with_untracked(|matchup| matchup.side(who).next_pick(matchup.edition));
            let Some(pick) = next() else { continue };
            self.packs.need(self.notices, edition, &pick.faction.clone(), move |pack| {
                // The player may have moved on while it loaded. A unit that the edition lacks stays, with a note.
                if let Some(Ok(side)) = (next().as_ref() == Some(&pick)).then(|| pick.build(pack)) {
                    self.replace(|matchup| matchup.side_mut(who).renew(side));
                }
            });
        }
    }

    /// Opens a panel, or closes it if it is open. The page scrolls up to where panels appear.
    pub fn flip(self, panel: Panel) {
        self.panel.update(|open| *open = (*open != Some(panel)).then_some(panel));
        window().scroll_to_with_x_and_y(0.0, 0.0);
    }

    /// Why the outcome shown is not that of what is typed.
    pub fn staleness(self) -> Option<String> {
        let problem = self.duel.read().as_ref().err().map(|problem| problem.message.clone());
        let is_due =
            |who| self.matchup.with(|matchup| matchup.side(who).next_pick(matchup.edition).is_some());
        let loading = (self.packs.is_loading() && Who::BOTH.into_iter().any(is_due))
            .then(|| "unit data is loading".to_owned());
        problem.or(loading).or_else(|| (self.bad_fields.get() > 0).then(|| "a field needs fixing".to_owned()))
    }
}
