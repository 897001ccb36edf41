//! The stock units.

use leptos::prelude::*;
use plaguetally_armies::{matchup::Who, stock};

use crate::{
    state::App,
    widgets::{block, button, live},
};

pub fn picker(app: App, who: Who) -> AnyView {
    let edition = app.watch(|matchup| matchup.edition);
    live(move || {
        let buttons = stock::units(edition.get()).into_iter().map(|unit| {
            button("chip", unit.name.clone().unwrap_or_default(), move || {
                app.replace(|matchup| matchup.side_mut(who).field(unit.clone().into()))
            })
        });
        block("row", buttons.collect())
    })
}
