//! Turns a scenario into the engine's typed effects. Names end here.

mod armament;
mod attacker;
mod best_weapons;
mod beyond_attacks;
mod changes;
mod choices;
mod conditions;
mod defender;
mod named;

use plaguetally_engine as engine;
use plaguetally_engine::{Battle, Condition, Effect, Keywords, Meter, Modifier, limits};

use self::{armament::Carried, attacker::Draft};
use crate::{Edition, Problem, Scenario, Unit, ability::normalise, book::Rule, problem::Path};

pub(crate) struct Lowered<'s> {
    pub battle: Battle<'s>,
    pub warnings: Vec<Problem>,
    /// For each attacker, its weapons in firing order.
    pub carried: Vec<Vec<Carried<'s>>>,
    /// What the attackers leave on the target, each after its cause.
    pub lasting: Vec<[&'static Rule; 2]>,
}

struct Lowering<'s> {
    scenario: &'s Scenario,
    /// The keywords that conditions test; a keyword's place is its bit.
    keywords: Vec<String>,
    warnings: Vec<Problem>,
    /// What earlier attackers have inflicted on the target, each after its cause.
    lasting: Vec<[&'static Rule; 2]>,
}

pub(crate) fn lower(scenario: &Scenario) -> Result<Lowered<'_>, Problem> {
    lower_within(scenario, &Meter::new(limits::WORK))
}

/// Choosing the best weapons spends from the meter.
pub(crate) fn lower_within<'s>(scenario: &'s Scenario, meter: &Meter) -> Result<Lowered<'s>, Problem> {
    scenario.check()?;
    let mut lowering = Lowering { scenario, keywords: Vec::new(), warnings: Vec::new(), lasting: Vec::new() };
    let (unit, path) = (&scenario.defender, Path::Root.field("defender"));
    let rules = lowering.rules(unit, scenario.phase, &path)?;
    let mut defender = lowering.defences(unit, &rules, &path);
    let mut drafts = Vec::new();
    for (index, unit) in scenario.attackers.iter().enumerate() {
        drafts.push(lowering.attacker(unit, &rules, &Path::Root.item("attackers", index))?);
    }
    // Only now are all the tested keywords known.
    lowering.give_keywords(unit, &mut defender)?;

    let edition = match scenario.edition {
        Edition::Tenth => engine::Edition::Tenth,
        Edition::Eleventh => engine::Edition::Eleventh,
    };
    let reduce_devastating = scenario.rulings.reduce_devastating_wounds;
    let mut battle = Battle { edition, attackers: Vec::new(), defender, reduce_devastating };
    let (mut attackers, mut all_carried) = (Vec::new(), Vec::new());
    for Draft { mut attacker, mut carried, facts, rules } in drafts {
        if facts.attacker.choices.best_weapons {
            best_weapons::choose(&mut attacker, &carried, battle.clone(), meter)?;
        }
        lowering.single_out(&facts, &rules, &mut carried, &mut attacker.weapons);
        beyond_attacks::add_side_effects(&battle, &mut attacker, &carried, &facts, &rules);
        if attacker.mortal_wounds.is_empty()
            && !attacker.weapons.iter().any(|weapon| attacker.suits_phase(weapon))
        {
            let message = "This unit has no weapon in range for this phase, so it does nothing".into();
            lowering.warn("no-attacks", &Path::Root.item("attackers", attackers.len()), message);
        }
        attackers.push(attacker);
        all_carried.push(carried);
    }
    battle.attackers = attackers;
    Ok(Lowered { battle, warnings: lowering.warnings, carried: all_carried, lasting: lowering.lasting })
}

/// The scenario with `best_weapons` carried out once, for searches that calculate it many times over.
pub(crate) fn settle_weapons(scenario: &Scenario) -> Result<Scenario, Problem> {
    let (lowered, mut settled) = (lower(scenario)?, scenario.clone());
    for ((unit, attacker), carried) in
        settled.attackers.iter_mut().zip(&lowered.battle.attackers).zip(&lowered.carried)
    {
        let melee = attacker.phase == engine::Phase::Fight;
        let weapons = unit.models.iter_mut().flat_map(|model| &mut model.weapons);
        weapons.filter(|weapon| weapon.is_melee() == melee).for_each(|weapon| weapon.unused = true);
        for (_, carried) in
            attacker.weapons.iter().zip(carried).filter(|(weapon, _)| attacker.suits_phase(weapon))
        {
            unit.models[carried.line].weapons[carried.index].unused = false;
        }
    }
    Ok(settled)
}

impl Lowering<'_> {
    fn target_has(&mut self, keywords: &[impl AsRef<str>], has: bool) -> Condition {
        let mut bits = 0;
        for keyword in keywords {
            let keyword = normalise(keyword.as_ref());
            let bit = self.keywords.iter().position(|known| *known == keyword).unwrap_or_else(|| {
                self.keywords.push(keyword);
                self.keywords.len() - 1
            });
            // Too many keywords are refused by `give_keywords`.
            bits |= (1 as Keywords).checked_shl(bit as u32).unwrap_or(0);
        }
        if has { Condition::TargetHas(bits) } else { Condition::TargetLacks(bits) }
    }

    fn give_keywords(&self, unit: &Unit, lowered: &mut engine::Unit<'_>) -> Result<(), Problem> {
        if self.keywords.len() > Keywords::BITS as usize {
            let message =
                format!("abilities and changes can test at most {} different keywords", Keywords::BITS);
            return Err(Problem::new("limit", "attackers", message));
        }
        if self.keywords.is_empty() {
            return Ok(());
        }
        let bit = |keyword: &str| {
            self.keywords.iter().position(|known| *known == keyword).map_or(0, |bit| 1 << bit)
        };
        let bits = |keywords: &[String]| {
            keywords.iter().fold(0, |bits: Keywords, keyword| bits | bit(&normalise(keyword)))
        };
        let shared = bits(&unit.keywords);
        for (model, line) in unit.models.iter().zip(&mut lowered.lines) {
            line.keywords =
                shared | bits(&model.keywords) | if model.character { bit("character") } else { 0 };
        }
        Ok(())
    }

    fn warn(&mut self, code: &'static str, path: &Path<'_>, message: String) {
        let warning = Problem::new(code, path, message);
        if self.warnings.len() < 200 && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

fn always(source: &str, effect: Effect) -> Modifier<'_> {
    Modifier { source, effect, conditions: Vec::new() }
}
