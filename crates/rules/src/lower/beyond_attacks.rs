//! What an attacker's rules do outside the attack sequence, and what the two sides inflict on each other.

use plaguetally_engine::{Attacker, Condition, Modifier, MortalWounds};

use super::{Lowering, armament::Carried, conditions::Facts, named::Rules};
use crate::{
    Unit, Weapon,
    book::{AFFLICTED, Action, Count, Mortal, Rule, Scope, Timing},
};

impl<'s> Lowering<'s> {
    /// The rules that `facts.attacker` puts on its target, each with whether it outlasts these attacks.
    pub(super) fn inflictions(&self, facts: &Facts<'_>, rules: &Rules) -> Vec<(&'static Rule, bool)> {
        let mut inflicted = Vec::new();
        for rule in rules.0.iter().map(|held| held.rule) {
            for clause in rule.clauses.iter().filter(|clause| facts.allow(rule, clause, &[])) {
                if let Action::Inflict(id) = clause.action {
                    let lasts = rule.remote || rule.timing != Timing::Shooting;
                    inflicted
                        .extend(self.inflicted(id, facts.attacker).into_iter().map(|rule| (rule, lasts)));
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
        for (rule, _) in self.inflictions(&reverse, enemy) {
            own.hold(rule).everywhere = true;
        }
        let mut on_target = self.lasting.clone();
        for (rule, lasts) in self.inflictions(facts, own) {
            on_target.hold(rule);
            if lasts {
                self.lasting.hold(rule);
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
    attacker: &mut Attacker<'_>,
    carried: &[Carried<'_>],
    facts: &Facts<'_>,
    rules: &Rules,
) {
    let melee = facts.phase == crate::Phase::Fight;
    let in_use = carried
        .iter()
        .zip(&attacker.weapons)
        .filter(|(_, weapon)| weapon.copies > 0 && weapon.melee == melee);
    let barred = !melee && attacker.advanced;
    let fired: Vec<&Weapon> = in_use.map(|(carried, _)| carried.weapon).filter(|_| !barred).collect();
    for rule in rules.0.iter().map(|held| held.rule) {
        for clause in rule.clauses.iter().filter(|clause| facts.allow(rule, clause, &fired)) {
            match clause.action {
                Action::Mortal(roll) => {
                    attacker.mortal_wounds.push(mortal_wounds(rule, roll, facts.attacker))
                }
                Action::Sacrifice(models) => attacker.sacrifice = models,
                _ => {}
            }
        }
    }
}

fn mortal_wounds(rule: &'static Rule, roll: &Mortal, unit: &Unit) -> MortalWounds<'static> {
    let most = |value: fn(&crate::Model) -> i32| unit.models.iter().map(value).max().unwrap_or(0) as u16;
    let Mortal { faces, recoil, after_attacks, needs_hit, psychic, .. } = *roll;
    let dice = match roll.dice {
        Count::Fixed(dice) => dice,
        Count::Models => unit.model_count() as u16,
        Count::Toughness => most(|model| model.toughness),
        Count::WoundsLost => most(|model| model.wounds_lost),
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
    }
}
