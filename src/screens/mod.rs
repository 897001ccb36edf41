//! The screens besides the main one. `crates/screens` says what is on them; this draws it.

mod blocks;
mod controls;
mod import;
mod inquiry;

use leptos::prelude::*;
use plaguetally_armies::{
    answer::Request,
    matchup::{Matchup, Who},
    settings::Screen,
};

use self::inquiry::Inquiry;
use crate::{
    controls::army,
    state::App,
    units::picker::picker,
    widgets::{block, card, fold, live, nothing},
};

pub fn tabs(app: App) -> AnyView {
    if app.embed.is_some_and(|embed| embed.compact) {
        return nothing();
    }
    let chosen = app.watch(|matchup| matchup.screen);
    let tab = move |screen: Screen| {
        let open = move |_| {
            app.panel.set(None);
            app.change(|matchup| matchup.screen = screen);
            window().scroll_to_with_x_and_y(0.0, 0.0);
        };
        let current = move || (chosen.get() == screen).then_some("page");
        view! { <button type="button" aria-current=current on:click=open>{screen.name()}</button> }.into_any()
    };
    view! { <nav class="tabs" aria-label="Screens">{Vec::from(Screen::ALL.map(tab))}</nav> }.into_any()
}

pub fn view(app: App, screen: Screen) -> AnyView {
    if screen != Screen::Armies {
        return answered(app, screen, nothing());
    }
    live(move || match app.lists.reviews.get() {
        Some(who) => import::review(app, who),
        None => answered(app, screen, import::lists(app)),
    })
}

/// `extra` goes with the controls.
fn answered(app: App, screen: Screen, extra: AnyView) -> AnyView {
    let inquiry = Inquiry::new(app, move || {
        let lists = Who::BOTH
            .into_iter()
            .filter(|_| screen == Screen::Armies)
            .map(|who| app.lists.get(who).map(|army| (*army).clone()));
        Request {
            matchup: Matchup { screen, ..app.matchup.get() },
            lists: lists.collect(),
            tap: None,
            review: None,
        }
    });
    let mut asks = vec![extra, controls::of_matchup(app, inquiry)];
    asks.push(match screen {
        Screen::Focus => card("Add a unit", vec![picker(app, None)]),
        Screen::Adviser => block(
            "card folds",
            vec![fold("Detachment and second plague", move || army::panel(app, Who::You))],
        ),
        _ => nothing(),
    });
    let class = if screen == Screen::Armies { "columns wide-answer" } else { "columns" };
    // On a phone, a screen that recommends shows that first; one that is filled in shows its controls first.
    let columns = vec![
        block("stack", asks),
        blocks::cards(inquiry, matches!(screen, Screen::Adviser | Screen::Focus | Screen::Armies)),
    ];
    block("asked", vec![inquiry.headline(), block(class, columns)])
}
