//! The page inside another site's frame. It touches no storage, and tells its host each result.

use leptos::prelude::*;
use plaguetally_armies::{duel::Strike, link};
use plaguetally_rules::{Edition, Problem, Report, Scenario, write_json};
use serde::Serialize;

use crate::{browser, state::App};

#[derive(Clone, Copy)]
pub struct Embed {
    pub compact: bool,
}

/// The `detail` of the result event.
#[derive(Serialize)]
struct Detail<'d> {
    you: Direction<'d>,
    they: Direction<'d>,
    link: String,
}

#[derive(Serialize)]
struct Direction<'d> {
    scenario: &'d Scenario,
    result: &'d Report,
}

impl Embed {
    pub fn of_this_frame() -> Option<Self> {
        browser::option("embed").map(|_| Self { compact: browser::option("compact").is_some() })
    }

    pub fn start(self, app: App) -> Result<(), Problem> {
        open(app).inspect_err(|problem| browser::tell_host("problem", &write_json(problem)))?;
        let is_stale = Memo::new(move |_| app.staleness().is_some());
        Effect::new(move || {
            if let (Ok(duel), false) = (&*app.duel.read(), is_stale.get()) {
                let link = format!("{}#{}", browser::site(), link::write(&app.matchup.read_untracked()));
                let detail = Detail { you: direction(&duel.you), they: direction(&duel.they), link };
                browser::tell_host("result", &write_json(&detail));
            }
        });
        Ok(())
    }
}

fn direction(strike: &Strike) -> Direction<'_> {
    Direction { scenario: &strike.scenario, result: &strike.report }
}

fn open(app: App) -> Result<(), Problem> {
    let fragment = browser::fragment();
    if !fragment.is_empty() {
        app.matchup.set(link::read(&fragment)?);
    }
    if browser::option("theme").is_some_and(|theme| !["light", "dark", "auto"].contains(&&*theme)) {
        return Err(Problem::new("invalid-value", "theme", "must be light, dark or auto"));
    }
    if let Some(text) = browser::option("edition") {
        let edition = text
            .trim()
            .trim_end_matches("th")
            .parse::<i32>()
            .ok()
            .and_then(|number| Edition::try_from(number).ok());
        let edition = edition.ok_or_else(|| Problem::new("invalid-value", "edition", "must be 10 or 11"))?;
        app.set_edition(edition);
    }
    Ok(())
}
