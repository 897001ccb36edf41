//! Fields for each kind of value. They forgive the ways in which players write them.

use leptos::prelude::*;
use plaguetally_format::{Amount, Range, bounds::Bounds};

use super::{Binding, Keys, TextField, new_id};

/// Forgives `3+`, `+1` and a typographic minus.
pub fn whole_number(text: &str, bounds: &Bounds) -> Result<i32, String> {
    let number = text.trim().trim_end_matches('+').replace(['−', '–'], "-").replace(' ', "").parse().ok();
    number
        .filter(|number| bounds.contains(number))
        .ok_or_else(|| format!("Use a whole number from {} to {}.", bounds.start(), bounds.end()))
}

fn dice(text: &str) -> Result<Amount, String> {
    Amount::parse(text).map_err(|_| "Use a number, or D3s or D6s, such as 3, D6 or 2D3+1.".into())
}

fn unless_empty(text: &str) -> Option<&str> {
    Some(text).filter(|text| !["", "-", "–", "n/a"].contains(&&*text.trim().to_ascii_lowercase()))
}

/// A number that can be below zero is shown with its sign.
#[component]
pub fn NumberField(#[prop(into)] label: String, bounds: Bounds, value: Binding<i32>) -> impl IntoView {
    let (keys, is_signed) = (Keys::Number { bounds: bounds.clone(), optional: false }, *bounds.start() < 0);
    let text = value.map(
        move |&number| format!("{}{number}", if is_signed && number > 0 { "+" } else { "" }),
        move |number, text| whole_number(&text, &bounds).map(|entered| *number = entered),
    );
    view! { <TextField label keys text /> }
}

#[component]
pub fn OptionalNumber(
    #[prop(into)] label: String,
    bounds: Bounds,
    value: Binding<Option<i32>>,
) -> impl IntoView {
    let keys = Keys::Number { bounds: bounds.clone(), optional: true };
    let text = value.map(
        |number| number.map(|number| number.to_string()).unwrap_or_default(),
        move |number, text| {
            unless_empty(&text)
                .map(|text| whole_number(text, &bounds))
                .transpose()
                .map(|entered| *number = entered)
        },
    );
    view! { <TextField label keys text /> }
}

#[component]
pub fn DiceField(label: &'static str, value: Binding<Amount>) -> impl IntoView {
    let text =
        value.map(|amount| amount.0.to_string(), |amount, text| dice(&text).map(|entered| *amount = entered));
    view! { <TextField label keys=Keys::Dice text /> }
}

#[component]
pub fn OptionalDice(label: &'static str, value: Binding<Option<Amount>>) -> impl IntoView {
    let text = value.map(
        |amount| amount.map(|amount| amount.0.to_string()).unwrap_or_default(),
        |amount, text| unless_empty(&text).map(dice).transpose().map(|entered| *amount = entered),
    );
    view! { <TextField label keys=Keys::Dice text /> }
}

#[component]
pub fn InchesField(label: &'static str, value: Binding<Option<f64>>) -> impl IntoView {
    let parse = |text: &str| match Range::parse(&text.replace(',', ".")) {
        Ok(Range::Inches(inches)) => Ok(inches),
        _ => Err("Use a number of inches, or leave it empty.".to_owned()),
    };
    let text = value.map(
        |inches| inches.map(|inches| inches.to_string()).unwrap_or_default(),
        move |inches, text| unless_empty(&text).map(parse).transpose().map(|entered| *inches = entered),
    );
    view! { <TextField label keys=Keys::Decimal text /> }
}

#[component]
pub fn NameField(label: &'static str, value: Binding<Option<String>>) -> impl IntoView {
    let text = value.convert(
        |name| name.clone().unwrap_or_default(),
        |name, text| *name = Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
    );
    view! { <TextField label keys=Keys::Words text /> }
}

/// Entries between commas.
#[component]
pub fn WordsField(label: &'static str, value: Binding<Vec<String>>) -> impl IntoView {
    let text = value.convert(
        |words| words.join(", "),
        |words, text| {
            *words =
                text.split(',').map(str::trim).filter(|word| !word.is_empty()).map(str::to_owned).collect()
        },
    );
    view! { <TextField label keys=Keys::Words text /> }
}

/// Several lines. Without a way to change them, they are there to be copied by hand.
#[component]
pub fn TextBox(
    label: &'static str,
    text: Binding<String>,
    #[prop(optional)] readonly: bool,
) -> impl IntoView {
    let id = new_id();
    view! {
        <div class="field wide">
            <label for=id.clone()>{label}</label>
            <textarea
                id=id
                rows="3"
                spellcheck="false"
                readonly=readonly
                prop:value=move || text.get().unwrap_or_default()
                on:input=move |event| text.set(event_target_value(&event))
            />
        </div>
    }
}
