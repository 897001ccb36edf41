//! Keeping and passing on a player's work: the address, the device's storage, and sharing.

mod saved;
mod share;

use leptos::{ev, prelude::*};
use plaguetally_armies::{link, matchup::Matchup, saves::Current};
pub use saved::saved;
pub use share::share;

use crate::{
    browser::{self, LocalStore},
    state::App,
};

/// Opens the address's matchup or the last one, and from then on keeps both up to date.
pub fn start(app: App) {
    let stored = match Current::read(&LocalStore) {
        Ok(current) if current.is_lost => {
            app.notices.warn("Your last matchup could not be read. It is left untouched in storage.".into());
            None
        }
        Ok(current) => current.matchup,
        Err(problem) => {
            app.notices.warn(not_kept(&problem.message));
            None
        }
    };
    app.matchup.set(stored.unwrap_or_default());

    // What was opened is not stored until it is changed, so a link alone never displaces anything.
    let opened = StoredValue::new(Matchup::default());
    let is_borrowed = StoredValue::new(false);
    let open_address = move |is_own_step: bool| {
        let fragment = browser::fragment();
        match link::read(&fragment) {
            _ if fragment.is_empty() => {
                browser::set_fragment(&link::write(&app.matchup.read_untracked()), false)
            }
            // Back changes the tab, and keeps what has been set since.
            Ok(earlier) if is_own_step => {
                app.panel.set(None);
                app.change(|matchup| matchup.screen = earlier.screen);
                opened.write_value().screen = earlier.screen;
                return browser::set_fragment(&link::write(&app.matchup.read_untracked()), false);
            }
            Ok(matchup) => {
                is_borrowed.set_value(!browser::is_own_address());
                app.replace(|shown| *shown = matchup);
            }
            Err(problem) => {
                app.notices.warn(format!("That link was not opened: {problem}. This is your own matchup."))
            }
        }
        opened.set_value(app.matchup.get_untracked());
    };
    open_address(false);
    window_event_listener(ev::hashchange, move |_| open_address(browser::follow_trail()));

    let failing = StoredValue::new(false);
    Effect::new(move || {
        let matchup = app.matchup.get();
        if matchup == *opened.read_value() {
            return;
        }
        browser::set_fragment(&link::write(&matchup), matchup.screen != opened.read_value().screen);
        let written = Current::write(&LocalStore, &matchup, is_borrowed.get_value());
        match &written {
            Ok(()) => is_borrowed.set_value(false),
            Err(problem) if !failing.get_value() => app.notices.warn(not_kept(&problem.message)),
            Err(_) => {}
        }
        failing.set_value(written.is_err());
        opened.set_value(matchup);
    });

    browser::when_done(browser::keep_offline(), move |update| match update {
        Ok(_) => app.notices.offer("A new release is ready.".into(), "Reload", browser::apply_update),
        Err(why) => app.notices.warn(format!("Plaguetally is not ready for offline use: {why}.")),
    });
}

fn not_kept(why: &str) -> String {
    format!("Nothing can be saved: {why}. The address still holds this matchup.")
}
