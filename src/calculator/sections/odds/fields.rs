//! What the tools' fields share.

use leptos::prelude::*;
use plaguetally_format::{Edition, Who};
use plaguetally_game::settings::{Odds, Overrides};
use plaguetally_tactics::table::{RuleSwitch, Table};

use crate::{
    state::GameState,
    widgets::{Binding, Checkbox},
};

#[derive(Clone, Copy)]
pub struct OddsFields {
    pub game: GameState,
    /// The unit that rolls.
    pub who: Who,
    pub odds: Binding<Odds>,
    /// The numbers that the player has given for that unit.
    pub given: Binding<Overrides>,
}

impl OddsFields {
    pub fn new(game: GameState, who: Who) -> Self {
        let (odds, given) = (
            game.settings().part(|settings| &mut settings.odds),
            game.unit_state(who).part(|state| &mut state.overrides),
        );
        Self { game, who, odds, given }
    }

    pub fn watch<T: PartialEq + Send + Sync + 'static>(self, read: fn(&Table<'_>) -> T) -> Memo<T> {
        self.game.watch(move |matchup| read(&Table::new(matchup)))
    }

    pub fn is_tenth(self) -> bool {
        self.game.with(|matchup| matchup.game.edition == Edition::Tenth)
    }
}

/// The rules that a roll counts or does not.
#[component]
pub fn RuleSwitches(fields: OddsFields, switches: Memo<Vec<RuleSwitch>>) -> impl IntoView {
    let row = move |RuleSwitch { id, name, .. }: RuleSwitch| {
        let own = id.clone();
        let value = fields.odds.convert(
            move |_| switches.read().iter().any(|switch| switch.id == own && switch.is_on),
            move |odds, is_on| _ = odds.rules.insert(id.clone(), is_on),
        );
        view! { <Checkbox name value /> }
    };
    view! { <For each=move || switches.get() key=|switch| switch.name.clone() children=row /> }
}

/// A roll of 2D6, in words.
pub fn roll(need: Option<i32>) -> String {
    match need {
        None | Some(13..) => "out of reach".into(),
        Some(..=2) => "any".into(),
        Some(need) => format!("{need}+"),
    }
}
