//! What the page holds. Everything shown is derived from the matchup.

use leptos::prelude::*;
use plaguetally_armies::{
    duel::Duel,
    matchup::{Matchup, Who},
};
use plaguetally_rules::Problem;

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
    /// The side whose unit is being chosen or edited.
    pub editing: RwSignal<Option<Who>>,
}

impl App {
    pub fn new(matchup: Matchup) -> Self {
        let matchup = RwSignal::new(matchup);
        let duel = Memo::new(move |_| matchup.with(Duel::new));
        let shown =
            Memo::new(move |last: Option<&Option<Duel>>| duel.get().ok().or_else(|| last.cloned().flatten()));
        Self {
            matchup,
            duel,
            shown,
            bad_fields: RwSignal::new(0),
            replacements: RwSignal::new(0),
            editing: RwSignal::new(None),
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

    /// Why the outcome shown is not that of what is typed.
    pub fn staleness(self) -> Option<String> {
        let problem = self.duel.read().as_ref().err().map(|problem| problem.message.clone());
        problem.or_else(|| (self.bad_fields.get() > 0).then(|| "a field needs fixing".to_owned()))
    }
}
