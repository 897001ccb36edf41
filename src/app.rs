//! The page's layout.

use leptos::prelude::*;
use plaguetally_armies::matchup::Matchup;
use plaguetally_rules::{Edition, Phase, rules_date};

use crate::{
    controls, results,
    state::App,
    units,
    widgets::{Choice, live, segments},
};

pub fn page() -> impl IntoView {
    let app = App::new(Matchup::default());
    view! {
        <header class="top">
            <h1>
                <img src="./icon.svg" alt="" width="26" height="26" />
                "Plaguetally"
            </h1>
            {switches(app)}
        </header>
        <main>
            {units::buttons(app)} {results::outcome(app)}
            <div class="columns">
                <div class="column">
                    {live(move || match app.editing.get() {
                        Some(who) => units::panel(app, who),
                        None => controls::panel(app),
                    })}
                </div>
                <div class="column">{results::details(app)}</div>
            </div>
        </main>
        {footer(app)}
    }
}

fn switches(app: App) -> AnyView {
    let (edition, phase) = (app.watch(|matchup| matchup.edition), app.watch(|matchup| matchup.phase));
    let editions = [Edition::Eleventh, Edition::Tenth].map(|own| {
        Choice::new(
            own.to_string(),
            move || edition.get() == own,
            move || app.replace(|matchup| matchup.set_edition(own)),
        )
    });
    let phases = [("Fight", Phase::Fight), ("Shooting", Phase::Shooting)].map(|(name, own)| {
        Choice::new(name, move || phase.get() == own, move || app.change(|matchup| matchup.phase = own))
    });
    view! { <div class="switches">{segments("Edition", editions.into())} {segments("Phase", phases.into())}</div> }.into_any()
}

fn footer(app: App) -> AnyView {
    let date = app
        .watch(|matchup| format!("{} edition rules as of {}.", matchup.edition, rules_date(matchup.edition)));
    view! {
        <footer>
            <p>"Every chance is calculated, never sampled. " {date}</p>
            <p>"Unofficial; not endorsed by Games Workshop."</p>
        </footer>
    }
    .into_any()
}
