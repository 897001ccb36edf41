//! The page's layout.

use leptos::prelude::*;
use plaguetally_armies::{link, pack::data_date, settings::Screen};
use plaguetally_rules::{Edition, Phase, book::DEATH_GUARD, rules_date};

use crate::{
    browser, controls,
    embed::Embed,
    keeping,
    later::{Part, later},
    results, screens,
    state::{App, Panel},
    units,
    widgets::{Choice, block, button, fold, live, paragraph, segments},
};

pub fn page() -> AnyView {
    let app = App::new(Embed::of_this_frame());
    match app.embed.map(|embed| embed.start(app)) {
        Some(Err(problem)) => {
            return paragraph("boot", format!("Plaguetally cannot show this matchup: {problem}"));
        }
        Some(Ok(())) => {}
        None => keeping::start(app),
    }
    app.packs.need(app.notices, app.matchup.read_untracked().edition, DEATH_GUARD, |_| ());
    view! {
        <header class="top">
            <h1>
                <img src="./icon.svg" alt="" width="26" height="26" />
                "Plaguetally"
            </h1>
            {switches(app)}
            {actions(app)}
        </header>
        <main>{screens::tabs(app)} {units::buttons(app)} {screen(app)}</main>
        {footer(app)}
        {app.notices.view()}
    }
    .into_any()
}

/// An open panel shows the main screen's outcome, whichever screen is chosen.
fn screen(app: App) -> AnyView {
    let chosen = app.watch(|matchup| matchup.screen);
    let shown = Memo::new(move |_| if app.panel.get().is_some() { Screen::Matchup } else { chosen.get() });
    live(move || match shown.get() {
        Screen::Matchup => block("screen", vec![results::outcome(app), results::unmodelled(app), body(app)]),
        other => later(app, Part::Screen(other)),
    })
}

fn body(app: App) -> AnyView {
    let compact = app.embed.is_some_and(|embed| embed.compact);
    let first = live(move || {
        let panel = match app.panel.get() {
            None if compact => {
                return block("card folds", vec![fold("Rules and stratagems", move || controls::panel(app))]);
            }
            None => return controls::panel(app),
            Some(Panel::Unit(who)) => later(app, Part::Unit(who)),
            Some(Panel::Saved) => later(app, Part::Saved),
            Some(Panel::Share) => later(app, Part::Share),
        };
        let close = move || app.panel.get_untracked().into_iter().for_each(|open| app.flip(open));
        block("stack", vec![panel, block("closing", vec![button("primary", "Done", close)])])
    });
    if compact {
        block("stack", vec![first, results::notes(app)])
    } else {
        block("columns", vec![first, results::details(app)])
    }
}

fn actions(app: App) -> AnyView {
    if app.embed.is_some() {
        let address = app.watch(|matchup| format!("{}#{}", browser::site(), link::write(matchup)));
        return view! { <a class="away" href=address target="_blank" rel="noopener">"Open in full"</a> }
            .into_any();
    }
    let opener = |name: &'static str, panel: Panel| {
        view! {
            <button type="button" class="bare" aria-expanded=move || (app.panel.get() == Some(panel)).to_string() on:click=move |_| app.flip(panel)>
                {name}
            </button>
        }
        .into_any()
    };
    block("actions", vec![opener("Saved", Panel::Saved), opener("Share", Panel::Share)])
}

fn switches(app: App) -> AnyView {
    let (edition, phase) = (app.watch(|matchup| matchup.edition), app.watch(|matchup| matchup.phase));
    let editions = [Edition::Eleventh, Edition::Tenth]
        .map(|own| Choice::new(own.to_string(), move || edition.get() == own, move || app.set_edition(own)));
    let phases = [("Fight", Phase::Fight), ("Shooting", Phase::Shooting)].map(|(name, own)| {
        Choice::new(name, move || phase.get() == own, move || app.change(|matchup| matchup.phase = own))
    });
    view! { <div class="switches">{segments("Edition", editions.into())} {segments("Phase", phases.into())}</div> }.into_any()
}

fn footer(app: App) -> AnyView {
    let date = app.watch(|matchup| {
        format!(
            "{} edition rules as of {}. Unit data as of {}.",
            matchup.edition,
            rules_date(matchup.edition),
            data_date(matchup.edition)
        )
    });
    view! {
        <footer>
            <p>"Every chance is calculated, never sampled. " {date}</p>
            <p>
                <a href="https://40kdc.alpacasoft.dev" target="_blank" rel="noopener">"Powered by 40kdc-data"</a>
                ". Data © Alpaca Software and the 40kdc community contributors, "
                <a href="https://creativecommons.org/licenses/by/4.0/" target="_blank" rel="noopener">"CC BY 4.0"</a>
                "; reduced and corrected for this app. Unofficial; not endorsed by Games Workshop."
            </p>
        </footer>
    }
    .into_any()
}
