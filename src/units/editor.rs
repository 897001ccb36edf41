//! Every number of a unit: its model lines and their weapons.

use std::sync::Arc;

use leptos::prelude::*;
use plaguetally_armies::matchup::{Matchup, Who};
use plaguetally_rules::{Model, Range, Unit, Weapon, bounds, spread::decimal};

use super::form::{Form, dice};
use crate::{
    state::App,
    widgets::{Keys, block, button, card, group, labelled_button, live, whole_number},
};

pub fn editor(app: App, who: Who) -> AnyView {
    live(move || {
        app.replacements.track();
        let weapons: Vec<usize> = app
            .matchup
            .read_untracked()
            .side(who)
            .unit
            .models
            .iter()
            .map(|model| model.weapons.len())
            .collect();
        let mut parts = vec![unit(app, who)];
        parts.extend(
            weapons.iter().enumerate().map(|(index, &count)| line(app, who, index, count, weapons.len() > 1)),
        );
        parts.push(button("quiet", "Add a model line", move || {
            app.replace(|matchup| {
                let unit = &mut matchup.side_mut(who).unit;
                unit.models.push(Model { count: 1, toughness: 4, save: 3, wounds: 2, ..Model::default() });
                unit.starting_strength = unit.starting_strength.map(|strength| strength + 1);
            });
        }));
        card("Numbers", parts)
    })
}

fn unit(app: App, who: Who) -> AnyView {
    let form = Form::unit(app, who);
    let fields = vec![
        form.name("Unit name", |unit| &mut unit.name),
        form.words("Keywords", |unit| &mut unit.keywords),
        form.optional("Starting Strength, if more", bounds::MODELS, |unit| &mut unit.starting_strength),
    ];
    block("fields", fields)
}

fn model_mut(matchup: &mut Matchup, who: Who, line: usize) -> Option<&mut Model> {
    matchup.side_mut(who).unit.models.get_mut(line)
}

/// Changes a unit's size, and keeps the number of models that it has already lost.
fn resize(unit: &mut Unit, change: impl FnOnce(&mut Vec<Model>)) {
    let before = unit.model_count();
    change(&mut unit.models);
    unit.starting_strength = unit.starting_strength.map(|strength| strength + unit.model_count() - before);
}

fn line(app: App, who: Who, line: usize, weapons: usize, removable: bool) -> AnyView {
    let whole = Form::unit(app, who);
    let form = Form::new(
        app,
        move |matchup| matchup.side(who).unit.models.get(line).cloned(),
        move |matchup| model_mut(matchup, who, line),
    );
    let count =
        move |unit: &mut Unit| unit.models.get(line).map(|model| model.count.to_string()).unwrap_or_default();
    let demise =
        |model: &mut Model| model.deadly_demise.map(|amount| amount.0.to_string()).unwrap_or_default();
    let fields = vec![
        form.name("Model name", |model| &mut model.name),
        whole.text(
            "Models",
            Keys::Number { bounds: bounds::MODELS, optional: false },
            count,
            move |unit, text| {
                let count = whole_number(text, &bounds::MODELS)?;
                resize(unit, |models| models.get_mut(line).into_iter().for_each(|model| model.count = count));
                Ok(())
            },
        ),
        form.number("Toughness", bounds::TOUGHNESS, |model| &mut model.toughness),
        form.number("Save", bounds::SAVE, |model| &mut model.save),
        form.number("Wounds", bounds::WOUNDS, |model| &mut model.wounds),
        form.optional("Invulnerable save", bounds::ROLL, |model| &mut model.invulnerable),
        form.optional("Feel No Pain", bounds::ROLL, |model| &mut model.feel_no_pain),
        form.number("Wounds lost by one", 0..=*bounds::WOUNDS.end(), |model| &mut model.wounds_lost),
        form.text("Deadly Demise", Keys::Dice, demise, |model, text| {
            model.deadly_demise = if text.trim().is_empty() { None } else { Some(dice(text)?) };
            Ok(())
        }),
        form.optional("Damaged at", bounds::WOUNDS, |model| &mut model.damaged),
        form.optional("Move", bounds::INCHES, |model| &mut model.movement),
        form.optional("Leadership", bounds::LEADERSHIP, |model| &mut model.leadership),
        form.flag("Character", |model| &mut model.character),
        form.flag("Out of sight", |model| &mut model.unseen),
    ];
    let mut parts = vec![block("fields", fields)];
    parts.extend((0..weapons).map(|index| weapon(app, who, line, index)));
    let mut actions = vec![button("quiet", "Add a weapon", move || {
        app.replace(|matchup| {
            model_mut(matchup, who, line).into_iter().for_each(|model| model.weapons.push(Weapon::basic()))
        });
    })];
    if removable {
        let remove = move || {
            app.replace(|matchup| {
                resize(&mut matchup.side_mut(who).unit, |models| _ = models.drain(line..=line))
            })
        };
        actions.push(labelled_button(
            "quiet",
            "Remove line".into(),
            Some(format!("Remove line {}", line + 1)),
            Arc::new(remove),
        ));
    }
    parts.push(block("row", actions));
    group(format!("Model line {}", line + 1), parts)
}

fn weapon(app: App, who: Who, line: usize, index: usize) -> AnyView {
    let form = Form::new(
        app,
        move |matchup| matchup.side(who).unit.models.get(line)?.weapons.get(index).cloned(),
        move |matchup| model_mut(matchup, who, line)?.weapons.get_mut(index),
    );
    let range = |weapon: &mut Weapon| match weapon.range {
        Range::Melee => "Melee".to_owned(),
        Range::Inches(inches) => decimal(inches, u32::from(inches.fract() != 0.0)),
    };
    let mut fields = vec![
        form.name("Weapon name", |weapon| &mut weapon.name),
        form.text("Range", Keys::Dice, range, |weapon, text| {
            Range::parse(text)
                .map(|range| weapon.range = range)
                .map_err(|_| "Use inches, or the word melee.".into())
        }),
        form.dice("Attacks", |weapon| &mut weapon.attacks),
        form.optional("BS or WS", bounds::ROLL, |weapon| &mut weapon.skill),
        form.number("Strength", bounds::STRENGTH, |weapon| &mut weapon.strength),
        // Players write AP with and without its sign.
        form.text(
            "AP",
            Keys::Number { bounds: bounds::AP, optional: false },
            |weapon| weapon.ap.to_string(),
            |weapon, text| whole_number(text, &bounds::CHANGE).map(|ap| weapon.ap = -ap.abs()),
        ),
        form.dice("Damage", |weapon| &mut weapon.damage),
    ];
    fields.extend(form.abilities("Abilities", |weapon| &mut weapon.abilities));
    fields.push(form.number("Copies on each model", bounds::COPIES, |weapon| &mut weapon.count));
    let remove = move || {
        app.replace(|matchup| {
            model_mut(matchup, who, line).into_iter().for_each(|model| _ = model.weapons.drain(index..=index))
        })
    };
    fields.push(labelled_button(
        "quiet",
        "Remove weapon".into(),
        Some(format!("Remove weapon {}", index + 1)),
        Arc::new(remove),
    ));
    group(format!("Weapon {}", index + 1), vec![block("fields", fields)])
}
