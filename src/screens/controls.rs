//! An answer's controls. Each shows its new value at once, without waiting for the worker.

use std::sync::Arc;

use leptos::prelude::*;
use plaguetally_armies::answer::{Control, Input};

use super::inquiry::Inquiry;
use crate::{
    state::App,
    widgets::{Choice, Field, Keys, block, checkbox, group, live, paragraph, select, whole_number},
};

type Getter = Arc<dyn Fn(&str) -> Option<i32> + Send + Sync>;
type Setter = Arc<dyn Fn(&str, i32) + Send + Sync>;

pub fn of_matchup(app: App, inquiry: Inquiry) -> AnyView {
    let get = Arc::new(move |key: &str| app.matchup.read().setting(key));
    view(app, inquiry, get, Arc::new(move |key, value| app.change(|matchup| matchup.set(key, value))))
}

/// Numbers are always the matchup's.
pub fn view(app: App, inquiry: Inquiry, get: Getter, set: Setter) -> AnyView {
    live(move || {
        let controls = inquiry.controls.get();
        let mut groups = controls.chunk_by(|a, b| a.group == b.group).map(|controls| {
            let fields = controls.iter().cloned().map(|control| one(app, control, get.clone(), set.clone()));
            group(controls[0].group.clone(), vec![block("fields", fields.collect())])
        });
        // The first group has a card of its own, to stay above the answer on a phone.
        let (first, rest) = (groups.next(), groups.collect::<Vec<_>>());
        let cards = first.map(|first| vec![first]).into_iter().chain((!rest.is_empty()).then_some(rest));
        block("stack", cards.map(|groups| block("card settings", groups)).collect())
    })
}

fn one(
    app: App,
    Control { key, label, hint, input, usual, .. }: Control,
    get: Getter,
    set: Setter,
) -> AnyView {
    let key: Arc<str> = key.into();
    let (read, write) = (key.clone(), key.clone());
    let value = Memo::new(move |_| get(&read).unwrap_or(usual));
    match input {
        Input::Check => {
            let switch = checkbox(label, move || value.get() != 0, move |on| set(&key, on.into()));
            if hint.is_empty() {
                switch
            } else {
                block("wide hinted", vec![switch, paragraph("muted", hint)])
            }
        }
        Input::Options(names) => {
            let is_listed = 0..names.len() as i32;
            let choices = (0..).zip(names).map(|(index, name)| {
                let (key, set, is_listed) = (key.clone(), set.clone(), is_listed.clone());
                let is_chosen =
                    move || index == if is_listed.contains(&value.get()) { value.get() } else { usual };
                Choice::new(name, is_chosen, move || set(&key, index))
            });
            block("wide", vec![select(label, choices.collect())])
        }
        Input::Number(least, most) => {
            let field = Field {
                label,
                keys: Keys::Number { bounds: least..=most, optional: false },
                get: Arc::new(move |matchup| {
                    Some(matchup.setting(&key).unwrap_or(usual).clamp(least, most).to_string())
                }),
                set: Arc::new(move |matchup, text| {
                    whole_number(text, &(least..=most)).map(|number| matchup.set(&write, number))
                }),
            };
            field.view(app)
        }
    }
}
