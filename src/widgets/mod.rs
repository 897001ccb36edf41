//! Controls that know nothing of the game. They take boxed closures and return erased views, because every
//! distinct view type adds to the download.

mod field;

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

pub use field::{Field, Keys, whole_number};
use leptos::prelude::*;

pub type Read<T> = Arc<dyn Fn() -> T + Send + Sync>;
pub type Act = Arc<dyn Fn() + Send + Sync>;

pub fn new_id() -> String {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    format!("id{}", NEXT.fetch_add(1, Ordering::Relaxed))
}

/// A view that is drawn again whenever what it reads changes.
pub fn live(draw: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    fn erased(draw: Read<AnyView>) -> AnyView {
        (move || draw()).into_any()
    }
    erased(Arc::new(draw))
}

pub fn nothing() -> AnyView {
    ().into_any()
}

pub fn block(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{children}</div> }.into_any()
}

pub fn paragraph(class: &'static str, text: impl Into<String>) -> AnyView {
    fn erased(class: &'static str, text: String) -> AnyView {
        view! { <p class=class>{text}</p> }.into_any()
    }
    erased(class, text.into())
}

pub fn heading(text: impl Into<String>) -> AnyView {
    view! { <h3>{text.into()}</h3> }.into_any()
}

/// A card with a heading.
pub fn card(title: impl Into<String>, children: Vec<AnyView>) -> AnyView {
    view! {
        <div class="card">
            <h2>{title.into()}</h2>
            {children}
        </div>
    }
    .into_any()
}

pub fn group(label: impl Into<String>, children: Vec<AnyView>) -> AnyView {
    view! {
        <fieldset class="group">
            <legend>{label.into()}</legend>
            {children}
        </fieldset>
    }
    .into_any()
}

pub fn list(items: Vec<String>) -> AnyView {
    view! { <ul class="plain">{items.into_iter().map(|item| view! { <li>{item}</li> }).collect::<Vec<_>>()}</ul> }.into_any()
}

pub fn button(
    class: &'static str,
    text: impl Into<String>,
    act: impl Fn() + Send + Sync + 'static,
) -> AnyView {
    labelled_button(class, text.into(), None, Arc::new(act))
}

/// `label` replaces the text for screen readers, when the text alone does not say what is acted on.
pub fn labelled_button(class: &'static str, text: String, label: Option<String>, act: Act) -> AnyView {
    view! {
        <button type="button" class=class aria-label=label on:click=move |_| act()>
            {text}
        </button>
    }
    .into_any()
}

/// Closed at first. Its contents are not built, or calculated, until it is first opened.
pub fn fold(title: impl Into<String>, draw: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    fn erased(title: String, draw: Read<AnyView>) -> AnyView {
        let opened = RwSignal::new(false);
        view! {
            <details class="fold" prop:open=false on:toggle=move |_| _ = opened.try_maybe_update(|opened| (!std::mem::replace(opened, true), ()))>
                <summary>{title}</summary>
                {live(move || if opened.get() { untrack(|| draw()) } else { nothing() })}
            </details>
        }
        .into_any()
    }
    erased(title.into(), Arc::new(draw))
}

/// As `fold`, for contents that are at hand. It stays open when they are drawn again.
pub fn filled_fold(title: String, children: Vec<AnyView>) -> AnyView {
    view! { <details class="fold"><summary>{title}</summary> {block("stack", children)}</details> }.into_any()
}

/// One of several exclusive options.
pub struct Choice {
    name: String,
    is_chosen: Read<bool>,
    choose: Act,
}

impl Choice {
    pub fn new(
        name: impl Into<String>,
        is_chosen: impl Fn() -> bool + Send + Sync + 'static,
        choose: impl Fn() + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), is_chosen: Arc::new(is_chosen), choose: Arc::new(choose) }
    }

    /// Options that set one signal.
    pub fn of<T: Copy + PartialEq + Send + Sync + 'static>(
        signal: RwSignal<T>,
        options: &[(&str, T)],
    ) -> Vec<Self> {
        options
            .iter()
            .map(|&(name, own)| Self::new(name, move || signal.get() == own, move || signal.set(own)))
            .collect()
    }
}

