//! Choosing and editing the two units.

mod editor;
pub mod form;
mod makeup;
pub mod picker;

use leptos::prelude::*;
use plaguetally_armies::matchup::Who;

use crate::{
    state::{App, Panel},
    widgets::{block, card},
};

pub fn buttons(app: App) -> AnyView {
    let button = |who: Who| {
        let title = app.watch(move |matchup| matchup.side(who).title());
        let edited = app.watch(move |matchup| matchup.side(who).edited);
        let is_open = move || app.panel.get() == Some(Panel::Unit(who));
        view! {
            <button
                type="button"
                class=who.pick("unit you", "unit they")
                aria-expanded=move || is_open().to_string()
                on:click=move |_| app.flip(Panel::Unit(who))
            >
                <span class="whose">{move || format!("{}{}", who.pick("Your unit", "Their unit"), if edited.get() { " (edited)" } else { "" })}</span>
                " "
                <span class="title">{title}</span>
            </button>
        }
        .into_any()
    };
    block("units", Who::BOTH.map(button).into())
}

pub fn panel(app: App, who: Who) -> AnyView {
    let top = card(who.pick("Change your unit", "Change their unit"), vec![picker::picker(app, Some(who))]);
    block("stack", vec![top, makeup::makeup(app, who), editor::editor(app, who)])
}
