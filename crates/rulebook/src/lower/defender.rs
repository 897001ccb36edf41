//! A unit as a target. Attackers are lowered this way too, for the harm that they suffer.

use plaguetally_engine as engine;
use plaguetally_engine::{Condition, Demise, Effect, Line};
use plaguetally_format::{
    Flag, Model, Path, Rule, Unit,
    rule::{Clause, Scope, Special},
};

use super::{
    Lowering, always,
    changes::defence_modifiers,
    conditions::{Facts, Moment, Role, Truth},
    held::Rules,
};

const FREE_FORM: &str = "Defence modifier";

impl<'s> Lowering<'s> {
    /// `attackers` has the facts of each unit that attacks it.
    pub(super) fn defences(
        &mut self,
        unit: &'s Unit,
        rules: &Rules<'s>,
        attackers: &[&Facts<'s>],
        path: &Path<'_>,
    ) -> engine::Unit<'s> {
        let mut lowered = engine::Unit {
            lines: unit.models.iter().map(|model| line(unit, model)).collect(),
            starting_strength: unit.full_strength() as u16,
            splits: self.scenario.rulings.split_starting_strength,
            defence: unit
                .defence
                .0
                .iter()
                .flat_map(|defence| defence_modifiers(FREE_FORM, defence, unit.screen))
                .collect(),
        };
        lowered.defence.extend(unit.is(Flag::Cover).then(|| always("Cover", Effect::Cover)));
        for (held, clause) in rules.clauses() {
            let reached = (0..unit.models.len()).filter(|&line| held.reaches(clause.to, unit, line));
            match clause.special {
                Some(Special::Regenerate) => {
                    reached.clone().for_each(|line| lowered.lines[line].regenerates = true)
                }
                Some(Special::Detonate) => self.detonate(&mut lowered, path),
                _ => {}
            }
            let Some(defence) = &clause.defence else { continue };
            let Some(mut conditions) = self.against_each(held.rule, clause, attackers, path).conditions()
            else {
                continue;
            };
            conditions.extend(held.survival(clause.to, unit).into_iter().chain(held.presence()));
            for mut modifier in defence_modifiers(&held.rule.name, defence, unit.screen) {
                modifier.conditions.extend_from_slice(&conditions);
                if let Scope::Bearer | Scope::Bodyguards | Scope::Leaders = clause.to {
                    reached.clone().for_each(|line| lowered.lines[line].defence.push(modifier.clone()));
                } else {
                    lowered.defence.push(modifier);
                }
            }
        }
        lowered
    }

    fn against_each(
        &mut self,
        rule: &Rule,
        clause: &Clause,
        attackers: &[&Facts<'s>],
        path: &Path<'_>,
    ) -> Truth {
        // Feel No Pain also meets mortal wounds that come from no attack, so its timing goes by the phase.
        let shrugs = clause.defence.as_ref().is_some_and(|defence| defence.feel_no_pain.is_some());
        let truth = |facts: &&Facts<'s>| {
            let is_overwatch = facts.attacker.is(Flag::Overwatch) || facts.target.is(Flag::Overwatch);
            match shrugs {
                true if !rule.timing.allows(facts.phase, is_overwatch) => Truth::Known(false),
                true => self.truth(&Rule::default(), clause, facts, Role::Target, Moment::Attack(None)),
                false => self.truth(rule, clause, facts, Role::Target, Moment::Attack(None)),
            }
        };
        let mut truths: Vec<Truth> = attackers.iter().map(truth).collect();
        if shrugs && truths.iter().any(|truth| *truth != truths[0]) {
            let what = "mortal wounds from outside attacks, since it holds against only some attackers";
            self.warn("not-modelled", path, format!("Not modelled for {}: {what}", rule.name));
        }
        if truths.iter().all(|truth| *truth == truths[0]) {
            return truths.swap_remove(0);
        }
        let each = attackers.iter().zip(truths);
        Truth::join(
            each.map(|(facts, truth)| {
                Truth::join([Truth::Open(Condition::Attacker(facts.id)), truth], false)
            }),
            true,
        )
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
    let changes = model.defence.0.iter().flat_map(|defence| defence_modifiers(FREE_FORM, defence, None));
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
