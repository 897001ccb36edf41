//! Saved units and matchups, and their backup.

use std::sync::Arc;

use leptos::{ev, prelude::*};
use plaguetally_armies::{
    army::Army,
    matchup::Who,
    saves::{self, BACKUP_MEGABYTES, Kept, Save, Shelf, Store},
    settings::Screen,
};
use plaguetally_rules::{Problem, spread::decimal};

use crate::{
    browser::{self, LocalStore},
    state::App,
    widgets::{block, button, card, labelled_button, live, paragraph, text_box},
};

#[derive(Clone, Copy)]
struct Saved {
    app: App,
    shelf: RwSignal<Result<Shelf, Problem>>,
}

pub fn saved(app: App) -> AnyView {
    let saved = Saved { app, shelf: RwSignal::new(Shelf::read(&LocalStore)) };
    let other_tabs = window_event_listener(ev::storage, move |_| saved.refresh());
    on_cleanup(move || other_tabs.remove());

    let name = RwSignal::new(String::new());
    let saver =
        move |label: &'static str, who: Option<Who>| button("quiet", label, move || saved.save(name, who));
    let savers = vec![
        saver("Save matchup", None),
        saver("Save your unit", Some(Who::You)),
        saver("Save their unit", Some(Who::They)),
    ];
    let backup = vec![
        button("quiet", "Back up to a file", move || saved.back_up()),
        button("quiet", "Restore from a file", move || saved.restore()),
    ];
    let cards = vec![
        card("Save", vec![text_box("Name (optional)", name), block("row", savers)]),
        card("On this device", vec![live(move || saved.list()), block("row", backup)]),
    ];
    block("stack", cards)
}

impl Saved {
    /// Undo can outlive the panel, and its signal.
    fn refresh(self) {
        self.shelf.try_set(Shelf::read(&LocalStore));
    }

    fn report(self, failure: &str, result: Result<String, Problem>) {
        match result {
            Ok(news) => self.app.notices.confirm(news),
            Err(problem) => {
                self.app.notices.warn(format!("{failure}: {problem}. Your saves are as they were."))
            }
        }
        self.refresh();
    }

    fn save(self, name: RwSignal<String>, who: Option<Who>) {
        let matchup = self.app.matchup.get_untracked();
        let (title, kept) = match who {
            Some(who) => (matchup.side(who).title(), Kept::Unit(matchup.side(who).bare().into())),
            None => (matchup.title(), Kept::Matchup(matchup.into())),
        };
        let typed = name.get_untracked();
        let added =
            saves::add(&LocalStore, Save::new(if typed.trim().is_empty() { &title } else { &typed }, kept));
        if added.is_ok() {
            name.set(String::new());
            browser::ask_to_persist();
        }
        self.report("Not saved", added.map(|name| format!("Saved as “{name}”.")));
    }

    fn list(self) -> AnyView {
        let shelf = match self.shelf.get() {
            Ok(shelf) => shelf,
            Err(problem) => return paragraph("error", format!("Saves cannot be read: {problem}.")),
        };
        let mut rows: Vec<AnyView> = shelf.saves.into_iter().map(|(key, save)| self.row(key, save)).collect();
        if !shelf.unreadable.is_empty() {
            let text = format!(
                "Saves that are damaged or from a newer release: {}. They are left untouched.",
                shelf.unreadable.len()
            );
            rows.push(paragraph("caution", text));
        }
        if rows.is_empty() { paragraph("muted", "Nothing is saved yet.") } else { block("entries", rows) }
    }

    fn row(self, key: String, save: Save) -> AnyView {
        let app = self.app;
        let opener = |text: &str, who: Who| {
            let (holds, name) = (save.holds.clone(), save.name.clone());
            let open = move || {
                let before = app.matchup.get_untracked();
                if let Kept::List(army) = &holds {
                    app.lists.field(app, who, Army { name: name.clone(), ..*army.clone() });
                }
                app.replace(|matchup| match holds.clone() {
                    Kept::Unit(side) => matchup.field(who, *side),
                    Kept::List(_) => matchup.screen = Screen::Armies,
                    Kept::Matchup(saved) => *matchup = *saved,
                });
                app.panel.set(None);
                let after = app.matchup.get_untracked();
                let undo = move || app.replace(|matchup| *matchup = before.clone());
                app.notices.offer_undo(
                    "Opened from your saves.",
                    Arc::new(move |now| *now == after),
                    Arc::new(undo),
                );
            };
            labelled_button("quiet", text.into(), Some(format!("{text}: {}", save.name)), Arc::new(open))
        };
        let mut actions = match save.holds {
            Kept::Unit(_) | Kept::List(_) => {
                vec![opener("Use as yours", Who::You), opener("Use as theirs", Who::They)]
            }
            Kept::Matchup(_) => vec![opener("Open", Who::You)],
        };
        let kind = match &save.holds {
            Kept::Unit(_) => "Unit".to_owned(),
            Kept::List(army) => format!("List, {} edition, {} pts", army.edition, decimal(army.points(), 0)),
            Kept::Matchup(_) => "Matchup".to_owned(),
        };
        let name = save.name.clone();
        actions.push(labelled_button(
            "quiet",
            "Delete".into(),
            Some(format!("Delete: {name}")),
            Arc::new(move || self.delete(&key, save.clone())),
        ));
        block("entry-row", vec![paragraph("source", name), paragraph("muted", kind), block("row", actions)])
    }

    fn delete(self, key: &str, save: Save) {
        if let Err(problem) = LocalStore.remove(key) {
            return self.report("Not deleted", Err(problem));
        }
        self.offer_undo(save);
        self.refresh();
    }

    fn offer_undo(self, save: Save) {
        self.app.notices.offer(format!("Deleted “{}”.", save.name), "Undo", move || {
            let added = saves::add(&LocalStore, save.clone());
            if added.is_err() {
                self.offer_undo(save.clone());
            }
            self.report("Not put back", added.map(|name| format!("“{name}” is back.")));
        });
    }

    fn back_up(self) {
        let file = Shelf::read(&LocalStore)
            .map(|shelf| browser::download("plaguetally-backup.json", &shelf.backup()));
        self.report("No backup was made", file.map(|()| "The backup is in your downloads.".into()));
    }

    fn restore(self) {
        browser::when_done(browser::choose_text_file(BACKUP_MEGABYTES), move |text| {
            let text = text.map_err(|why| Problem::new("invalid-value", "", why));
            let restored = text.and_then(|text| saves::restore(&LocalStore, &text));
            self.report(
                "Nothing was restored",
                restored.map(|count| format!("Restored. New saves: {count}.")),
            );
        });
    }
}
