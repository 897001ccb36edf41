//! Where the units stand, what they have done, and the choices and rulings that follow.

use std::sync::Arc;

use leptos::prelude::*;
use plaguetally_armies::{
    matchup::Who,
    toggle::{Switch, Toggle},
};
use plaguetally_rules::{Edition, Flag, Phase, Range, book, spread::decimal};

use super::toggle::{row, rule_row};
use crate::{
    state::App,
    widgets::{Field, Keys, block, group, live},
};

const SHOOTING: [(Flag, &str, &str); 9] = [
    (Flag::Cover, "In cover", "Shots at this unit meet cover."),
    (Flag::HalfRange, "Within half range", "For Rapid Fire and Melta."),
    (Flag::Stationary, "Stationary", "For Heavy weapons."),
    (Flag::Advanced, "Advanced", "Only Assault weapons fire."),
    (Flag::Engaged, "Engaged", "Pistols only, or -1 to hit for big guns."),
    (Flag::Overwatch, "Overwatch", "Only a natural 6 hits."),
    (Flag::Indirect, "Firing indirectly", "No target model is visible."),
    (Flag::Spotted, "Has a spotter", "A friendly unit sees the target."),
    (Flag::PlungingFire, "Plunging Fire", "Shooting from high ground."),
];
const FIGHT: [(Flag, &str, &str); 1] = [(Flag::Charged, "Charged", "For Lance weapons.")];

pub fn panel(app: App) -> AnyView {
    let setting = app.watch(|matchup| (matchup.edition, matchup.phase));
    live(move || {
        let (edition, phase) = setting.get();
        let mut parts: Vec<AnyView> =
            (phase == Phase::Shooting).then(|| block("fields", vec![distance(app)])).into_iter().collect();
        parts.extend(Who::BOTH.map(|who| side(app, who, edition, phase)));
        if edition == Edition::Eleventh {
            let toggle = Toggle { who: Who::You, switch: Switch::ReduceDevastatingWounds };
            let summary = "Rules such as Disgustingly Resilient also work on them. As written they do not.";
            parts.push(group("Open ruling", vec![row(app, toggle, "Reduce Devastating Wounds", summary)]));
        }
        block("toggles", parts)
    })
}

fn side(app: App, who: Who, edition: Edition, phase: Phase) -> AnyView {
    let flags = if phase == Phase::Shooting { &SHOOTING[..] } else { &FIGHT };
    let toggle = |switch| Toggle { who, switch };
    let mut rows: Vec<AnyView> = flags
        .iter()
        .map(|&(flag, name, summary)| row(app, toggle(Switch::Flag(flag)), name, summary))
        .collect();
    let stealth = book::find(edition, "stealth").filter(|_| phase == Phase::Shooting);
    rows.extend(stealth.map(|rule| rule_row(app, toggle(Switch::Rule(rule)))));
    if edition == Edition::Eleventh {
        rows.push(row(
            app,
            toggle(Switch::DeclineLethalHits),
            "Decline Lethal Hits",
            "Roll for Devastating Wounds instead.",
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
