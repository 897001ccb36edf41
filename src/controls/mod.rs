//! Everything that a player switches or sets, apart from the units themselves.

pub mod army;
pub mod modifiers;
mod rules;
pub mod situation;
mod toggle;
pub mod weapons;

use leptos::prelude::*;
use plaguetally_armies::{matchup::Who, summary};

use crate::{
    later::{Part, later},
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
            fold("Weapons", move || later(app, Part::Weapons)),
            fold("Situation", move || later(app, Part::Situation)),
            modifiers(app),
        ];
        block(
            "stack",
            vec![block("card rules", vec![rules::panel(app, lead, true)]), block("card folds", folds)],
        )
    })
}

fn modifiers(app: App) -> AnyView {
    let is_in_use = app.watch(|matchup| !summary::modified(matchup).is_empty());
    view! { <div class:in-use=is_in_use>{fold("Other modifiers", move || later(app, Part::Modifiers))}</div> }
        .into_any()
}
