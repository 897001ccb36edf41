//! An attacker's weapons, each with all that its bearer, its unit and the enemy add.

use plaguetally_engine as engine;
use plaguetally_engine::{Condition, Effect, Modifier};

use plaguetally_format::{Flag, Path, Problem, Range, Weapon, rule::Scope};

use super::{
    Lowering, always,
    attacker::Draft,
    best_weapons::may_apply,
    changes::only_if,
    choices,
    conditions::{Facts, Moment, Role, is_named},
    held::Rules,
};

/// Weapon entries in one unit.
const MOST_WEAPONS: usize = 400;

/// Where an engine weapon came from.
#[derive(Clone)]
pub(crate) struct Carried<'s> {
    pub line: usize,
    pub index: usize,
    pub weapon: &'s Weapon,
    /// What each rule that helps one weapon alone would add to this one.
    single: Vec<Vec<Modifier<'s>>>,
}

pub(super) type Armament<'s> = Vec<(Carried<'s>, engine::Weapon<'s>)>;

impl<'s> Lowering<'s> {
    /// `shared` applies to every weapon. The list is in firing order.
    pub(super) fn armament(
        &mut self,
        facts: &Facts<'s>,
        rules: &Rules<'s>,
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
        let changes = rules.clauses().map(|(held, clause)| {
            let modifiers = clause
                .attack
                .iter()
                .flat_map(|attack| self.attack_modifiers(Some(&held.rule.name), attack, distance, path));
            modifiers.collect()
        });
        let (changes, mut armament): (Vec<Vec<_>>, _) = (changes.collect(), Vec::new());
        for (line, model) in unit.models.iter().enumerate() {
            let path = path.item("models", line);
            let mut borne = self.free_form(&model.attack, distance, &path)?;
            if model.damaged.is_some_and(|bracket| model.wounds - model.wounds_lost <= bracket) {
                borne.push(always("Damaged", Effect::Hit(-1)));
            }
            for (index, weapon) in model.weapons.iter().enumerate() {
                let (path, mut carried) =
                    (path.item("weapons", index), Carried { line, index, weapon, single: Vec::new() });
                let mut modifiers = self.abilities(&weapon.abilities, distance, &path);
                modifiers.extend(self.free_form(&weapon.attack, distance, &path)?);
                modifiers.extend(borne.iter().chain(shared).cloned());
                modifiers.extend(self.choices(facts, rules, weapon));
                let extra_range = self.add_rules(rules, &changes, facts, &mut carried, &mut modifiers);
                if weapon.skill.is_none() && !modifiers.iter().any(|modifier| is_torrent(modifier, weapon)) {
                    return Err(Problem::new(
                        "missing-field",
                        path.field("skill"),
                        "only a Torrent weapon can go without",
                    ));
                }
                let lowered = lower_weapon(facts, &carried, extra_range, modifiers);
                armament.push((carried, lowered));
            }
        }
        choices::check_names(unit, &path.field("choices"))?;
        order(&mut armament, &unit.choices.firing_order);
        Ok(armament)
    }

    /// `changes` has each clause's changes to attacks. Returns the inches added to the weapon's range.
    fn add_rules(
        &mut self,
        rules: &Rules<'s>,
        changes: &[Vec<Modifier<'s>>],
        facts: &Facts<'s>,
        carried: &mut Carried<'s>,
        modifiers: &mut Vec<Modifier<'s>>,
    ) -> f64 {
        let (unit, weapon, mut extra_range) = (facts.attacker, carried.weapon, 0.0);
        for ((held, clause), changes) in rules.clauses().zip(changes) {
            let is_reached = held.weapons.contains(&(carried.line, carried.index))
                || held.reaches(clause.to, unit, carried.line);
            let mut added = Vec::new();
            if is_reached && !changes.is_empty() {
                let moment = Moment::Attack(Some((&unit.models[carried.line], weapon)));
                if let Some(mut conditions) =
                    self.truth(held.rule, clause, facts, Role::Attacker, moment).conditions()
                {
                    conditions.extend(held.presence());
                    added.extend(only_if(changes, &conditions));
                }
            }
            if clause.to == Scope::OneWeapon {
                carried.single.push(added)
            } else {
                modifiers.extend(added)
            }
            if let Some(inches) = clause.range.filter(|_| is_reached) {
                let is_this = |name: &str| is_named(weapon, name);
                let truth = self.truth(held.rule, clause, facts, Role::Attacker, Moment::Action(&is_this));
                extra_range += truth.conditions().map_or(0.0, |_| inches.into());
            }
        }
        extra_range
    }
}

impl Draft<'_> {
    /// Splits one model's weapon from its line's, for each rule that helps one weapon alone.
    pub(super) fn single_out(&mut self) {
        let (carried, out_of_phase) = (&mut self.carried, self.attacker.out_of_phase);
        for clause in 0..carried.first().map_or(0, |first| first.single.len()) {
            let suits = |(weapon, carried): (&engine::Weapon<'_>, &Carried<'_>)| {
                self.attacker.suits_phase(weapon)
                    && carried.single[clause].iter().any(|modifier| may_apply(modifier, weapon, out_of_phase))
            };
            let Some(at) = self.attacker.weapons.iter().zip(&*carried).position(suits) else { continue };
            let weapons = &mut self.attacker.weapons;
            let mut one = engine::Weapon { copies: 1, ..weapons[at].clone() };
            one.modifiers.extend_from_slice(&carried[at].single[clause]);
            weapons[at].copies -= 1;
            // It fires after its fellows, so that it can reach what they cannot.
            weapons.insert(at + 1, one);
            carried.insert(at + 1, carried[at].clone());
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
    carried: &Carried<'_>,
    extra_range: f64,
    modifiers: Vec<Modifier<'s>>,
) -> engine::Weapon<'s> {
    let (unit, &Carried { line, weapon, .. }) = (facts.attacker, carried);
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
