//! Bringing an army list in, and checking what was understood.

use std::sync::Arc;

use leptos::prelude::*;
use plaguetally_armies::{answer::Request, matchup::Who};
use plaguetally_rules::spread::decimal;
use wasm_bindgen::JsValue;

use super::{blocks, controls, inquiry::Inquiry};
use crate::{
    browser,
    lists::Lists,
    state::App,
    widgets::{block, button, card, filled_fold, live, new_id, nothing, paragraph},
};

pub fn lists(app: App) -> AnyView {
    let side = move |who: Who| {
        live(move || match app.lists.get(who) {
            None => card(who.pick("Your list", "Their list"), vec![entry(app.lists, who)]),
            Some(army) => {
                let title = format!(
                    "{}: {}, {} pts",
                    who.pick("Yours", "Theirs"),
                    army.name,
                    decimal(army.points(), 0)
                );
                let hint = paragraph("muted", "Import another list, or pick one under Saved.");
                block("card folds", vec![filled_fold(title, vec![hint, entry(app.lists, who)])])
            }
        })
    };
    block("lists", Who::BOTH.map(side).into())
}

fn entry(lists: Lists, who: Who) -> AnyView {
    let (text, id) = (lists.typed[who.index()], new_id());
    let from_file =
        move |drop: &JsValue| browser::when_done(browser::upload_file(drop), move |_| lists.review(who));
    let from_text = move || {
        browser::upload_text(&text.read_untracked());
        lists.review(who);
    };
    let buttons = vec![
        button("primary", who.pick("Read your list", "Read their list"), from_text),
        button("quiet", who.pick("Open your file", "Open their file"), move || {
            from_file(&JsValue::UNDEFINED)
        }),
    ];
    view! {
        <div class="stack" on:dragover=|event| event.prevent_default() on:drop=move |event| {
            event.prevent_default();
            from_file(&event);
        }>
            <div class="field">
                <label for=id.clone()>{who.pick("Paste, type or drop your list", "Paste, type or drop their list")}</label>
                <textarea id=id rows="3" spellcheck="false" prop:value=text on:input=move |event| text.set(event_target_value(&event))></textarea>
            </div>
            {block("row", buttons)}
        </div>
    }
    .into_any()
}

pub fn review(app: App, who: Who) -> AnyView {
    let (Lists { fixes, reviews, .. }, matchup) = (app.lists, app.matchup.get_untracked());
    let inquiry = Inquiry::new(app, move || Request {
        matchup: matchup.clone(),
        lists: Vec::new(),
        tap: None,
        review: Some(fixes.get()),
    });
    let get = Arc::new(move |key: &str| fixes.read().get(key));
    let controls =
        controls::view(app, inquiry, get, Arc::new(move |key, value| fixes.write().set(key, value)));
    let is_read = Memo::new(move |_| inquiry.answer.read().army.is_some());
    let accept = move || {
        if let Some(army) = untrack(|| inquiry.answer.read().army.clone().filter(|_| inquiry.is_current())) {
            app.lists.add(app, who, army);
            reviews.set(None);
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    };
    let accept = live(move || {
        if is_read.get() {
            button("primary", who.pick("Use as your list", "Use as their list"), accept)
        } else {
            nothing()
        }
    });
    let buttons = block("row", vec![accept, button("quiet", "Discard", move || reviews.set(None))]);
    let columns = vec![block("stack", vec![buttons, controls]), blocks::cards(inquiry, false)];
    block("review", vec![inquiry.headline(), block("columns", columns)])
}
