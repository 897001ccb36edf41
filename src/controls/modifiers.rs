//! Free-form changes to each side's attacks and defences, for rules that have no toggle.

use leptos::prelude::*;
use plaguetally_armies::matchup::Who;
use plaguetally_rules::{AmountReroll, Attack, Defence, Reroll, SaveReroll, Several, SingleReroll, bounds};

use crate::{
    state::App,
    units::form::Form,
    widgets::{block, button, fold, group},
};

pub fn panel(app: App) -> AnyView {
    let side = move |who: Who| {
        [
            fold(who.pick("Your attacks", "Their attacks"), move || attack(app, who)),
            fold(who.pick("Your defence", "Their defence"), move || defence(app, who)),
        ]
    };
    block("nested", Who::BOTH.into_iter().flat_map(side).collect())
}

fn first<T: Default>(several: &mut Several<T>) -> Option<&mut T> {
    if several.0.is_empty() {
        several.0.push(T::default());
    }
    several.0.first_mut()
}

fn attack(app: App, who: Who) -> AnyView {
    let form = Form::new(
        app,
        move |matchup| Some(matchup.side(who).unit.attack.0.first().cloned().unwrap_or_default()),
        move |matchup| first(&mut matchup.side_mut(who).unit.attack),
    );
    let rerolls = [
        ("No", None),
        ("Ones", Some(Reroll::Ones)),
        ("Failures", Some(Reroll::Failed)),
        ("All but criticals", Some(Reroll::NonCritical)),
    ];
    let amounts = [
        ("No", None),
        ("Ones", Some(AmountReroll::Ones)),
        ("Below average", Some(AmountReroll::BelowAverage)),
    ];
    let mut fields = vec![
        form.change("Hit roll", |attack: &mut Attack| &mut attack.hit),
        form.change("Wound roll", |attack| &mut attack.wound),
        form.change("Attacks", |attack| &mut attack.attacks),
        form.change("Strength", |attack| &mut attack.strength),
        form.change("AP (−1 pierces more)", |attack| &mut attack.ap),
        form.change("Damage", |attack| &mut attack.damage),
        form.change("BS or WS (+1 is worse)", |attack| &mut attack.skill),
        form.change("AP on critical wounds", |attack| &mut attack.critical_ap),
        form.optional("Critical hits on", bounds::ROLL, |attack| &mut attack.critical_hit),
        form.optional("Critical wounds on", bounds::ROLL, |attack| &mut attack.critical_wound),
        form.one_of("Re-roll hits", &rerolls, |attack| &mut attack.reroll_hit),
        form.one_of("Re-roll wounds", &rerolls, |attack| &mut attack.reroll_wound),
        form.one_of("Re-roll Attacks", &amounts, |attack| &mut attack.reroll_attacks),
        form.one_of("Re-roll Damage", &amounts, |attack| &mut attack.reroll_damage),
    ];
    let singles = [
        ("Re-roll one hit", SingleReroll::Hit),
        ("Re-roll one wound", SingleReroll::Wound),
        ("Re-roll one Damage", SingleReroll::Damage),
    ];
    fields.extend(singles.map(|(name, single)| form.member(name, single, |attack| &mut attack.reroll_one)));
    fields.push(form.flag("Ignore hit penalties", |attack| &mut attack.ignore_hit_penalties));
    fields.extend(form.abilities("Extra abilities", |attack| &mut attack.abilities));
    fields.push(button("quiet", "Clear", move || {
        app.change(|matchup| matchup.side_mut(who).unit.attack.0.clear())
    }));
    group(who.pick("Added to your attacks", "Added to their attacks"), vec![block("fields", fields)])
}

fn defence(app: App, who: Who) -> AnyView {
    let form = Form::new(
        app,
        move |matchup| Some(matchup.side(who).unit.defence.0.first().cloned().unwrap_or_default()),
        move |matchup| first(&mut matchup.side_mut(who).unit.defence),
    );
    let rerolls = [("No", None), ("Ones", Some(SaveReroll::Ones)), ("Failures", Some(SaveReroll::Failed))];
    let fields = vec![
        form.change("Hit roll", |defence: &mut Defence| &mut defence.hit),
        form.change("Wound roll", |defence| &mut defence.wound),
        form.change("Toughness", |defence| &mut defence.toughness),
        form.change("AP (+1 pierces less)", |defence| &mut defence.ap),
        form.change("Save roll", |defence| &mut defence.save_roll),
        form.change("Damage", |defence| &mut defence.damage),
        form.optional("Invulnerable save", bounds::ROLL, |defence| &mut defence.invulnerable),
        form.optional("Feel No Pain", bounds::ROLL, |defence| &mut defence.feel_no_pain),
        form.one_of("Re-roll saves", &rerolls, |defence| &mut defence.reroll_save),
        form.flag("Halve Damage", |defence| &mut defence.halve_damage),
        button("quiet", "Clear", move || app.change(|matchup| matchup.side_mut(who).unit.defence.0.clear())),
    ];
    group(
        who.pick("Added to attacks against you", "Added to attacks against them"),
        vec![block("fields", fields)],
    )
}
