//! A unit as a target. Attackers are lowered this way too, for the harm that they suffer.

use plaguetally_engine as engine;
use plaguetally_engine::{Condition, Demise, Effect, Line};

use super::{
    Lowering, always,
    changes::defence_modifiers,
    named::{Listed, distinct},
};
use crate::{
    Flag, Model, Problem, Unit,
    book::{Action, Scope},
    problem::Path,
};

impl<'s> Lowering<'s> {
    pub(super) fn defences(
        &mut self,
        unit: &'s Unit,
        rules: &[Listed],
        path: &Path<'_>,
    ) -> Result<engine::Unit<'s>, Problem> {
        let mut lowered = engine::Unit {
            lines: unit.models.iter().map(|model| line(unit, model)).collect(),
            starting_strength: unit.starting_strength.unwrap_or_else(|| unit.model_count()) as u16,
            splits: self.scenario.rulings.split_starting_strength,
            engaged: unit.is(Flag::Engaged),
            defence: unit.defence.0.iter().flat_map(defence_modifiers).collect(),
        };
        if unit.is(Flag::Cover) {
            lowered.defence.push(always("Cover", Effect::Cover));
        }
        for (rule, places) in distinct(rules) {
            let whole_unit = places.iter().any(|place| place.line.is_none());
            let bearers =
                places.iter().filter_map(|place| place.line).fold(0u128, |lines, line| lines | 1 << line);
            for clause in rule.clauses {
                let Action::Defence(effect) = clause.action else { continue };
                if let Some(line) = places.iter().find_map(|place| place.weapon.and(place.line)) {
                    let message = format!(
                        "{} is defensive, so list it on the model or the unit, not on a weapon",
                        rule.name
                    );
                    return Err(Problem::new(
                        "conflict",
                        path.item("models", line).field("weapons"),
                        message,
                    ));
                }
                let mut modifier = self.modifier(rule, clause, effect);
                modifier.conditions.extend((!whole_unit).then_some(match clause.scope {
                    Scope::Unit => Condition::AnyLiving(bearers),
                    Scope::EveryModel => Condition::NoneLiving(!bearers),
                }));
                lowered.defence.push(modifier);
            }
        }
        Ok(lowered)
    }
}

fn line<'s>(unit: &Unit, model: &'s Model) -> Line<'s> {
    let invulnerable = model.invulnerable.map(|roll| always("", Effect::Invulnerable(roll as u8)));
    let feel_no_pain = model.feel_no_pain.map(|roll| always("", Effect::FeelNoPain(roll as u8)));
    let changes = model.defence.0.iter().flat_map(defence_modifiers);
    Line {
        count: model.count as u16,
        toughness: model.toughness,
        save: model.save,
        wounds: model.wounds as u16,
        wounds_lost: model.wounds_lost as u16,
        character: model.character,
        monster_or_vehicle: unit.model_has(model, "monster") || unit.model_has(model, "vehicle"),
        keywords: 0,
        demise: model.deadly_demise.map(|amount| Demise { on: 6, mortal_wounds: amount.0 }),
        defence: invulnerable.into_iter().chain(feel_no_pain).chain(changes).collect(),
    }
}
