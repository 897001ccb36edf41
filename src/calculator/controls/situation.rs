//! Where the units stand, what they have done, and the choices and rulings that follow.

use leptos::prelude::*;
use plaguetally_format::{Edition, Phase, Who, bounds};
use plaguetally_game::{Switch, Toggle};

use crate::{
    rules::{Distance, Toggles},
    state::GameState,
    widgets::OptionalNumber,
};

#[component]
pub fn Situation() -> impl IntoView {
    let game = expect_context::<GameState>();
    let shoots = game.watch(|matchup| matchup.game.attacks.include(Phase::Shooting));
    let is_eleventh = game.watch(|matchup| matchup.game.edition == Edition::Eleventh);
    let side = move |who: Who| {
        let (toggles, screen) = (
            game.watch(move |matchup| matchup.situation(who)),
            game.watch(move |matchup| matchup.screening_rule(who)),
        );
        let screen = move || {
            let (name, usual) = screen.get()?;
            let value = game.unit_state(who).part(|state| &mut state.screen);
            Some(
                view! { <OptionalNumber label=format!("Models for {name} ({usual} if empty)") bounds=bounds::MODELS value /> },
            )
        };
        view! {
            {move || view! { <Toggles label=who.pick("Your unit", "Their unit") toggles=toggles.get() /> }}
            {screen}
        }
    };
    view! {
        <div class="toggles">
            <Show when=move || shoots.get()><Distance /></Show>
            {Who::BOTH.map(side)}
            <Show when=move || is_eleventh.get()>
                <Toggles label="Open ruling" toggles=vec![Toggle { who: Who::You, switch: Switch::ReduceDevastatingWounds }] />
            </Show>
        </div>
    }
}
