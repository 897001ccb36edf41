//! Where the units stand, what they have done, and the choices and rulings that follow.

use std::sync::Arc;

use leptos::prelude::*;
use plaguetally_armies::{
    matchup::Who,
    toggle::{Switch, Toggle},
};
use plaguetally_rules::{Edition, Flag, Phase, Range, book, bounds, spread::decimal};

use super::toggle::row;
use crate::{
    state::App,
    units::form::Form,
    widgets::{Field, Keys, block, group, live},
};

const SHOOTING: [Flag; 9] = [
    Flag::Cover,
    Flag::HalfRange,
    Flag::Stationary,
    Flag::Advanced,
    Flag::Engaged,
    Flag::Overwatch,
    Flag::Indirect,
    Flag::Spotted,
    Flag::PlungingFire,
];

pub fn panel(app: App) -> AnyView {
    let setting = app.watch(|matchup| (matchup.edition, matchup.phase));
    live(move || {
        let (edition, phase) = setting.get();
        let mut parts: Vec<AnyView> =
            (phase == Phase::Shooting).then(|| block("fields", vec![distance(app)])).into_iter().collect();
        parts.extend(Who::BOTH.map(|who| side(app, who, edition, phase)));
        if edition == Edition::Eleventh {
            let toggle = Toggle { who: Who::You, switch: Switch::ReduceDevastatingWounds };
            parts.push(group("Open ruling", vec![row(app, toggle)]));
        }
        block("toggles", parts)
    })
}

fn side(app: App, who: Who, edition: Edition, phase: Phase) -> AnyView {
    let flags = if phase == Phase::Shooting { &SHOOTING[..] } else { &[Flag::Charged] };
    let stealth = book::find(edition, "stealth").filter(|_| phase == Phase::Shooting).map(Switch::Rule);
    let decline = (edition == Edition::Eleventh).then_some(Switch::DeclineLethalHits);
    let switches = flags
        .iter()
        .copied()
        .map(Switch::Flag)
        .chain(stealth)
        .chain(decline)
        .chain(who.pick(Some(Switch::Tactics), None));
    let mut rows: Vec<AnyView> = switches.map(|switch| row(app, Toggle { who, switch })).collect();

    if phase == Phase::Shooting && !app.matchup.read_untracked().side(who).is_foreign() {
        let form = Form::unit(app, who);
        rows.push(block(
            "fields",
            vec![form.optional("Poxwalkers for Shambling Wall (10 if empty)", bounds::MODELS, |unit| {
                &mut unit.screen
            })],
        ));
    }
    group(who.pick("Your unit", "Their unit"), rows)
}

fn distance(app: App) -> AnyView {
    let field = Field {
        label: "Distance in inches (optional)".into(),
        keys: Keys::Decimal,
        get: Arc::new(|matchup| {
            matchup.distance.map(|inches| decimal(inches, u32::from(inches.fract() != 0.0)))
        }),
        set: Arc::new(|matchup, text| {
            matchup.distance = match Range::parse(&text.replace(',', ".")) {
                _ if text.trim().is_empty() => None,
                Ok(Range::Inches(inches)) => Some(inches),
                _ => return Err("Use a number of inches, or leave it empty.".into()),
            };
            Ok(())
        }),
    };
    field.view(app)
}
