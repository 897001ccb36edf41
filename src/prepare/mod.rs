//! The Prepare tab: both lists, and army against army.

mod compare;
mod lists;
mod map;
mod notes;
mod review;
mod targets;

use leptos::prelude::*;
use plaguetally_format::Who;
use plaguetally_game::stored::import::Import;

use self::{compare::Comparison, lists::ListCard, review::Review};
use crate::{
    browser::Storage,
    panels::{Closable, Saved, Share},
    state::{Panel, Screen},
};

#[component]
pub fn Prepare() -> impl IntoView {
    let (panel, import) = (expect_context::<Screen>().panel, RwSignal::new(Import::read(&Storage::Tab)));
    // Failing this, the import is only lost with a reload or a change of tab.
    Effect::new(move || _ = import.read().write(&Storage::Tab));
    let reviewed = Memo::new(move |_| import.read().review.as_ref().map(|review| review.who));
    let body = move || {
        match reviewed.get() {
        Some(who) => view! { <Review who import=import.into() /> }.into_any(),
        None => view! { <Comparison>{Who::BOTH.map(|who| view! { <ListCard who import=import.into() /> })}</Comparison> }.into_any(),
    }
    };
    view! {
        <div class="stack prepare">
            <Show when=move || panel.get() == Some(Panel::Saved)><Closable><Saved /></Closable></Show>
            <Show when=move || panel.get() == Some(Panel::Share)><Closable><Share /></Closable></Show>
            {body}
        </div>
    }
}
