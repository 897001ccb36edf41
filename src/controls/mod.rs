//! Everything that a player switches or sets, apart from the units themselves.

pub mod army;
mod modifiers;
mod rules;
mod situation;
mod toggle;
mod weapons;

use leptos::prelude::*;
use plaguetally_armies::matchup::Who;

use crate::{
    state::App,
    widgets::{block, fold, live},
};

pub fn panel(app: App) -> AnyView {
    // The Death Guard player's rules lead, whichever side that is.
    let lead = app.watch(|matchup| {
        if matchup.yours.is_foreign() && matchup.theirs.is_death_guard() { Who::They } else { Who::You }
    });
    live(move || {
        let (lead, other) = (lead.get(), lead.get().other());
        let folds = vec![
            fold(other.pick("Your rules", "Their rules"), move || rules::panel(app, other, false)),
            fold("Weapons", move || weapons::panel(app)),
            fold("Situation", move || situation::panel(app)),
            fold("Other modifiers", move || modifiers::panel(app)),
        ];
        block(
            "stack",
            vec![block("card rules", vec![rules::panel(app, lead, true)]), block("card folds", folds)],
        )
    })
}
