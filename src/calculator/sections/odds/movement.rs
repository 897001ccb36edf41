//! Charges, and how far a unit threatens.

use leptos::prelude::*;
use plaguetally_format::Who;
use plaguetally_game::settings::{ChargeFrom, MODIFIER, MOVE, Transport};
use plaguetally_rulebook::spread::Chance;
use plaguetally_tactics::table::{ChargeOdds, ChargeRules, Threat};

use super::fields::{OddsFields, RuleSwitches, roll};
use crate::widgets::{Checkbox, Figure, Note, NumberField, Select, Table};

const TRANSPORTS: &[(Transport, &str)] = &[
    (Transport::None, "None"),
    (Transport::DisembarkFirst, "Disembarks before it moves"),
    (Transport::MoveFirst, "Disembarks after it moves"),
];

fn name(from: ChargeFrom) -> &'static str {
    match from {
        ChargeFrom::Table => "The table",
        ChargeFrom::DeepStrike => "Deep Strike",
        ChargeFrom::CloseDeepStrike => "Deep Strike, over 6\" away",
        ChargeFrom::RapidIngress => "Rapid Ingress, then a move",
        ChargeFrom::Intervention => "Heroic Intervention (1 CP)",
        ChargeFrom::CloseIntervention => "Heroic Intervention, any unit (2 CP)",
    }
}

fn percent(chance: f64) -> String {
    Chance::counted(chance).to_string()
}

pub fn charge_figures(charge: &ChargeOdds, who: Who) -> Vec<Figure> {
    vec![
        Figure::new("Charge succeeds", percent(charge.chance), who),
        Figure::new("Roll needed", roll(charge.need), None),
    ]
}

pub fn threat_figures(threat: &Threat, who: Who) -> Vec<Figure> {
    let inches = |label: &str, inches: i32| Figure::new(label, format!("{inches}\""), who);
    match &threat.reach {
        Some(reach) => {
            vec![inches("Even odds to charge", reach.even_odds), inches("Longest charge", reach.longest)]
        }
        None => vec![inches("Reach", threat.base)],
    }
}

#[component]
pub fn Charge(fields: OddsFields) -> impl IntoView {
    let (OddsFields { odds, given, .. }, charge) = (fields, fields.watch(|table| table.charge()));
    let origins = move || charge.get().origins.into_iter().map(|from| (from, name(from).into())).collect();
    let gap = odds.convert(move |_| charge.get().gap.unwrap_or(1), |odds, gap| odds.gap = Some(gap));
    let reroll = move || match charge.get() {
        ChargeOdds { with_reroll: None, .. } => {
            "No Command Re-roll: the unit has had its one stratagem for this phase.".into()
        }
        ChargeOdds { with_reroll: Some(chance), rules, .. } if !rules.reroll => {
            format!("With a Command Re-roll: {}.", percent(chance))
        }
        _ => String::new(),
    };
    let table = move || {
        let rows = charge.get().by_gap.into_iter().map(|(gap, need, once, again)| {
            vec![format!("{gap}\""), roll(need), percent(once), percent(again)]
        });
        view! { <Table caption="Charges" columns=&["Gap up to", "Roll", "Chance", "Re-rolling"] rows=rows.collect() /> }
    };
    view! {
        <Note class="verdict" text=reroll />
        <div class="fields">
            <Select label="Charging from" choice=odds.part(|odds| &mut odds.from).among(origins) />
            <Show when=move || charge.read().gap.is_some()>
                <NumberField label="Gap in inches, rounded up" bounds=1..=13 value=gap />
            </Show>
            <Show when=move || charge.read().from == ChargeFrom::RapidIngress>
                <NumberField label="Extra inches kept away" bounds=0..=12 value=odds.part(|odds| &mut odds.further) />
                <NumberField label="Move" bounds=MOVE value=given.part(|given| &mut given.movement).or(move || charge.read().movement) />
            </Show>
            <ChargeFields fields rules=Memo::new(move |_| charge.get().rules) />
        </div>
        {table}
        <Note text=move || if fields.is_tenth() { "The last inch is Engagement Range, and is not rolled for." } else { "The roll must cover the whole gap." } />
    }
}

#[component]
fn ChargeFields(fields: OddsFields, rules: Memo<ChargeRules>) -> impl IntoView {
    view! {
        <NumberField label="Added to the charge" bounds=MODIFIER value=fields.given.part(|given| &mut given.charge).or(move || rules.read().modifier) />
        <Checkbox name="Re-roll a failed charge" value=fields.given.part(|given| &mut given.reroll_charge).or(move || rules.read().reroll) />
        <RuleSwitches fields switches=Memo::new(move |_| rules.get().enemy_rules) />
    }
}

#[component]
pub fn ThreatRange(fields: OddsFields) -> impl IntoView {
    let (OddsFields { odds, given, .. }, threat) = (fields, fields.watch(|table| table.threat()));
    let transport = odds.part(|odds| &mut odds.transport);
    let on_foot = move || {
        view! {
            <NumberField label="Move" bounds=MOVE value=given.part(|given| &mut given.movement).or(move || threat.read().movement) />
            <Checkbox name="Re-roll Advances" value=given.part(|given| &mut given.reroll_advance).or(move || threat.read().reroll_advance) />
            <Checkbox name="Can charge after Advancing" value=given.part(|given| &mut given.advance_and_charge) />
        }
    };
    let tables = move || {
        let reach = threat.get().reach?;
        let rows = |rows: Vec<(i32, f64)>| {
            rows.into_iter().map(|(inches, chance)| vec![format!("{inches}\""), percent(chance)]).collect()
        };
        Some(view! {
            <Table caption="Moving, then charging" columns=&["Enemy within", "Chance"] rows=rows(reach.charges) />
            {(!reach.advances.is_empty()).then(|| view! { <Table caption="Advancing" columns=&["Covers", "Chance"] rows=rows(reach.advances) /> })}
        })
    };
    let scouts = move || match threat.get() {
        Threat { scouts: 0, .. } => String::new(),
        Threat { scouts_keep_off: inches, .. } => {
            format!(
                "Scouts move before the first turn only, and must end over {inches}\" from enemies. Set it to 0 for a later turn."
            )
        }
    };
    view! {
        <Note class="verdict" text=move || if threat.read().reach.is_none() { "After its transport has moved, the unit can neither move nor charge." } else { "" } />
        <div class="fields">
            <NumberField label="Scouts move" bounds=MOVE value=given.part(|given| &mut given.scouts).or(move || threat.read().scouts) />
            <Select label="Transport" choice=transport.one_of(TRANSPORTS) />
            <Show when=move || transport.get() == Some(Transport::MoveFirst) fallback=on_foot>
                <NumberField label="The transport's Move" bounds=MOVE value=odds.part(|odds| &mut odds.transport_move).or(move || threat.read().transport_move) />
                <RuleSwitches fields switches=Memo::new(move |_| threat.get().ramps) />
            </Show>
            <Show when=move || threat.read().reach.is_some()>
                <ChargeFields fields rules=Memo::new(move |_| threat.get().rules) />
            </Show>
        </div>
        {tables}
        <Note text=scouts />
    }
}
