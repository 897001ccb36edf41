//! Finds any unit in the game by name.

use leptos::prelude::*;
use plaguetally_armies::{
    army::numbered,
    matchup::{MOST_ALLIES, Side, Who},
    pick::Pick,
    saves::recent,
    search::{Entry, index_path, read_index, search},
    stock,
};
use plaguetally_rules::{Edition, book::DEATH_GUARD, spread::decimal};

use crate::{
    browser::{self, LocalStore},
    state::App,
    widgets::{block, fold, heading, live, nothing, paragraph, text_box},
};

/// `who` is `None` to add a unit to the focus fire.
pub fn picker(app: App, who: Option<Who>) -> AnyView {
    let (edition, query) = (app.watch(|matchup| matchup.edition), RwSignal::new(String::new()));
    let results = live(move || {
        let (edition, index) = (edition.get(), RwSignal::new(Ok(Vec::new())));
        browser::when_done(browser::fetch_text(&index_path(edition)), move |text| {
            _ = index.try_set(text.map(|text| read_index(&text)))
        });
        live(move || match &*index.read() {
            Ok(entries) if entries.is_empty() => paragraph("muted", "Loading units…"),
            Ok(entries) => Picker { app, who, edition, query }.results(entries),
            Err(why) => paragraph("error", format!("Units could not be loaded: {why}.")),
        })
    });
    block("stack", vec![text_box("Search all units", query), listed(app, who, query), results])
}

/// The units of that side's army list, if one is loaded.
fn listed(app: App, who: Option<Who>, query: RwSignal<String>) -> AnyView {
    live(move || {
        let Some(army) = app.lists.get(who.unwrap_or(Who::You)).filter(|_| query.read().is_empty()) else {
            return nothing();
        };
        let titles = numbered(army.units.iter().map(Side::title).collect());
        let buttons = army.units.iter().cloned().zip(titles).map(|(side, title)| {
            let points = format!("{} pts", decimal(side.points(), 0));
            found(
                title,
                points,
                Box::new(move || {
                    take(app, who, side.clone());
                    app.panel.set(None);
                }),
            )
        });
        block("stack", vec![heading(army.name.clone()), block("found", buttons.collect())])
    })
}

fn found(name: String, aside: String, choose: Box<dyn Fn() + Send>) -> AnyView {
    view! { <button type="button" on:click=move |_| choose()>{name} " " <span class="muted">{aside}</span></button> }.into_any()
}

fn take(app: App, who: Option<Who>, mut side: Side) {
    if who.is_none() && app.matchup.read_untracked().allies.len() >= MOST_ALLIES {
        return app.notices.warn(format!("Focus fire takes {} units at most.", MOST_ALLIES + 1));
    }
    app.replace(|matchup| match who {
        Some(who) => matchup.field(who, side),
        None => {
            side.unit.phase = Some(matchup.phase);
            matchup.allies.push(side);
        }
    });
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

#[derive(Clone, Copy)]
struct Picker {
    app: App,
    who: Option<Who>,
    edition: Edition,
    query: RwSignal<String>,
}

impl Picker {
    fn results(self, entries: &[Entry]) -> AnyView {
        let query = self.query.get();
        if !query.trim().is_empty() {
            let found = search(entries, &query, 12);
            return if found.is_empty() {
                paragraph("muted", "No unit matches. You can type its numbers below.")
            } else {
                self.buttons(found)
            };
        }
        self.app.replacements.track();
        let entry = |faction: &str, name: &str| {
            entries.iter().find(|entry| entry.faction == faction && entry.name == name)
        };
        let remembered = if self.app.embed.is_none() { recent::read(&LocalStore) } else { Vec::new() };
        let recent: Vec<&Entry> =
            remembered.iter().filter_map(|(faction, name)| entry(faction, name)).take(4).collect();
        let shelf = |title: &str, entries: Vec<&Entry>| {
            let entries: Vec<Entry> = entries.into_iter().cloned().collect();
            fold(title, move || self.buttons(entries.iter().collect()))
        };
        let shelves = vec![
            shelf("Death Guard", entries.iter().filter(|entry| entry.faction == DEATH_GUARD).collect()),
            shelf(
                "Stock targets",
                stock::TARGETS.iter().filter_map(|(faction, name)| entry(faction, name)).collect(),
            ),
        ];
        let recent = if recent.is_empty() {
            nothing()
        } else {
            block("stack", vec![heading("Recent"), self.buttons(recent)])
        };
        block("stack", vec![recent, block("", shelves)])
    }

    fn buttons(self, entries: Vec<&Entry>) -> AnyView {
        let buttons = entries.into_iter().cloned().map(|entry| {
            found(
                entry.name.clone(),
                entry.faction_name.clone(),
                Box::new(move || self.choose(entry.clone())),
            )
        });
        block("found", buttons.collect())
    }

    fn choose(self, entry: Entry) {
        let Self { app, who, edition, query } = self;
        app.packs.need(app.notices, edition, &entry.faction.clone(), move |pack| {
            match pack.sheet(&entry.name).and_then(|sheet| Pick::of(pack, sheet).build(pack)) {
                Ok(side) => {
                    if app.embed.is_none() {
                        recent::add(&LocalStore, &entry.faction, &entry.name);
                    }
                    take(app, who, side);
                    query.try_set(String::new());
                }
                Err(problem) => app.notices.warn(problem.message),
            }
        });
    }
}
