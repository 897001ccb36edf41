//! A unit as an attacker.

use plaguetally_engine as engine;
use plaguetally_engine::{Attacker, Condition, Effect, Mode, Modifier, limits};

use super::{Lowering, armament::Carried, changes::mortal_wounds, conditions::Facts, named::Rules};
use crate::{Edition, Flag, Phase, Problem, Unit, book::Action, problem::Path};

/// An attacker whose weapons are yet to be chosen.
pub(super) struct Draft<'s> {
    pub attacker: Attacker<'s>,
    pub carried: Vec<Carried<'s>>,
    pub facts: Facts<'s>,
    pub rules: Rules,
}

impl<'s> Lowering<'s> {
    pub(super) fn attacker(
        &mut self,
        unit: &'s Unit,
        enemy: &Rules,
        path: &Path<'_>,
    ) -> Result<Draft<'s>, Problem> {
        let phase = unit.phase.unwrap_or(self.scenario.phase);
        let distance = unit.distance.or(self.scenario.distance);
        let mut rules = self.rules(unit, phase, path)?;
        let out_of_phase = phase == Phase::Shooting
            && (unit.is(Flag::Overwatch) || rules.do_in(Action::OutOfPhase, phase, false));
        let target = &self.scenario.defender;
        let mut facts =
            Facts { attacker: unit, target, phase, out_of_phase, distance, afflicted: false, weapon: None };

