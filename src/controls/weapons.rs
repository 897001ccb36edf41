//! Which weapons each side uses, and the way to overrule that.

use leptos::prelude::*;
use plaguetally_armies::matchup::{Matchup, Who};
use plaguetally_rules::{Phase, Weapon};

use crate::{
    state::App,
    units::form::Form,
    widgets::{block, checkbox, group, live, paragraph},
};

pub fn panel(app: App) -> AnyView {
    let mut parts =
        vec![paragraph("muted", "Untick a weapon or profile to rule it out; the next best is used instead.")];
    parts.extend(Who::BOTH.map(|who| side(app, who)));
    block("stack", parts)
}

fn name(weapon: &Weapon) -> &str {
    weapon.name.as_deref().unwrap_or("Unnamed weapon")
}

fn weapons(matchup: &Matchup, who: Who) -> impl Iterator<Item = &Weapon> {
    let all = matchup.side(who).unit.models.iter().flat_map(|model| &model.weapons);
    all.filter(|weapon| weapon.is_melee() == (matchup.phase == Phase::Fight))
}

fn side(app: App, who: Who) -> AnyView {
    let names = app.watch(move |matchup| {
        let mut names: Vec<String> = Vec::new();
        weapons(matchup, who).for_each(|weapon| {
            names.extend((!names.iter().any(|own| own == name(weapon))).then(|| name(weapon).into()))
        });
        names
    });
    let rows = live(move || block("", names.get().into_iter().map(|own| row(app, who, own)).collect()));
    let best = Form::unit(app, who)
        .flag("Choose legal weapons, the best against this target", |unit| &mut unit.choices.best_weapons);
    group(who.pick("Your weapons", "Their weapons"), vec![best, rows])
}

fn row(app: App, who: Who, own: String) -> AnyView {
    let own = StoredValue::new(own);
    let is_named = move |weapon: &Weapon| name(weapon) == *own.read_value();
    let is_allowed =
        app.watch(move |matchup| weapons(matchup, who).any(|weapon| is_named(weapon) && !weapon.unused));
    let allow = move |on: bool| {
        app.change(|matchup| {
            let all = matchup.side_mut(who).unit.models.iter_mut().flat_map(|model| &mut model.weapons);
            all.filter(|weapon| is_named(weapon)).for_each(|weapon| weapon.unused = !on);
        });
    };
    let users = move || {
        let duel = app.shown.read();
        let strike = duel.as_ref()?.strike(who);
        let lines = strike.report.explanation.as_ref()?.weapons_used.iter().filter_map(
            |&[attacker, line, weapon]| {
                let model = strike.scenario.attackers.get(attacker)?.models.get(line)?;
                is_named(model.weapons.get(weapon)?).then_some(model.count)
            },
        );
        Some(lines.sum::<i32>()).filter(|&models| models > 0)
    };
    let state = live(move || {
        users().map_or_else(
            || paragraph("muted", "not used"),
            |models| paragraph("verdict", format!("used by {models}")),
        )
    });
    block("spaced", vec![checkbox(own.get_value(), move || is_allowed.get(), allow), state])
}
