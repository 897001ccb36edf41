//! A unit as an attacker: every weapon with all that its bearer and unit add.

use plaguetally_engine as engine;
use plaguetally_engine::{Attacker, Condition, Effect, Mode, Modifier, limits};

use super::{
    Lowering, always,
    changes::mortal_wounds,
    named::{Listed, distinct},
};
use crate::{Edition, Flag, Model, Phase, Problem, Range, Unit, Weapon, book::Action, problem::Path};

/// Weapon entries in one unit.
const MOST_WEAPONS: usize = 400;

impl<'s> Lowering<'s> {
    /// Also returns the weapons' names, in firing order.
    pub(super) fn attacker(
        &mut self,
        unit: &'s Unit,
        path: &Path<'_>,
    ) -> Result<(Attacker<'s>, Vec<Option<&'s str>>), Problem> {
        let phase = unit.phase.unwrap_or(self.scenario.phase);
        let distance = unit.distance.or(self.scenario.distance);
        if unit.models.iter().map(|model| model.weapons.len()).sum::<usize>() > MOST_WEAPONS {
            return Err(Problem::new(
                "limit",
                path.field("models"),
                format!("a unit lists at most {MOST_WEAPONS} weapons"),
            ));
        }
        let rules = self.rules(unit, phase, path)?;
        let mut shared = self.attack_modifiers(&unit.attack, distance, path)?;
        shared.extend(self.situation(unit));

        let mut weapons = Vec::new();
        for (line, model) in unit.models.iter().enumerate() {
            let path = path.item("models", line);
            let mut borne = self.attack_modifiers(&model.attack, distance, &path)?;
            if model.damaged.is_some_and(|bracket| model.wounds - model.wounds_lost <= bracket) {
                borne.push(always("Damaged", Effect::Hit(-1)));
            }
            for (index, weapon) in model.weapons.iter().enumerate() {
                let path = path.item("weapons", index);
                let mut modifiers = self.abilities(&weapon.abilities, distance, &path);
                modifiers.extend(self.attack_modifiers(&weapon.attack, distance, &path)?);
                modifiers.extend(borne.iter().chain(&shared).cloned());
                modifiers.extend(self.rule_modifiers(&rules, line, index));
                if weapon.skill.is_none() && !modifiers.iter().any(|modifier| is_torrent(modifier, weapon)) {
                    return Err(Problem::new(
                        "missing-field",
                        path.field("skill"),
                        "only a Torrent weapon can go without",
                    ));
                }
                weapons.push((
                    weapon.name.as_deref(),
                    lower_weapon(unit, line, model, weapon, distance, modifiers),
                ));
            }
        }
        order(&mut weapons, &unit.choices.firing_order, &path.field("choices"))?;
        let (names, weapons) = weapons.into_iter().unzip();

        let attacker = Attacker {
            unit: self.defences(unit, &rules, path)?,
            weapons,
            phase: if phase == Phase::Fight { engine::Phase::Fight } else { engine::Phase::Shooting },
            mode: mode(unit, phase),
            stationary: unit.is(Flag::Stationary),
            charged: unit.is(Flag::Charged),
            advanced: unit.is(Flag::Advanced),
            engaged: unit.is(Flag::Engaged),
            close: phase == Phase::Fight
                || unit.is(Flag::Engaged)
                || distance.is_some_and(|inches| inches <= 6.0),
            precision_target: self.precision_target(unit, &path.field("choices"))?,
            decline_lethal_hits: unit.choices.decline_lethal_hits,
            mortal_wounds: unit.mortal_wounds.iter().map(mortal_wounds).collect(),
        };
        self.check_attacks(&attacker, path)?;
        self.flag_what_ifs(unit, phase, path);
        Ok((attacker, names))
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

    fn rule_modifiers(&mut self, rules: &[Listed], line: usize, weapon: usize) -> Vec<Modifier<'s>> {
        let mut modifiers = Vec::new();
        for (rule, places) in distinct(rules) {
            let reaches = |place: &Listed| {
                place.weapon.is_none() || (place.line, place.weapon) == (Some(line), Some(weapon))
            };
            for clause in rule.clauses.iter().filter(|_| places.iter().any(reaches)) {
                if let Action::Attack(effect) = clause.action {
                    modifiers.push(self.modifier(rule, clause, effect));
                }
            }
        }
        modifiers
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

/// Whether the modifier always spares this weapon its hit roll.
fn is_torrent(modifier: &Modifier<'_>, weapon: &Weapon) -> bool {
    let own = if weapon.range == Range::Melee { Condition::Melee } else { Condition::Ranged };
    modifier.effect == Effect::Torrent && modifier.conditions.iter().all(|condition| *condition == own)
}

fn lower_weapon<'s>(
    unit: &Unit,
    line: usize,
    model: &Model,
    weapon: &Weapon,
    distance: Option<f64>,
    modifiers: Vec<Modifier<'s>>,
) -> engine::Weapon<'s> {
    let (in_range, half_range) = match (weapon.range, distance) {
        (Range::Melee, _) => (true, false),
        (Range::Inches(_), None) => (true, unit.is(Flag::HalfRange)),
        (Range::Inches(range), Some(inches)) => {
            let reach = if unit.is(Flag::Overwatch) { range.min(24.0) } else { range };
            (inches <= reach, unit.is(Flag::HalfRange) || 2.0 * inches <= range)
        }
    };
    engine::Weapon {
        line,
        copies: if in_range && !weapon.unused { (model.count * weapon.count) as u16 } else { 0 },
        melee: weapon.range == Range::Melee,
        half_range,
        attacks: weapon.attacks.0,
        skill: weapon.skill.unwrap_or(6),
        strength: weapon.strength,
        ap: weapon.ap,
        damage: weapon.damage.0,
        modifiers,
    }
}

fn order(
    weapons: &mut Vec<(Option<&str>, engine::Weapon<'_>)>,
    first: &[String],
    path: &Path<'_>,
) -> Result<(), Problem> {
    for (index, wanted) in first.iter().enumerate().rev() {
        let (named, rest): (Vec<_>, Vec<_>) = weapons.drain(..).partition(|(name, _)| *name == Some(wanted));
        if named.is_empty() {
            let known: Vec<&str> = rest.iter().filter_map(|(name, _)| *name).collect();
            return Err(Problem::unknown(
                "unknown-value",
                path.item("firing_order", index),
                "weapon",
                wanted,
                &known,
            ));
        }
        weapons.extend(named.into_iter().chain(rest));
    }
    Ok(())
}
