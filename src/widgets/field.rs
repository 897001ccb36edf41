//! A text field that edits the matchup. What is typed is kept apart from the value, so that a half-typed
//! `2D` is neither overwritten nor calculated.

use std::sync::Arc;

use leptos::prelude::*;
use plaguetally_armies::{duel::Duel, matchup::Matchup};
use plaguetally_rules::{bounds::Bounds, letters::sentence};

use super::{labelled_button, new_id};
use crate::state::App;

type Getter = dyn Fn(&Matchup) -> Option<String> + Send + Sync;
type Setter = dyn Fn(&mut Matchup, &str) -> Result<(), String> + Send + Sync;

pub struct Field {
    pub label: String,
    pub keys: Keys,
    /// `None` when the value is gone, as with a removed weapon.
    pub get: Arc<Getter>,
    pub set: Arc<Setter>,
}

#[derive(Clone)]
pub enum Keys {
    /// Names and lists, across the row.
    Words,
    Dice,
    Decimal,
    /// With steppers. An optional number is empty one step past its last value.
    Number {
        bounds: Bounds,
        optional: bool,
    },
}

/// Forgives `3+`, `+1` and a typographic minus.
pub fn whole_number(text: &str, bounds: &Bounds) -> Result<i32, String> {
    let number = text.trim().trim_end_matches('+').replace(['−', '–'], "-").replace(' ', "").parse().ok();
    number
        .filter(|number| bounds.contains(number))
        .ok_or_else(|| format!("Use a whole number from {} to {}.", bounds.start(), bounds.end()))
}

impl Field {
    pub fn view(self, app: App) -> AnyView {
        let Self { label, keys, get, set } = self;
        let original = get.clone();
        let original = Memo::new(move |_| original(&app.baseline.read()));
        let value = Memo::new(move |_| get(&app.matchup.read()).unwrap_or_default());
        let (typed, error) = (RwSignal::new(None::<String>), ArcRwSignal::new(None::<String>));
        let report = {
            let error = error.clone();
            move |message: Option<String>| {
                let (was_bad, is_bad) = (error.read_untracked().is_some(), message.is_some());
                if was_bad != is_bad {
                    app.bad_fields.try_update(|bad| *bad = *bad + usize::from(is_bad) - usize::from(was_bad));
                }
                error.set(message);
            }
        };
        on_cleanup({
            let report = report.clone();
            move || report(None)
        });
        let enter = StoredValue::new(move |text: &str| {
            let mut changed = app.matchup.get_untracked();
            let entered = set(&mut changed, text).and_then(|()| refusal(app, &changed));
            if entered.is_ok() {
                app.change(|matchup| *matchup = changed);
            }
            report(entered.err());
        });
        let error = RwSignal::from(error);

        let (class, mode) = match &keys {
            Keys::Words => ("field wide", "text"),
            Keys::Dice => ("field", "text"),
            Keys::Decimal => ("field", "decimal"),
            Keys::Number { .. } => ("field", "numeric"),
        };
        let stepper = |sign: &str, word: &str, by: i32| {
            let Keys::Number { bounds, optional } = keys.clone() else { return None };
            let step = move || {
                typed.set(None);
                enter.read_value()(&stepped(&value.read_untracked(), by, &bounds, optional));
            };
            Some(labelled_button("step", sign.into(), Some(format!("{word} {label}")), Arc::new(step)))
        };
        let (less, more) = (stepper("−", "Lower", -1), stepper("+", "Raise", 1));
        let (id, error_id) = (new_id(), new_id());
        view! {
            <div class=class>
                <label for=id.clone()>{label}</label>
                <div class="entry">
                    {less}
                    <input
                        id=id
                        type="text"
                        inputmode=mode
                        maxlength="400"
                        autocomplete="off"
                        spellcheck="false"
                        aria-describedby=error_id.clone()
                        aria-invalid=move || error.read().is_some().then_some("true")
                        prop:value=move || typed.get().unwrap_or_else(|| value.get())
                        on:input=move |event| {
                            let text = event_target_value(&event);
                            enter.read_value()(&text);
                            typed.set(Some(text));
                        }
                        on:blur=move |_| {
                            if error.try_get_untracked() == Some(None) {
                                typed.set(None);
                            }
                        }
                    /> {more}
                </div>
                <p class="caution">{move || original.get().filter(|own| *own != *value.read()).map(|own| format!("Edited; was {}", if own.is_empty() { "empty" } else { &own }))}</p>
<p id=error_id class="error" aria-live="polite">{move || error.get()}</p>
            </div>
        }
        .into_any()
    }
}

/// A value is refused if it breaks a matchup that works; one that is already broken may be on the mend.
fn refusal(app: App, changed: &Matchup) -> Result<(), String> {
    match Duel::new(changed) {
        Err(problem) if app.duel.read_untracked().is_ok() => {
            let field = problem
                .path
                .rsplit('.')
                .next()
                .filter(|_| problem.code == "out-of-range")
                .unwrap_or_default();
            Err(sentence(&format!("{} {}", field.replace('_', " "), problem.message)))
        }
        _ => Ok(()),
    }
}

fn stepped(value: &str, by: i32, bounds: &Bounds, optional: bool) -> String {
    let (least, most) = (*bounds.start(), *bounds.end());
    match whole_number(value, bounds) {
        Ok(number) if optional && number + by > most => String::new(),
        Ok(number) => (number + by).clamp(least, most).to_string(),
        Err(_) => most.to_string(),
    }
}