/// Radio buttons in a row.
pub fn segments(label: &'static str, choices: Vec<Choice>) -> AnyView {
    let group = new_id();
    let segments = choices.into_iter().map(|Choice { name, is_chosen, choose }| {
        view! {
            <label>
                <input type="radio" name=group.clone() prop:checked=move || is_chosen() on:change=move |_| choose() />
                <span>{name}</span>
            </label>
        }
    });
    view! { <div class="segments" role="radiogroup" aria-label=label>{segments.collect::<Vec<_>>()}</div> }
        .into_any()
}

pub fn select(label: impl Into<String>, choices: Vec<Choice>) -> AnyView {
    let acts: Vec<Act> = choices.iter().map(|choice| choice.choose.clone()).collect();
    let options = choices.into_iter().enumerate().map(|(index, Choice { name, is_chosen, .. })| {
        view! { <option value=index.to_string() prop:selected=move || is_chosen()>{name}</option> }
    });
    let choose = move |event| {
        if let Some(act) = event_target_value(&event).parse().ok().and_then(|index: usize| acts.get(index)) {
            act();
        }
    };
    let id = new_id();
    view! {
        <div class="field">
            <label for=id.clone()>{label.into()}</label>
            <select id=id on:change=choose>{options.collect::<Vec<_>>()}</select>
        </div>
    }
    .into_any()
}

pub fn checkbox(
    name: impl Into<String>,
    is_on: impl Fn() -> bool + Send + Sync + 'static,
    set: impl Fn(bool) + Send + Sync + 'static,
) -> AnyView {
    fn erased(name: String, is_on: Read<bool>, set: Box<dyn Fn(bool) + Send>) -> AnyView {
        view! {
            <label class="check">
                <input type="checkbox" prop:checked=move || is_on() on:change=move |event| set(event_target_checked(&event)) />
                {name}
            </label>
        }
        .into_any()
    }
    erased(name.into(), Arc::new(is_on), Box::new(set))
}

/// Text that is kept in a signal, outside the matchup.
pub fn text_box(label: &'static str, text: RwSignal<String>) -> AnyView {
    let id = new_id();
    view! {
        <div class="field wide">
            <label for=id.clone()>{label}</label>
            <input id=id type="text" maxlength="120" autocomplete="off" prop:value=text on:input=move |event| text.set(event_target_value(&event)) />
        </div>
    }
    .into_any()
}

/// A count between two buttons.
pub fn stepper(label: &str, count: Memo<i32>, step: Arc<dyn Fn(i32) + Send + Sync>) -> AnyView {
    let button = |sign: &str, word: &str, by: i32| {
        let step = step.clone();
        labelled_button("quiet", sign.into(), Some(format!("{word}: {label}")), Arc::new(move || step(by)))
    };
    view! {
        <div class="stepper" role="group" aria-label=label.to_owned()>
            <span>{label.to_owned()}</span>
            {button("−", "Fewer", -1)}
            <b aria-live="polite">{move || count.get().to_string()}</b>
            {button("+", "More", 1)}
        </div>
    }
    .into_any()
}

/// Text to copy by hand, for when the clipboard is refused.
pub fn readout(label: &'static str, text: Memo<String>) -> AnyView {
    let id = new_id();
    view! {
        <div class="field wide">
            <label for=id.clone()>{label}</label>
            <textarea id=id readonly rows="3" prop:value=text></textarea>
        </div>
    }
    .into_any()
}

/// The first cell of each row is its header.
pub fn table(caption: impl Into<String>, columns: &[&str], rows: Vec<Vec<String>>) -> AnyView {
    let head = columns.iter().map(|&name| view! { <th scope="col">{name.to_owned()}</th> });
    let body = rows.into_iter().map(|row| {
        let mut cells = row.into_iter();
        let first = cells.next();
        view! {
            <tr>
                <th scope="row">{first}</th>
                {cells.map(|cell| view! { <td>{cell}</td> }).collect::<Vec<_>>()}
            </tr>
        }
    });
    view! {
        <table>
            <caption>{caption.into()}</caption>
            <thead>
                <tr>{head.collect::<Vec<_>>()}</tr>
            </thead>
            <tbody>{body.collect::<Vec<_>>()}</tbody>
        </table>
    }
    .into_any()
}
