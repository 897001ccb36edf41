//! One row: a switch, what it costs, what it does, and what it would change.

use leptos::prelude::*;
use plaguetally_armies::{
    preview::Preview,
    toggle::{Switch, Toggle},
};

use crate::{state::App, widgets::new_id};

pub fn row(app: App, toggle: Toggle) -> AnyView {
    let is_on = app.watch(move |matchup| toggle.is_on(matchup));
    let objection = app.watch(move |matchup| toggle.objections(matchup).into_iter().next());
    let preview = Memo::new(move |_| match &*app.duel.read() {
        Ok(duel) => toggle.preview(&app.matchup.read(), duel),
        Err(_) => Preview::Unknown("there is no result".into()),
    });
    let tone = move || match &*preview.read() {
        Preview::Idle(_) | Preview::Unknown(_) => "preview idle",
        preview if preview.worth() * toggle.who.pick(1.0, -1.0) > 0.0 => "preview good",
        _ => "preview bad",
    };
    let (cost, is_bought) = (toggle.cost(), toggle.rule().is_some() && toggle.cost().is_some());
    // A stratagem always keeps its last line, so that rows stay put when one becomes a what-if.
    let standing = move || match objection.get() {
        Some(why) => Some(format!("What-if: {why}")),
        None => is_bought.then(|| {
            toggle
                .rule()
                .and_then(|rule| rule.detachment())
                .map_or("Core stratagem", |own| own.name())
                .to_owned()
        }),
    };
    let is_plague = matches!(toggle.switch, Switch::Plague(_));
    let [name_id, cost_id, summary_id, preview_id, standing_id] = [(); 5].map(|()| new_id());
    view! {
        <label class="toggle">
            <input
                type=if is_plague { "radio" } else { "checkbox" }
                name=is_plague.then(|| format!("{}-plague", toggle.who.whose()))
                aria-labelledby=name_id.clone()
                aria-describedby=format!("{cost_id} {summary_id} {preview_id} {standing_id}")
                prop:checked=is_on
                on:change=move |event| app.change(|matchup| toggle.set(matchup, event_target_checked(&event)))
            />
            <span class="name">
                <span id=name_id>{toggle.name()}</span>
                " "
                <span id=cost_id class="cost">{cost}</span>
            </span>
            <span id=summary_id class="summary">{toggle.summary()}</span>
            <span id=preview_id class=tone>{move || preview.read().text()}</span>
            <span id=standing_id class="standing" class:what-if=move || objection.read().is_some()>{standing}</span>
        </label>
    }
    .into_any()
}
