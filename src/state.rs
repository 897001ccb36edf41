//! What the page holds. Everything shown is derived from the matchup.

use leptos::prelude::*;
use plaguetally_armies::{
    duel::Duel,
    matchup::{Matchup, Who},
    preview::Previews,
};
use plaguetally_rules::{Edition, Problem};

use crate::{embed::Embed, later::Later, lists::Lists, notices::Notices, packs::Packs};

#[derive(Clone, Copy)]
pub struct App {
    pub matchup: RwSignal<Matchup>,
    pub duel: Memo<Result<Duel, Problem>>,
    pub previews: Memo<Option<Previews>>,
    /// The last outcome that could be calculated.
    pub shown: Memo<Option<Duel>>,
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
        let previews = Memo::new_with_compare(
            move |_| duel.get().ok().map(|duel| Previews::new(matchup.get(), duel)),
            |_, _| true,
        );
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
            previews,
            shown,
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
        self.matchup.set(changed);
    }

    /// A change that swaps units, or their lines or weapons.
    pub fn replace(self, change: impl FnOnce(&mut Matchup)) {
        self.change(change);
        *self.replacements.write() += 1;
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
