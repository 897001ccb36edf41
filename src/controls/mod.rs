//! Everything that a player switches or sets, apart from the units themselves.

mod modifiers;
mod rules;
mod situation;
mod toggle;

use leptos::prelude::*;

use crate::{
    state::App,
    widgets::{block, fold},
};

pub fn panel(app: App) -> AnyView {
    let folds = vec![
        fold("Situation", move || situation::panel(app)),
        fold("Other modifiers", move || modifiers::panel(app)),
    ];
    block("stack", vec![rules::panel(app), block("card folds", folds)])
}
