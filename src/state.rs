//! What the page holds. Everything shown is derived from the matchup.

use leptos::prelude::*;
use plaguetally_armies::{
    duel::Duel,
    matchup::{Matchup, Who},
};
use plaguetally_rules::Problem;

use crate::{embed::Embed, notices::Notices};

#[derive(Clone, Copy)]
pub struct App {
    pub matchup: RwSignal<Matchup>,
    pub duel: Memo<Result<Duel, Problem>>,
    /// The last outcome that could be calculated.
    pub shown: Memo<Option<Duel>>,
    /// How many fields hold text that cannot be used.
    pub bad_fields: RwSignal<usize>,
    /// Counts the times that a whole unit was replaced, so that fields drop their half-typed text.
    pub replacements: RwSignal<usize>,
    /// What takes the place of the toggles.
    pub panel: RwSignal<Option<Panel>>,
    pub notices: Notices,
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
        let shown =
            Memo::new(move |last: Option<&Option<Duel>>| duel.get().ok().or_else(|| last.cloned().flatten()));
        Self {
            matchup,
            duel,
            shown,
            bad_fields: RwSignal::new(0),
            replacements: RwSignal::new(0),
            panel: RwSignal::new(None),
            notices: Notices::new(),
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
        change(&mut self.matchup.write());
    }

    /// A change that swaps units, or their lines or weapons.
    pub fn replace(self, change: impl FnOnce(&mut Matchup)) {
        self.change(change);
        *self.replacements.write() += 1;
    }

    /// Opens a panel, or closes it if it is open. The page scrolls up to where panels appear.
    pub fn flip(self, panel: Panel) {
        self.panel.update(|open| *open = (*open != Some(panel)).then_some(panel));
        window().scroll_to_with_x_and_y(0.0, 0.0);
    }

    /// Why the outcome shown is not that of what is typed.
    pub fn staleness(self) -> Option<String> {
        let problem = self.duel.read().as_ref().err().map(|problem| problem.message.clone());
        problem.or_else(|| (self.bad_fields.get() > 0).then(|| "a field needs fixing".to_owned()))
    }
}
