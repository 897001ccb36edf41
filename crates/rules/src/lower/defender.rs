//! A unit as a target. Attackers are lowered this way too, for the harm that they suffer.

use plaguetally_engine as engine;
use plaguetally_engine::{Condition, Demise, Effect, Line};

use super::{Lowering, always, changes::defence_modifiers, named::Rules};
use crate::{
    Flag, Model, Phase, Unit,
    book::{Action, Scope},
    problem::Path,
};

impl<'s> Lowering<'s> {
    pub(super) fn defences(&mut self, unit: &'s Unit, rules: &Rules, path: &Path<'_>) -> engine::Unit<'s> {
        let mut lowered = engine::Unit {
            lines: unit.models.iter().map(|model| line(unit, model)).collect(),
            starting_strength: unit.starting_strength.unwrap_or_else(|| unit.model_count()) as u16,
            splits: self.scenario.rulings.split_starting_strength,
            defence: unit.defence.0.iter().flat_map(defence_modifiers).collect(),
        };
        if unit.is(Flag::Cover) {
            lowered.defence.push(always("Cover", Effect::Cover));
        }
        for held in &rules.0 {
            for clause in held.rule.clauses {
                let effect = match clause.action {
                    Action::Defence(Effect::Screen(models)) => {
                        Effect::Screen(unit.screen.map_or(models, |own| own as u16))
                    }
                    Action::Defence(effect) => effect,
                    Action::Regenerate => {
                        for (index, line) in lowered.lines.iter_mut().enumerate() {
                            line.regenerates |= held.reaches(clause.scope, unit, index);
                        }
                        continue;
                    }
                    _ => continue,
                };
                let Some(mut modifier) = self.modifier(held.rule, clause, effect, None) else { continue };
                if held.is_mortal(unit) {
                    let bearers = held.bearers(unit);
                    modifier.conditions.extend(match clause.scope {
                        Scope::Bearer => vec![],
                        Scope::Leading => vec![Condition::AnyLiving(bearers), Condition::Guarded],
                        Scope::EveryModel => vec![Condition::NoneLiving(!bearers)],
                        _ => vec![Condition::AnyLiving(bearers)],
                    });
                }
                if let Scope::Bearer | Scope::Bodyguards | Scope::Leaders = clause.scope {
                    let reached = lowered
                        .lines
                        .iter_mut()
                        .enumerate()
                        .filter(|(line, _)| held.reaches(clause.scope, unit, *line));
                    reached.for_each(|(_, line)| line.defence.push(modifier.clone()));
                } else {
                    lowered.defence.push(modifier);
                }
            }
        }
        if rules.do_in(Action::Detonate, Phase::Fight, false) {
            self.detonate(&mut lowered, path);
        }
        lowered
    }

    /// One model explodes without a roll, so it needs a line of its own.
    fn detonate(&mut self, unit: &mut engine::Unit<'_>, path: &Path<'_>) {
        let Some(line) = unit.lines.iter_mut().find(|line| line.demise.is_some()) else { return };
        line.demise = line.demise.map(|demise| Demise { on: 1, ..demise });
        if line.count > 1 {
            let message =
                "Every model of the first line is taken to explode; give the first to fall a line of its own";
            self.warn("what-if", &path.field("rules"), message.into());
        }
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
        unseen: model.unseen,
        regenerates: false,
        keywords: 0,
        demise: model.deadly_demise.map(|amount| Demise { on: 6, mortal_wounds: amount.0 }),
        defence: invulnerable.into_iter().chain(feel_no_pain).chain(changes).collect(),
    }
}
