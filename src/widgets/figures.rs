//! The few numbers that answer a question.

use leptos::prelude::*;
use plaguetally_format::Who;

#[derive(Clone, PartialEq)]
pub struct Figure {
    pub label: String,
    pub value: String,
    /// The side whose colour it takes.
    favours: Option<Who>,
}

impl Figure {
    pub fn new(label: impl Into<String>, value: impl ToString, favours: impl Into<Option<Who>>) -> Self {
        Self { label: label.into(), value: value.to_string(), favours: favours.into() }
    }

    pub fn sentences(figures: &[Self]) -> String {
        figures
            .iter()
            .map(|figure| format!("{}: {}.", figure.label, figure.value))
            .collect::<Vec<_>>()
            .join(" ")
    }
}

#[component]
pub fn Figures(figures: Memo<Vec<Figure>>) -> impl IntoView {
    let draw = |Figure { label, value, favours }: Figure| {
        view! {
            <div class=favours.map_or("figure", |who| who.pick("figure you", "figure they"))>
                <p class="label">{label}</p>
                <p class="value">{value}</p>
            </div>
        }
    };
    view! { <div class="headline">{move || figures.get().into_iter().map(draw).collect_view()}</div> }
}
