//! Something drawn for both directions of the outcome on show.

use leptos::prelude::*;
use plaguetally_format::Who;
use plaguetally_game::matchup::Strike;

use crate::{state::Outcomes, widgets::Note};

#[component]
pub fn EachWay(draw: impl Fn(&Strike) -> AnyView + Send + 'static) -> impl IntoView {
    let shown = expect_context::<Outcomes>().shown;
    move || {
        let outcome = shown.get()?;
        let ways = Who::BOTH.map(|who| {
            let strike = outcome.strike(who);
            let silence = |why| view! { <Note text=format!("Nothing: {why}.") /> }.into_any();
            view! { <Way who title=strike.title() body=strike.why_silent().map_or_else(|| draw(strike), silence) /> }
        });
        Some(view! { <div class="ways">{ways}</div> })
    }
}

#[component]
fn Way(who: Who, title: &'static str, body: AnyView) -> impl IntoView {
    view! { <div class=who.pick("way you", "way they")><h3>{title}</h3> {body}</div> }
}
