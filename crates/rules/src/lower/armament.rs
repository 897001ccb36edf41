//! An attacker's weapons, each with all that its bearer, its unit and the enemy add.

use plaguetally_engine as engine;
use plaguetally_engine::{Condition, Effect, Modifier};

use super::{Lowering, always, choices, conditions::Facts, named::Rules};
use crate::{
    Flag, Problem, Range, Weapon,
    book::{Action, Scope, When},
    problem::Path,
};

/// Weapon entries in one unit.
const MOST_WEAPONS: usize = 400;

/// Where an engine weapon came from.
#[derive(Clone, Copy)]
pub(crate) struct Carried<'s> {
    pub line: usize,
    pub index: usize,
    pub weapon: &'s Weapon,
}

pub(super) type Armament<'s> = Vec<(Carried<'s>, engine::Weapon<'s>)>;

impl<'s> Lowering<'s> {
    /// `shared` applies to every weapon. The list is in firing order.
    pub(super) fn armament(
        &mut self,
        facts: Facts<'s>,
        rules: &Rules,
        shared: &[Modifier<'s>],
        path: &Path<'_>,
    ) -> Result<Armament<'s>, Problem> {
        let (unit, distance) = (facts.attacker, facts.distance);
        if unit.models.iter().map(|model| model.weapons.len()).sum::<usize>() > MOST_WEAPONS {
            return Err(Problem::new(
                "limit",
                path.field("models"),
                format!("a unit lists at most {MOST_WEAPONS} weapons"),
            ));
        }
        let mut armament = Vec::new();
        for (line, model) in unit.models.iter().enumerate() {
            let path = path.item("models", line);
            let mut borne = self.attack_modifiers(&model.attack, distance, &path)?;
            if model.damaged.is_some_and(|bracket| model.wounds - model.wounds_lost <= bracket) {
                borne.push(always("Damaged", Effect::Hit(-1)));
            }
            for (index, weapon) in model.weapons.iter().enumerate() {
                let (path, carried) = (path.item("weapons", index), Carried { line, index, weapon });
                let facts = Facts { weapon: Some((model, weapon)), ..facts };
                let mut modifiers = self.abilities(&weapon.abilities, distance, &path);
                modifiers.extend(self.attack_modifiers(&weapon.attack, distance, &path)?);
                modifiers.extend(borne.iter().chain(shared).cloned());
                modifiers.extend(choices::modifiers(self.scenario.edition, &facts, rules, weapon));
                let extra_range = self.add_rules(rules, &facts, carried, &mut modifiers);
                if weapon.skill.is_none() && !modifiers.iter().any(|modifier| is_torrent(modifier, weapon)) {
                    return Err(Problem::new(
                        "missing-field",
                        path.field("skill"),
                        "only a Torrent weapon can go without",
                    ));
                }
                armament.push((carried, lower_weapon(&facts, carried, extra_range, modifiers)));
            }
        }
        choices::check_names(unit, &path.field("choices"))?;
        order(&mut armament, &unit.choices.firing_order);
        Ok(armament)
    }

    /// Returns the inches added to the weapon's range.
    fn add_rules(
        &mut self,
        rules: &Rules,
        facts: &Facts<'_>,
        carried: Carried<'_>,
        modifiers: &mut Vec<Modifier<'s>>,
    ) -> f64 {
        let mut extra_range = 0.0;
        for held in &rules.0 {
            let on_weapon = held.weapons.contains(&(carried.line, carried.index));
            for clause in held.rule.clauses.iter().filter(|clause| clause.scope != Scope::OneWeapon) {
                match clause.action {
                    _ if !on_weapon && !held.reaches(clause.scope, facts.attacker, carried.line) => {}
                    Action::Attack(effect) => {
                        modifiers.extend(self.modifier(held.rule, clause, effect, Some(facts)))
                    }
                    Action::Range(inches) if facts.allow(held.rule, clause) => {
                        extra_range += f64::from(inches)
                    }
                    _ => {}
                }
            }
        }
        extra_range
    }

    /// Splits one model's weapon from its line's, for a rule that helps that weapon alone.
    pub(super) fn single_out(
        &mut self,
        facts: &Facts<'_>,
        rules: &Rules,
        armament: &mut Vec<Carried<'s>>,
        weapons: &mut Vec<engine::Weapon<'s>>,
    ) {
        for held in &rules.0 {
            for clause in held.rule.clauses.iter().filter(|clause| clause.scope == Scope::OneWeapon) {
                let Action::Attack(effect) = clause.action else { continue };
                let suits = |weapon: &engine::Weapon<'_>| {
                    weapon.copies > 0 && (is_blast(weapon) || !clause.when.contains(&When::Blast(true)))
                };
                let Some(at) = weapons.iter().position(suits) else { continue };
                let mut one = engine::Weapon { copies: 1, ..weapons[at].clone() };
                one.modifiers.extend(self.modifier(held.rule, clause, effect, Some(facts)));
                weapons[at].copies -= 1;
                // It fires after its fellows, so that it can reach what they cannot.
                weapons.insert(at + 1, one);
                armament.insert(at + 1, armament[at]);
            }
        }
    }
}

pub(super) fn is_blast(weapon: &engine::Weapon<'_>) -> bool {
    weapon.modifiers.iter().any(|modifier| matches!(modifier.effect, Effect::Blast(_)))
}

/// Whether the modifier always spares this weapon its hit roll.
fn is_torrent(modifier: &Modifier<'_>, weapon: &Weapon) -> bool {
    let own = if weapon.is_melee() { Condition::Melee } else { Condition::Ranged };
    modifier.effect == Effect::Torrent && modifier.conditions.iter().all(|condition| *condition == own)
}

fn lower_weapon<'s>(
    facts: &Facts<'_>,
    carried: Carried<'_>,
    extra_range: f64,
    modifiers: Vec<Modifier<'s>>,
) -> engine::Weapon<'s> {
    let (unit, Carried { line, weapon, .. }) = (facts.attacker, carried);
    let (in_range, half_range) = match (weapon.range, facts.distance) {
        (Range::Melee, _) => (true, false),
        (Range::Inches(_), None) => (true, unit.is(Flag::HalfRange)),
        (Range::Inches(range), Some(inches)) => {
            let range = range + extra_range;
            let reach = if unit.is(Flag::Overwatch) { range.min(24.0) } else { range };
            (inches <= reach, unit.is(Flag::HalfRange) || 2.0 * inches <= range)
        }
    };
    engine::Weapon {
        line,
        copies: if in_range && !weapon.unused { (unit.models[line].count * weapon.count) as u16 } else { 0 },
        melee: weapon.is_melee(),
        half_range,
        attacks: weapon.attacks.0,
        skill: weapon.skill.unwrap_or(6),
        strength: weapon.strength,
        ap: weapon.ap,
        damage: weapon.damage.0,
        modifiers,
    }
}

fn order(armament: &mut Armament<'_>, first: &[String]) {
    for wanted in first.iter().rev() {
        let named: Armament<'_> =
            armament.extract_if(.., |(carried, _)| carried.weapon.name.as_ref() == Some(wanted)).collect();
        armament.splice(0..0, named);
    }
}
