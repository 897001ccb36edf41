//! What an attacker's rules do outside the attack sequence, and what the two sides inflict on each other.

use plaguetally_engine::{
    self as engine, Attacker, Battle, Condition, Effect, Modifier, MortalWounds, can_attack,
};

use super::{
    Lowering,
    armament::Carried,
    conditions::{Facts, is_named},
    named::Rules,
};
use crate::{
    Unit,
    book::{AFFLICTED, Action, Count, Mortal, Rule, Scope, Timing},
};

impl<'s> Lowering<'s> {
    /// The rules that `facts.attacker` puts on its target, each after the rule that causes it.
    pub(super) fn inflictions(&self, facts: &Facts<'_>, rules: &Rules) -> Vec<[&'static Rule; 2]> {
        let mut inflicted = Vec::new();
        for cause in rules.0.iter().map(|held| held.rule) {
            for clause in cause.clauses.iter().filter(|clause| facts.allow(cause, clause)) {
                if let Action::Inflict(id) = clause.action {
                    inflicted
                        .extend(self.inflicted(id, facts.attacker).into_iter().map(|rule| [cause, rule]));
                }
            }
        }
        inflicted
    }

    /// Takes in what each side inflicts on the other. What is on the target goes with the attacker's
    /// weapons, because it may not hold for every attacker.
    pub(super) fn exchange(
        &mut self,
        facts: &mut Facts<'_>,
        own: &mut Rules,
        enemy: &Rules,
    ) -> Vec<Modifier<'s>> {
        let reverse = Facts { attacker: facts.target, target: facts.attacker, out_of_phase: true, ..*facts };
        for [_, rule] in self.inflictions(&reverse, enemy) {
            own.hold(rule).everywhere = true;
        }
        let mut on_target = Rules::default();
        for &[_, rule] in self.lasting.iter().filter(|[cause, _]| cause.timing.allows(facts.phase, false)) {
            on_target.hold(rule);
        }
        for [cause, rule] in self.inflictions(facts, own) {
            on_target.hold(rule);
            if cause.remote || cause.timing != Timing::Shooting {
                self.lasting.push([cause, rule]);
            }
        }
        facts.afflicted = enemy.has(AFFLICTED) || on_target.has(AFFLICTED);

        let mut modifiers = Vec::new();
        for rule in on_target
            .0
            .iter()
            .map(|held| held.rule)
            .filter(|rule| !enemy.0.iter().any(|held| held.rule == *rule))
        {
            for clause in rule.clauses {
                if let Action::Defence(effect) = clause.action {
                    modifiers.extend(self.modifier(rule, clause, effect, Some(facts)));
                }
            }
        }
        for held in &enemy.0 {
            for clause in held.rule.clauses {
                if let Action::Hinder(effect) = clause.action
                    && let Some(mut modifier) = self.modifier(held.rule, clause, effect, Some(facts))
                {
                    modifier
                        .conditions
                        .extend((!held.everywhere).then_some(Condition::AnyLiving(held.lines)));
                    modifier.conditions.extend(
                        (!held.everywhere && clause.scope == Scope::Leading).then_some(Condition::Guarded),
                    );
                    modifiers.push(modifier);
                }
            }
        }
        modifiers
    }
}

/// Mortal wounds and sacrifices. Some depend on which weapons fire, so this comes after they are chosen.
pub(super) fn add_side_effects(
    battle: &Battle<'_>,
    attacker: &mut Attacker<'_>,
    carried: &[Carried<'_>],
    facts: &Facts<'_>,
    rules: &Rules,
) {
    for rule in rules.0.iter().map(|held| held.rule) {
        for clause in rule.clauses {
            let fires = |name: &str| {
                let mut weapons = carried.iter().zip(&attacker.weapons);
                weapons.any(|(carried, weapon)| {
                    is_named(carried.weapon, name) && can_attack(battle, attacker, weapon)
                })
            };
            match clause.action {
                Action::Mortal(_) | Action::Sacrifice(_) if !facts.allow_if(rule, clause, &fires) => {}
                Action::Mortal(roll) => {
                    attacker.mortal_wounds.push(mortal_wounds(rule, roll, facts.attacker, &attacker.unit))
                }
                Action::Sacrifice(models) => attacker.sacrifice = models,
                _ => {}
            }
        }
    }
}

fn mortal_wounds(
    rule: &'static Rule,
    roll: &Mortal,
    unit: &Unit,
    lowered: &engine::Unit<'_>,
) -> MortalWounds<'static> {
    let most = |value: fn(&crate::Model) -> i32| unit.models.iter().map(value).max().unwrap_or(0);
    let toughened = lowered.defence.iter().map(|modifier| match modifier.effect {
        Effect::Toughness(by) if modifier.conditions.is_empty() => by,
        _ => 0,
    });
    let Mortal { faces, recoil, after_attacks, needs_hit, psychic, .. } = *roll;
    let dice = match roll.dice {
        Count::Fixed(dice) => dice,
        Count::Models => unit.model_count() as u16,
        Count::Toughness => (most(|model| model.toughness) + toughened.sum::<i32>()).max(1) as u16,
        Count::WoundsLost => most(|model| model.wounds_lost) as u16,
    };
    MortalWounds {
        source: rule.name,
        after_attacks,
        needs_hit,
        psychic,
        dice,
        faces,
        recoil,
        most: roll.most,
        conditions: Vec::new(),
    }
}
