//! Free-form changes to each side's attacks and defences, for rules that have no toggle.

use leptos::prelude::*;
use plaguetally_format::{Several, Who};

use crate::{
    rules::{AttackFields, DefenceFields},
    state::GameState,
    widgets::{Binding, Button, Fold, Group},
};

#[component]
pub fn Modifiers() -> impl IntoView {
    let game = expect_context::<GameState>();
    let side = move |who: Who| {
        let (attack, defence) = (
            game.unit_state(who).part(|state| &mut state.attack),
            game.unit_state(who).part(|state| &mut state.defence),
        );
        view! {
            <Fold title=who.pick("Your attacks", "Their attacks")>
                <Group label=who.pick("Added to your attacks", "Added to their attacks")>
                    <AttackFields attack=first(attack) />
                    <Button text="Clear" on_press=move || attack.set(Several::default()) />
                </Group>
            </Fold>
            <Fold title=who.pick("Your defence", "Their defence")>
                <Group label=who.pick("Added to attacks against you", "Added to attacks against them")>
                    <DefenceFields defence=first(defence) />
                    <Button text="Clear" on_press=move || defence.set(Several::default()) />
                </Group>
            </Fold>
        }
    };
    view! { <div class="nested">{Who::BOTH.map(side)}</div> }
}

fn first<T: Clone + Default + 'static>(several: Binding<Several<T>>) -> Binding<T> {
    several.maybe(|several| {
        several.0.resize_with(several.0.len().max(1), T::default);
        several.0.first_mut()
    })
}
