//! Choosing and editing the two units.

mod editor;
pub mod form;
mod makeup;
pub mod picker;

use leptos::prelude::*;
use plaguetally_armies::matchup::Who;

use crate::{
    state::{App, Panel},
    widgets::{block, button, card, live, paragraph},
};

pub fn buttons(app: App) -> AnyView {
    let opener = |who: Who| {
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
    block("units", Who::BOTH.map(opener).into())
}

pub fn panel(app: App, who: Who) -> AnyView {
    let top = card(who.pick("Change your unit", "Change their unit"), vec![picker::picker(app, Some(who))]);
    block("stack", vec![casualties(app, who), top, makeup::makeup(app, who), editor::editor(app, who)])
}

fn casualties(app: App, who: Who) -> AnyView {
    let strength = app.watch(move |matchup| {
        let unit = &matchup.side(who).unit;
        (unit.model_count(), unit.starting_strength.unwrap_or_else(|| unit.model_count()))
    });
    let text = live(move || {
        paragraph("verdict", format!("{} of {} models left", strength.get().0, strength.get().1))
    });
    let remove = button("quiet", "Remove a casualty", move || {
        let before = app.matchup.read_untracked().side(who).clone();
        if before.unit.model_count() > 1 {
            app.replace(|matchup| matchup.side_mut(who).lose_model());
            app.offer_unit_back("A casualty was removed.", who, before);
        }
    });
    block("card", vec![block("spaced", vec![text, remove])])
}