        let mut shared = self.attack_modifiers(&unit.attack, distance, path)?;
        shared.extend(self.situation(unit));
        shared.extend(self.exchange(&mut facts, &mut rules, enemy));
        let (carried, weapons) = self.armament(facts, &rules, &shared, path)?.into_iter().unzip();
        let disengaged = rules.do_in(Action::Disengage, phase, out_of_phase);
        let attacker = Attacker {
            unit: self.defences(unit, &rules, path),
            weapons,
            phase: if phase == Phase::Fight { engine::Phase::Fight } else { engine::Phase::Shooting },
            mode: mode(unit, phase),
            stationary: unit.is(Flag::Stationary),
            charged: unit.is(Flag::Charged),
            advanced: unit.is(Flag::Advanced),
            engaged: unit.is(Flag::Engaged) && !disengaged,
            target_engaged: target.is(Flag::Engaged) && !disengaged,
            out_of_phase,
            close: phase == Phase::Fight
                || unit.is(Flag::Engaged)
                || distance.is_some_and(|inches| inches <= 6.0),
            precision_target: self.precision_target(unit, &path.field("choices"))?,
            decline_lethal_hits: unit.choices.decline_lethal_hits,
            mortal_wounds: unit.mortal_wounds.iter().map(mortal_wounds).collect(),
            ..Attacker::default()
        };
        self.check_attacks(&attacker, path)?;
        self.flag_what_ifs(unit, phase, path);
        self.flag_timing(&facts, &rules, enemy, path);
        Ok(Draft { attacker, carried, facts, rules })
    }

    fn situation(&self, unit: &Unit) -> impl Iterator<Item = Modifier<'s>> + use<'s> {
        let plunge = match self.scenario.edition {
            Edition::Tenth => Effect::Ap(-1),
            Edition::Eleventh => Effect::Skill(-1),
        };
        let grounded = self.scenario.edition == Edition::Tenth
            || !(unit.has_keyword("aircraft") || self.scenario.defender.has_keyword("aircraft"));
        let effects = [
            (unit.is(Flag::PlungingFire) && grounded).then_some(("Plunging Fire", plunge)),
            unit.is(Flag::TargetInCover).then_some(("Cover", Effect::Cover)),
        ];
        effects.into_iter().flatten().map(|(source, effect)| Modifier {
            source,
            effect,
            conditions: vec![Condition::Ranged],
        })
    }

    fn precision_target(&self, unit: &Unit, path: &Path<'_>) -> Result<Option<usize>, Problem> {
        let Some(wanted) = &unit.choices.precision_target else { return Ok(None) };
        let models = &self.scenario.defender.models;
        let found = models.iter().position(|model| model.character && model.id.as_ref() == Some(wanted));
        found.map(Some).ok_or_else(|| {
            let known: Vec<_> =
                models.iter().filter(|model| model.character).filter_map(|model| model.id.as_ref()).collect();
            Problem::unknown("unknown-value", path.field("precision_target"), "character id", wanted, &known)
        })
    }

    fn check_attacks(&self, attacker: &Attacker<'_>, path: &Path<'_>) -> Result<(), Problem> {
        let fives = self.scenario.defender.model_count() as usize / 5;
        let mut most = 0usize;
        for weapon in
            attacker.weapons.iter().filter(|weapon| weapon.melee == (attacker.phase == engine::Phase::Fight))
        {
            let extra = weapon.modifiers.iter().map(|modifier| match modifier.effect {
                Effect::Attacks(by) => by.max(0) as usize,
                Effect::RapidFire(dice) if weapon.half_range => dice.most(),
                Effect::Blast(dice) | Effect::Cleave(dice) => usize::from(dice) * fives,
                _ => 0,
            });
            most = most.saturating_add(
                (weapon.attacks.most() + extra.sum::<usize>()).saturating_mul(weapon.copies.into()),
            );
        }
        let message = || format!("this unit can make {most} attacks, and the limit is {}", limits::ATTACKS);
        if most > limits::ATTACKS { Err(Problem::new("limit", path, message())) } else { Ok(()) }
    }

    /// One calculation has no phases before its own.
    fn flag_timing(&mut self, facts: &Facts<'_>, own: &Rules, enemy: &Rules, path: &Path<'_>) {
        let is_overwatch = facts.phase == Phase::Shooting && facts.attacker.is(Flag::Overwatch);
        for held in enemy.0.iter().filter(|held| is_overwatch && held.rule.is_barred_in_overwatch()) {
            let message = format!("{} is a what-if: it cannot be used against Overwatch", held.rule.name);
            self.warn("what-if", &Path::Root.field("defender").field("rules"), message);
        }
        let heals = enemy.do_in(Action::Regenerate, facts.phase, false);
        for rule in
            own.0.iter().map(|held| held.rule).filter(|rule| heals && rule.hurts_in_an_earlier_phase())
        {
            let message = format!("The target heals after {}, which only a whole fight counts", rule.name);
            self.warn("between-phases", &path.field("rules"), message);
        }
    }

    fn flag_what_ifs(&mut self, unit: &Unit, phase: Phase, path: &Path<'_>) {
        let (target, eleventh) = (&self.scenario.defender, self.scenario.edition == Edition::Eleventh);
        let is_big = target.has_keyword("monster") || target.has_keyword("vehicle");
        let shoots = phase == Phase::Shooting;
        let objections = [
            (unit.is(Flag::Stationary) && unit.is(Flag::Advanced), "a unit that Advanced is not stationary"),
            (
                shoots && target.is(Flag::Engaged) && !is_big && !unit.is(Flag::Engaged),
                "an engaged unit can only be shot from outside if it is a Monster or Vehicle",
            ),
            (
                shoots
                    && eleventh
                    && unit.is(Flag::Indirect)
                    && (unit.is(Flag::Engaged) || unit.is(Flag::Advanced)),
                "indirect shooting needs an unengaged unit that did not Advance",
            ),
            (
                shoots && unit.is(Flag::Overwatch) && unit.has_keyword("titanic"),
                "Titanic units cannot fire Overwatch",
            ),
        ];
        for (_, why) in objections.into_iter().filter(|(applies, _)| *applies) {
            self.warn("what-if", &path.field("situation"), format!("This is a what-if: {why}"));
        }
        if unit.choices.decline_lethal_hits && !eleventh {
            let message = "Lethal Hits cannot be declined in 10th edition, so it is taken".into();
            self.warn("other-edition", &path.field("choices").field("decline_lethal_hits"), message);
        }
    }
}

fn mode(unit: &Unit, phase: Phase) -> Mode {
    match phase {
        Phase::Shooting if unit.is(Flag::Overwatch) => Mode::Overwatch,
        Phase::Shooting if unit.is(Flag::Indirect) => Mode::Indirect { spotted: unit.is(Flag::Spotted) },
        _ => Mode::Normal,
    }
}
