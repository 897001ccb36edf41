//! A field whose text is kept apart from its value, so that a half-typed `2D` is neither overwritten nor calculated.

use leptos::prelude::*;
use plaguetally_format::bounds::Bounds;

use super::{Binding, new_id};

/// What the rest of the page needs to know of all the fields.
#[derive(Clone, Copy, Default)]
pub struct Typing {
    bad_fields: RwSignal<Vec<String>>,
    /// Set while a field enters its text: whether it has entered some already, since it took the focus.
    entering: StoredValue<Option<bool>>,
}

impl Typing {
    pub fn has_bad_field(self) -> bool {
        !self.bad_fields.read().is_empty()
    }

    /// Whether the change in hand comes from a field, which can show why it is refused.
    pub fn is_entering(self) -> bool {
        self.entering.get_value().is_some()
    }

    /// Whether it is another letter of the last change.
    pub fn is_continuing(self) -> bool {
        self.entering.get_value() == Some(true)
    }

    fn mark(self, id: &String, is_bad: bool) {
        if self.bad_fields.read_untracked().contains(id) != is_bad {
            self.bad_fields.write().retain(|own| own != id);
            self.bad_fields.write().extend(is_bad.then(|| id.clone()));
        }
    }
}

#[derive(Clone, PartialEq)]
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

#[derive(Clone)]
struct Typed {
    text: String,
    error: Option<String>,
    /// The value that it left. Once that changes, as by Undo, the text is dropped.
    value: String,
    /// The value before this run of letters, if they have changed it.
    first: Option<String>,
}

impl Typed {
    /// Later letters are a change of their own.
    fn ended(self) -> Self {
        Self { first: None, ..self }
    }
}

#[component]
pub fn TextField(#[prop(into)] label: String, keys: Keys, text: Binding<String>) -> impl IntoView {
    let (typing, id) = (expect_context::<Typing>(), StoredValue::new(new_id()));
    let (value, last) = (Memo::new(move |_| text.get().unwrap_or_default()), RwSignal::new(None::<Typed>));
    let typed = move || last.get().filter(|typed| typed.value == *value.read());
    let error = Memo::new(move |_| typed()?.error);
    Effect::new(move || typing.mark(&id.read_value(), error.read().is_some()));
    let own_id = id.get_value();
    on_cleanup(move || typing.mark(&own_id, false));

    let enter = move |entered: String, is_letter: bool| {
        let (before, first) =
            (value.get_untracked(), untrack(typed).filter(|_| is_letter).and_then(|typed| typed.first));
        typing.entering.set_value(Some(first.is_some()));
        let error = text.try_set(entered.clone()).err();
        // The 2 of a refused 2D8 must not stay behind.
        first.clone().filter(|_| error.is_some()).into_iter().for_each(|first| text.set(first));
        typing.entering.set_value(None);
        let Some(value) = value.try_get_untracked() else { return };
        let typed =
            Typed { text: entered, first: first.or((value != before).then_some(before)), error, value };
        last.set((is_letter || typed.error.is_some()).then_some(typed));
    };
    let mode = match keys {
        Keys::Words | Keys::Dice => "text",
        Keys::Decimal => "decimal",
        Keys::Number { .. } => "numeric",
    };
    let stepper = |sign: &'static str, word: &str, by: i32| {
        let Keys::Number { bounds, optional } = keys.clone() else { return None };
        let step = move |_| enter(stepped(&value.get_untracked(), by, &bounds, optional), false);
        Some(
            view! { <button type="button" class="step" aria-label=format!("{word} {label}") on:click=step>{sign}</button> },
        )
    };
    let (less, more) = (stepper("−", "Lower", -1), stepper("+", "Raise", 1));
    let was = move || {
        let original = text.original().filter(|own| *own != *value.read())?;
        Some(format!("Edited; was {}", if original.is_empty() { "empty" } else { &original }))
    };
    let error_id = new_id();
    view! {
        <div class="field" class:wide=keys == Keys::Words>
            <label for=id.get_value()>{label}</label>
            <div class="entry">
                {less}
                <input
                    id=id.get_value()
                    type="text"
                    inputmode=mode
                    maxlength="400"
                    autocomplete="off"
                    spellcheck="false"
                    aria-describedby=error_id.clone()
                    aria-invalid=move || error.read().is_some().then_some("true")
                    prop:value=move || typed().map_or_else(|| value.get(), |typed| typed.text)
                    on:input=move |event| enter(event_target_value(&event), true)
                    on:blur=move |_| _ = last.try_update(|last| *last = last.take().filter(|typed| typed.error.is_some()).map(Typed::ended))
                />
                {more}
            </div>
            <p class="caution">{was}</p>
            <p id=error_id class="error" aria-live="polite">{error}</p>
        </div>
    }
}

fn stepped(value: &str, by: i32, bounds: &Bounds, optional: bool) -> String {
    let (least, most) = (*bounds.start(), *bounds.end());
    match value.parse::<i32>() {
        Ok(number) if optional && number + by > most => String::new(),
        Ok(number) => (number + by).clamp(least, most).to_string(),
        // A roll starts from its worst, and anything else from its least.
        Err(_) => if most <= 7 { most } else { least }.to_string(),
    }
}
