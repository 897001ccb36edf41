//! Battle-shock and Leadership tests.

use leptos::prelude::*;
use plaguetally_format::{Who, bounds};
use plaguetally_game::settings::MODIFIER;
use plaguetally_rulebook::spread::Chance;
use plaguetally_tactics::table::Shock;

use super::fields::{OddsFields, RuleSwitches, roll};
use crate::widgets::{Figure, Note, NumberField, Select};

pub fn figures(shock: &Shock, who: Who) -> Vec<Figure> {
    vec![
        Figure::new("Battle-shocked", Chance::counted(shock.fails), who.other()),
        Figure::new("Roll to pass", roll(Some(shock.need)), None),
    ]
}

#[component]
pub fn BattleShock(fields: OddsFields) -> impl IntoView {
    let shock = fields.watch(|table| table.battle_shock());
    let causes = move || {
        let rules = shock.get().causes.into_iter().map(|(id, name)| (Some(id), name));
        [(None, "Its Command phase".to_owned())].into_iter().chain(rules).collect()
    };
    let bravery = fields.game.watch(move |matchup| {
        let fails = Chance::counted(shock.read().fails);
        let worth = match (matchup.game.boarding_actions, shock.read().in_command_phase) {
            (true, _) => format!("buy it after a failed test. The unit always passes, and you pay {fails} of the time."),
            (false, true) => format!("buy it before the roll, once a battle. It is needed {fails} of the time, and wasted otherwise."),
            (false, false) => "it covers only the tests of the unit's own Command phase, so not this one.".into(),
        };
        format!("Insane Bravery (1 CP): {worth}")
    });
    let when = move || match fields.is_tenth() {
        true => "A unit tests when it is below half strength. Shock wears off in its next Command phase.",
        false => {
            "A unit tests at half strength or less, and stays shocked until it passes. A shocked unit cannot use Insane Bravery."
        }
    };
    view! {
        <Note class="verdict" text=bravery />
        <div class="fields">
            <Select label="Tests because of" wide=true choice=fields.odds.part(|odds| &mut odds.cause).among(causes) />
            <LeadershipFields fields />
        </div>
        <Note text=move || format!("{} No change takes Leadership past 8+.", when()) />
    }
}

#[component]
pub fn LeadershipFields(fields: OddsFields) -> impl IntoView {
    let (given, leadership) = (fields.given, fields.watch(|table| table.battle_shock().leadership));
    view! {
        <NumberField label="Leadership" bounds=bounds::LEADERSHIP value=given.part(|given| &mut given.leadership).or(move || leadership.read().value) />
        <NumberField label="Added to the roll" bounds=MODIFIER value=given.part(|given| &mut given.battle_shock).or(move || leadership.read().modifier) />
        <RuleSwitches fields switches=Memo::new(move |_| leadership.get().enemy_rules) />
    }
}
