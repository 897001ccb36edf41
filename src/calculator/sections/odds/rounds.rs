//! What changes from one battle round to the next.

use leptos::prelude::*;
use plaguetally_format::{Who, bounds, rule::BattleSize};
use plaguetally_game::settings::GAP;
use plaguetally_tactics::table::{AuraRange, RuleSwitch};

use super::fields::{OddsFields, RuleSwitches};
use crate::{
    rules::Apply,
    widgets::{Figure, Group, Note, NumberField, Offer, Select, Table},
};

const SIZES: &[(BattleSize, &str)] = &[
    (BattleSize::Incursion, "Incursion"),
    (BattleSize::StrikeForce, "Strike Force"),
    (BattleSize::Onslaught, "Onslaught"),
];

pub fn aura_figures(aura: &AuraRange, who: Who) -> Vec<Figure> {
    let reached = aura.reached_by.as_ref().map(|_| who);
    vec![
        Figure::new(&aura.name, format!("{}\"", aura.by_round[aura.round as usize - 1]), who),
        Figure::new(&aura.status, if reached.is_some() { "Yes" } else { "No" }, reached),
    ]
}

#[component]
pub fn Aura(fields: OddsFields) -> impl IntoView {
    let (odds, aura) = (fields.odds, fields.watch(|table| table.aura()));
    let switches = move |pick: fn(AuraRange) -> Vec<RuleSwitch>| {
        Memo::new(move |_| aura.get().map(pick).unwrap_or_default())
    };
    let number = move |pick: fn(AuraRange) -> Option<i32>| move || aura.get().and_then(pick);
    let (gap, objective, picks) =
        (number(|aura| Some(aura.gap)), number(|aura| aura.objective), number(|aura| aura.picks));
    let verdict = move || {
        let aura = aura.get()?;
        let choice = aura
            .choices
            .get(aura.round as usize - 1)
            .and_then(|id| aura.options.iter().find(|(own, _)| own == id));
        let choice = choice.map(|(_, name)| format!(", {name}")).unwrap_or_default();
        let title = format!("{}{}{choice}", if aura.reached_by.is_some() { "" } else { "Not " }, aura.status);
        let detail = aura.reached_by.map_or("Nothing reaches the enemy unit.".into(), |name| {
            format!("{name} reaches the enemy unit.")
        });
        Some(view! { <Offer title=title.clone() detail><Apply about=title edit=aura.edit /></Offer> })
    };
    let round = move |round: usize| {
        let chosen = odds.convert(
            move |_| aura.get().and_then(|aura| aura.choices.get(round).cloned()).unwrap_or_default(),
            move |odds, id| odds.by_round[round] = Some(id),
        );
        view! { <Select label=format!("Round {}", round + 1) choice=chosen.among(move || aura.get().map(|aura| aura.options).unwrap_or_default()) /> }
    };
    let table = move || {
        let rows = aura
            .get()?
            .by_round
            .into_iter()
            .zip(1..)
            .map(|(inches, round): (_, i32)| vec![round.to_string(), format!("{inches}\"")]);
        Some(view! { <Table caption="By round" columns=&["Round", "Range"] rows=rows.collect() /> })
    };
    view! {
        {verdict}
        <div class="fields">
            <NumberField label="Battle round" bounds=bounds::ROUNDS value=odds.part(|odds| &mut odds.round).or(|| 1) />
            <NumberField label="Inches to the nearest model" bounds=GAP value=odds.part(|odds| &mut odds.nearest).or(move || gap().unwrap_or(0)) />
        </div>
        <Group label="Added range"><div class="fields"><RuleSwitches fields switches=switches(|aura| aura.boosts) /></div></Group>
        <Group label="From afar">
            <div class="fields">
                <RuleSwitches fields switches=switches(|aura| aura.spreads) />
                <Show when=move || objective().is_some()>
                    <NumberField label="Inches to that objective" bounds=GAP value=odds.part(|odds| &mut odds.objective).or(move || objective().unwrap_or(0)) />
                </Show>
                <Show when=move || picks().is_some()>
                    <Select label="Battle size" choice=odds.part(|odds| &mut odds.size).one_of(SIZES) />
                    <Note class="muted wide" text=move || format!("Units that can be picked each round: {}.", picks().unwrap_or(0)) />
                </Show>
            </div>
        </Group>
        <Group label="Choosing afresh each round">
            <div class="fields">
                <RuleSwitches fields switches=switches(|aura| aura.rechoosers) />
                <For each=move || 0..aura.get().map_or(0, |aura| aura.choices.len()) key=|&round| round children=round />
            </div>
        </Group>
        {table}
    }
}

#[component]
pub fn Reinforcements(fields: OddsFields) -> impl IntoView {
    let arrivals = fields.watch(|table| table.arrivals().unwrap_or_default());
    let table = move || {
        let by_round = arrivals.get().by_round;
        let rows = (1..=5).map(|round| {
            [round as i32, by_round[round - 1], by_round[..round].iter().sum()]
                .map(|number| number.to_string())
                .into()
        });
        view! { <Table caption="Models added" columns=&["Round", "That round", "So far"] rows=rows.collect() /> }
    };
    view! {
        <Note text=move || arrivals.get().summary />
        <Select label="Battle size" choice=fields.odds.part(|odds| &mut odds.size).one_of(SIZES) />
        {table}
    }
}
