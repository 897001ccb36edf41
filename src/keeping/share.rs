//! The matchup as a link, a line for chat, a picture, or a snippet for another site.

use leptos::prelude::*;
use plaguetally_armies::{link, matchup::Who, summary};
use plaguetally_rules::write_json;
use serde::Serialize;

use crate::{
    browser,
    results::chart::Chart,
    state::App,
    widgets::{block, button, card, live, nothing, paragraph, readout},
};

pub fn share(app: App) -> AnyView {
    let fragment = app.watch(link::write);
    let address = Memo::new(move |_| format!("{}#{}", browser::site(), fragment.get()));
    let line = Memo::new(move |_| {
        let (matchup, figures) = (app.matchup.read(), app.figures.read());
        let figures =
            figures.as_ref().filter(|(asked, _)| *asked == *matchup).map_or(&[][..], |(_, figures)| figures);
        app.duel.read().as_ref().map(|duel| summary::one_line(&matchup, duel, figures)).unwrap_or_default()
    });
    let embedding = RwSignal::new(false);
    let actions = vec![
        button("primary", "Share link", move || {
            tell(app, browser::share(&line.get_untracked(), &address.get_untracked()))
        }),
        button("quiet", "Copy summary", move || tell(app, browser::copy(&line.get_untracked()))),
        button("quiet", "Chart as image", move || tell(app, browser::share_picture(&picture(app)))),
        button("quiet", "Embed", move || embedding.update(|open| *open = !*open)),
    ];
    let cards = vec![
        card(
            "Share this matchup",
            vec![block("row", actions), readout("Summary", line), readout("Link", address)],
        ),
        live(move || if embedding.get() { snippets(app, fragment) } else { nothing() }),
    ];
    block("stack", cards)
}

fn tell(app: App, promise: js_sys::Promise) {
    browser::when_done(promise, move |result| match result {
        Ok(news) if news.is_empty() => {}
        Ok(news) => app.notices.confirm(news),
        Err(why) => app.notices.warn(why),
    });
}

/// Only the site's address and the packed link go into the HTML, so no user's text does.
fn snippets(app: App, fragment: Memo<String>) -> AnyView {
    let site = || browser::site().replace('&', "&amp;");
    let script = Memo::new(move |_| {
        format!(
            "<script src=\"{}embed.js\"></script>\n<plague-tally scenario=\"{}\"></plague-tally>",
            site(),
            fragment.get()
        )
    });
    let frame = Memo::new(move |_| {
        let size = "width=\"100%\" height=\"720\" frameborder=\"0\" loading=\"lazy\"";
        format!("<iframe src=\"{}?embed#{}\" title=\"Plaguetally\" {size}></iframe>", site(), fragment.get())
    });
    let copier = |label: &'static str, text: Memo<String>| {
        button("quiet", label, move || tell(app, browser::copy(&text.get_untracked())))
    };
    let parts = vec![
        paragraph("muted", "The script sizes itself to fit. The frame is for forums that forbid scripts."),
        readout("Script snippet", script),
        readout("Frame snippet", frame),
        block("row", vec![copier("Copy script", script), copier("Copy frame", frame)]),
    ];
    card("On your own site", parts)
}

/// What `public/picture.js` draws.
#[derive(Serialize)]
struct Picture {
    title: String,
    setting: String,
    charts: Vec<Drawing>,
}

#[derive(Serialize)]
struct Drawing {
    title: String,
    noun: String,
    ceiling: usize,
    label_step: usize,
    bars: Vec<(f64, String, bool)>,
}

fn picture(app: App) -> String {
    let (matchup, Ok(duel)) = (app.matchup.get_untracked(), app.duel.get_untracked()) else {
        return String::new();
    };
    let charts = Who::BOTH.map(|who| {
        let strike = duel.strike(who);
        let chart = Chart::of(strike, false, false);
        Drawing {
            title: format!("{}: {}", strike.title(), strike.sentence()),
            noun: chart.noun.clone(),
            ceiling: chart.ceiling(),
            label_step: chart.label_step(),
            bars: chart
                .bars
                .iter()
                .map(|bar| (bar.chance.value(), bar.chance.to_string(), bar.likely))
                .collect(),
        }
    });
    let picture =
        Picture { title: matchup.title(), setting: summary::setting(&matchup, &duel), charts: charts.into() };
    write_json(&picture)
}
