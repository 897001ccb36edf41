//! Fields for a change to attacks or to a defence. Free-form modifiers and players' own rules share them.

use leptos::prelude::*;
use plaguetally_format::{
    AmountReroll, Attack, Defence, Reroll, SaveReroll, SingleReroll,
    ability::{ABILITIES, check_ability},
    bounds::{CHANGE, ROLL},
};

use crate::widgets::{Binding, Checkbox, Choice, Note, NumberField, OptionalNumber, Select, WordsField};

const REROLLS: &[(Option<Reroll>, &str)] = &[
    (None, "No"),
    (Some(Reroll::Ones), "Ones"),
    (Some(Reroll::Failed), "Failures"),
    (Some(Reroll::NonCritical), "All but criticals"),
];
const AMOUNT_REROLLS: &[(Option<AmountReroll>, &str)] =
    &[(None, "No"), (Some(AmountReroll::Ones), "Ones"), (Some(AmountReroll::BelowAverage), "Below average")];
const SAVE_REROLLS: &[(Option<SaveReroll>, &str)] =
    &[(None, "No"), (Some(SaveReroll::Ones), "Ones"), (Some(SaveReroll::Failed), "Failures")];

#[component]
pub fn AttackFields(attack: Binding<Attack>) -> impl IntoView {
    let singles = attack.part(|attack| &mut attack.reroll_one);
    view! {
        <div class="fields">
            <NumberField label="Hit roll" bounds=CHANGE value=attack.part(|attack| &mut attack.hit) />
            <NumberField label="Wound roll" bounds=CHANGE value=attack.part(|attack| &mut attack.wound) />
            <NumberField label="Attacks" bounds=CHANGE value=attack.part(|attack| &mut attack.attacks) />
            <NumberField label="Strength" bounds=CHANGE value=attack.part(|attack| &mut attack.strength) />
            <NumberField label="AP (−1 pierces more)" bounds=CHANGE value=attack.part(|attack| &mut attack.ap) />
            <NumberField label="Damage" bounds=CHANGE value=attack.part(|attack| &mut attack.damage) />
            <NumberField label="BS or WS (+1 is worse)" bounds=CHANGE value=attack.part(|attack| &mut attack.skill) />
            <NumberField label="AP on critical wounds" bounds=CHANGE value=attack.part(|attack| &mut attack.critical_ap) />
            <OptionalNumber label="Critical hits on" bounds=ROLL value=attack.part(|attack| &mut attack.critical_hit) />
            <OptionalNumber label="Critical wounds on" bounds=ROLL value=attack.part(|attack| &mut attack.critical_wound) />
            <Select label="Re-roll hits" choice=attack.part(|attack| &mut attack.reroll_hit).one_of(REROLLS) />
            <Select label="Re-roll wounds" choice=attack.part(|attack| &mut attack.reroll_wound).one_of(REROLLS) />
            <Select label="Re-roll Attacks" choice=attack.part(|attack| &mut attack.reroll_attacks).one_of(AMOUNT_REROLLS) />
            <Select label="Re-roll Damage" choice=attack.part(|attack| &mut attack.reroll_damage).one_of(AMOUNT_REROLLS) />
            <Checkbox name="Re-roll one hit" value=singles.contains(SingleReroll::Hit) />
            <Checkbox name="Re-roll one wound" value=singles.contains(SingleReroll::Wound) />
            <Checkbox name="Re-roll one Damage" value=singles.contains(SingleReroll::Damage) />
            <Checkbox name="Ignore hit penalties" value=attack.part(|attack| &mut attack.ignore_hit_penalties) />
            <Abilities label="Extra abilities" value=attack.part(|attack| &mut attack.abilities) />
        </div>
    }
}

#[component]
pub fn DefenceFields(defence: Binding<Defence>) -> impl IntoView {
    view! {
        <div class="fields">
            <NumberField label="Hit roll" bounds=CHANGE value=defence.part(|defence| &mut defence.hit) />
            <NumberField label="Wound roll" bounds=CHANGE value=defence.part(|defence| &mut defence.wound) />
            <NumberField label="Toughness" bounds=CHANGE value=defence.part(|defence| &mut defence.toughness) />
            <NumberField label="AP (+1 pierces less)" bounds=CHANGE value=defence.part(|defence| &mut defence.ap) />
            <NumberField label="Save roll" bounds=CHANGE value=defence.part(|defence| &mut defence.save_roll) />
            <NumberField label="Damage" bounds=CHANGE value=defence.part(|defence| &mut defence.damage) />
            <OptionalNumber label="Invulnerable save" bounds=ROLL value=defence.part(|defence| &mut defence.invulnerable) />
            <OptionalNumber label="Feel No Pain" bounds=ROLL value=defence.part(|defence| &mut defence.feel_no_pain) />
            <Select label="Re-roll saves" choice=defence.part(|defence| &mut defence.reroll_save).one_of(SAVE_REROLLS) />
            <Checkbox name="Halve Damage" value=defence.part(|defence| &mut defence.halve_damage) />
        </div>
    }
}

/// The typed list, a note on what is not understood, and a menu that saves typing.
#[component]
pub fn Abilities(label: &'static str, value: Binding<Vec<String>>) -> impl IntoView {
    let listed = move || value.get().unwrap_or_default();
    let unknown = move || {
        let unknown: Vec<String> = listed().into_iter().filter(|ability| !check_ability(ability)).collect();
        if unknown.is_empty() { String::new() } else { format!("Not modelled: {}", unknown.join(", ")) }
    };
    let others = move || {
        ABILITIES
            .into_iter()
            .map(String::from)
            .filter(|ability| !listed().contains(ability))
            .collect::<Vec<_>>()
    };
    let add = move |at: usize| {
        let ability = untrack(others).into_iter().nth(at);
        value.update(|abilities| abilities.extend(ability.clone()));
    };
    view! {
        <WordsField label value />
        <Note class="caution wide" text=unknown />
        <Select label="Add an ability" choice=Choice::menu(others, add) />
    }
}
