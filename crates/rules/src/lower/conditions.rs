//! A clause's conditions: those known in advance are settled here, and the rest go to the engine.

use plaguetally_engine::{Condition, Effect, Modifier};

use super::Lowering;
use crate::{
    Flag, Model, Phase, Unit, Weapon,
    book::{Clause, Rule, Timing, When},
};

/// One unit attacking another.
#[derive(Clone, Copy)]
pub(super) struct Facts<'f> {
    pub attacker: &'f Unit,
    pub target: &'f Unit,
    pub phase: Phase,
    pub out_of_phase: bool,
    pub distance: Option<f64>,
    pub afflicted: bool,
    pub weapon: Option<(&'f Model, &'f Weapon)>,
}

impl Facts<'_> {
    /// `None` when only the engine can tell.
    fn settle(&self, when: When) -> Option<bool> {
        let unit = self.attacker;
        let is_special = |weapon: &Weapon| {
            weapon.is_melee() && !weapon.base_name().eq_ignore_ascii_case("close combat weapon")
        };
        Some(match when {
            When::Afflicted(wanted) => self.afflicted == wanted,
            When::Own(keyword, wanted) => unit.has_keyword(keyword) == wanted,
            When::LedOrFive => {
                unit.is_attached() || unit.starting_strength.unwrap_or_else(|| unit.model_count()) >= 5
            }
            When::TargetUnengaged => !self.target.is(Flag::Engaged),
            When::Within(inches) => {
                self.phase == Phase::Fight || self.distance.is_none_or(|distance| distance <= inches.into())
            }
            When::Beyond(inches) => self.distance.is_some_and(|distance| distance > inches.into()),
            When::Weapon(name) => self.weapon.is_some_and(|(_, weapon)| is_named(weapon, name)),
            When::PairedWeapons => self.weapon.is_some_and(|(model, weapon)| {
                is_special(weapon)
                    && model
                        .weapons
                        .iter()
                        .filter(|other| is_special(other))
                        .map(|other| other.count)
                        .sum::<i32>()
                        >= 2
            }),
            _ => return None,
        })
    }

    /// For a clause that is not part of an attack: everything is read as the units stand.
    pub fn allow(&self, rule: &Rule, clause: &Clause) -> bool {
        self.allow_if(rule, clause, &|_| false)
    }

    /// `fires` says whether the unit attacks with a weapon of this name.
    pub fn allow_if(&self, rule: &Rule, clause: &Clause, fires: &dyn Fn(&str) -> bool) -> bool {
        let has = |keywords: &[&str]| keywords.iter().any(|keyword| self.target.has_keyword(keyword));
        rule.timing.allows(self.phase, self.out_of_phase)
            && clause.when.iter().all(|&when| match when {
                When::Melee => self.phase == Phase::Fight,
                When::Ranged => self.phase == Phase::Shooting,
                When::TargetHas(keywords) => has(keywords),
                When::TargetLacks(keywords) => !has(keywords),
                When::Weapon(name) if self.weapon.is_none() => fires(name),
                _ => self.settle(when).unwrap_or(true),
            })
    }
}

/// Any profile of the weapon matches, however its name goes on.
pub(super) fn is_named(weapon: &Weapon, name: &str) -> bool {
    weapon.base_name().get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name))
}

impl Lowering<'_> {
    /// `None` when a condition is already known to fail. A defence has no `facts`: it meets every attacker.
    pub(super) fn modifier(
        &mut self,
        rule: &'static Rule,
        clause: &Clause,
        effect: Effect,
        facts: Option<&Facts<'_>>,
    ) -> Option<Modifier<'static>> {
        let mut conditions = match rule.timing {
            Timing::Always
            | Timing::Targeted
            | Timing::Earlier
            | Timing::ShootingOnward
            | Timing::FallBack => Vec::new(),
            Timing::Fight | Timing::Charge => vec![Condition::Melee],
            Timing::TargetedShooting => vec![Condition::Ranged],
            Timing::Shooting => vec![Condition::Ranged, Condition::InPhase],
            Timing::ShootingOrFight => vec![Condition::InPhase],
        };
        for &when in clause.when {
            conditions.push(match when {
                When::Melee => Condition::Melee,
                When::Ranged => Condition::Ranged,
                When::HalfRange => Condition::HalfRange,
                When::Blast(wanted) => Condition::Blast(wanted),
                When::Stronger => Condition::Stronger,
                When::TargetHas(keywords) => self.target_has(keywords, true),
                When::TargetLacks(keywords) => self.target_has(keywords, false),
                When::TargetUnderStrength => Condition::TargetUnderStrength,
                When::TargetBelowHalf => Condition::TargetBelowHalf,
                _ if facts?.settle(when)? => continue,
                _ => return None,
            });
        }
        Some(Modifier { source: rule.name, effect, conditions })
    }
}
