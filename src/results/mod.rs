//! The outcome, and the ways to look into it.

pub mod chart;
pub mod dice;
mod outcome;
pub mod steps;

use leptos::prelude::*;
pub use outcome::outcome;
use plaguetally_armies::{
    duel::{Duel, Strike},
    matchup::Who,
    summary,
};

use self::chart::Chart;
use crate::{
    later::{Part, later},
    state::App,
    widgets::{Choice, block, card, fold, heading, list, live, nothing, paragraph, segments},
};

pub fn details(app: App) -> AnyView {
    let folds = vec![fold("Step by step", move || later(app, Part::Steps))];
    block("stack", vec![notes(app), charts(app), block("card folds", folds), dice::roller(app)])
}

/// Draws something for both directions of the outcome on show.
fn each_way(app: App, draw: impl Fn(&Strike) -> AnyView + Send + Sync + 'static) -> AnyView {
    live(move || {
        let Some(duel) = &*app.shown.read() else { return nothing() };
        let way = |who: Who| {
            let strike = duel.strike(who);
            let body = strike
                .why_silent()
                .map_or_else(|| draw(strike), |why| paragraph("muted", format!("Nothing: {why}.")));
            block(who.pick("way you", "way they"), vec![heading(strike.title()), body])
        };
        block("ways", Who::BOTH.map(way).into())
    })
}

pub fn notes(app: App) -> AnyView {
    let notes = Memo::new(move |_| {
        let mut notes = app.shown.read().as_ref().map(Duel::warnings).unwrap_or_default();
        notes.extend(app.matchup.read().data_notes());
        notes
    });
    let switched_on = app.watch(summary::switched_on);
    live(move || {
        let notes: Vec<String> = switched_on.get().into_iter().chain(notes.get()).collect();
        if notes.is_empty() { nothing() } else { block("notes", vec![card("Notes", vec![list(notes)])]) }
    })
}

/// Abilities that the result leaves out, right beside it.
pub fn unmodelled(app: App) -> AnyView {
    let names = app.watch(|matchup| {
        [&matchup.yours.unit.unmodelled[..], &matchup.theirs.unit.unmodelled].concat().join(", ")
    });
    live(move || {
        if names.read().is_empty() {
            nothing()
        } else {
            paragraph("unmodelled", format!("Not modelled: {}", names.get()))
        }
    })
}

fn charts(app: App) -> AnyView {
    let (at_least, by_wounds) = (RwSignal::new(false), RwSignal::new(false));
    let switches = vec![
        segments("Chart", Choice::of(at_least, &[("Exactly", false), ("At least", true)])),
        segments("Counted in", Choice::of(by_wounds, &[("Models", false), ("Wounds", true)])),
    ];
    let chart = move |strike: &Strike| Chart::of(strike, by_wounds.get(), at_least.get());
    let tables = fold("Chances as a table", move || each_way(app, move |strike| chart(strike).table()));
    let caption = paragraph(
        "muted",
        "Each unit attacks as it stands now. Solid bars are the likely range: at least 8 results in 10.",
    );
    card(
        "Chances",
        vec![block("switches", switches), each_way(app, move |strike| chart(strike).view()), caption, tables],
    )
}
