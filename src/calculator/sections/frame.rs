//! What the sections share.

use leptos::prelude::*;
use plaguetally_format::Who;
use plaguetally_game::Section;
use plaguetally_rulebook::spread::Spread;

use crate::{
    answer::Answer,
    state::{Progress, Screen},
    widgets::{BarChart, Bars, ChanceTable, Figure, Fold},
};

/// One is open at a time, and its figures then stay in view under the outcome.
#[component]
pub fn SectionCard(
    section: Section,
    title: &'static str,
    /// What the figures are for.
    #[prop(into)]
    setting: TextProp,
    figures: Memo<Vec<Figure>>,
    #[prop(optional)] progress: Option<Progress>,
    #[prop(into)] error: TextProp,
    children: ChildrenFn,
) -> impl IntoView {
    let screen = expect_context::<Screen>();
    let is_open = Memo::new(move |_| screen.view.read().section == Some(section));
    let flip = move |_| {
        if is_open.get_untracked() {
            screen.view.write().section = None
        } else {
            screen.open_section(section)
        }
    };
    let shared = setting.clone();
    Effect::new(move || {
        if is_open.get() {
            let is_ready = progress.is_none_or(Progress::is_done);
            screen.answer.set(if is_ready {
                format!("{title} ({}): {}", shared.get(), Figure::sentences(&figures.read()))
            } else {
                String::new()
            });
        }
    });
    view! {
        <section id=Screen::anchor(section) class="section" class:open=is_open aria-label=title>
            <h2>
                <button type="button" aria-expanded=move || is_open.get().to_string() on:click=flip>
                    {title} " " <span class="setting">{move || setting.get()}</span>
                </button>
            </h2>
            <Answer figures progress error />
            <div class="stack body">{move || is_open.get().then(|| untrack(&*children))}</div>
        </section>
    }
}

/// `range` holds the least and the most that are possible.
#[component]
pub fn Distribution(
    noun: &'static str,
    who: Who,
    chances: Vec<f64>,
    #[prop(optional)] range: Option<[usize; 2]>,
) -> impl IntoView {
    let range = range.unwrap_or([0, chances.len().saturating_sub(1)]);
    view! { <SpreadChart noun who spread=Spread::new(&chances, Some(range)) limit=range[1] /> }
}

#[component]
pub fn SpreadChart(noun: &'static str, who: Who, spread: Spread, limit: usize) -> impl IntoView {
    let bars = Bars::new(noun, &spread, limit, false);
    view! {
        <div class=who.pick("way you", "way they")>
            <BarChart bars=bars.clone() />
            <Fold title=format!("{noun}, as a table")><ChanceTable bars=bars.clone() /></Fold>
        </div>
    }
}
