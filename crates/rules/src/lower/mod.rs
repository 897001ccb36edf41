//! Turns a scenario into the engine's typed effects. Names end here.

mod attacker;
mod changes;
mod defender;
mod named;

use plaguetally_engine as engine;
use plaguetally_engine::{Battle, Condition, Effect, Keywords, Modifier};

use crate::{Edition, Problem, Scenario, Unit, ability::normalise, problem::Path};

pub(crate) struct Lowered<'s> {
    pub battle: Battle<'s>,
    pub warnings: Vec<Problem>,
    /// For each attacker, the names of its weapons in firing order.
    pub weapon_names: Vec<Vec<Option<&'s str>>>,
}

struct Lowering<'s> {
    scenario: &'s Scenario,
    /// The keywords that conditions test; a keyword's place is its bit.
    keywords: Vec<String>,
    warnings: Vec<Problem>,
}

pub(crate) fn lower(scenario: &Scenario) -> Result<Lowered<'_>, Problem> {
    scenario.check()?;
    let mut lowering = Lowering { scenario, keywords: Vec::new(), warnings: Vec::new() };
    let (unit, path) = (&scenario.defender, Path::Root.field("defender"));
    let rules = lowering.rules(unit, scenario.phase, &path)?;
    let mut defender = lowering.defences(unit, &rules, &path)?;

    let (mut attackers, mut weapon_names) = (Vec::new(), Vec::new());
    for (index, unit) in scenario.attackers.iter().enumerate() {
        let (attacker, names) = lowering.attacker(unit, &Path::Root.item("attackers", index))?;
        attackers.push(attacker);
        weapon_names.push(names);
    }
    // Only now are all the tested keywords known.
    lowering.give_keywords(unit, &mut defender)?;

    let edition = match scenario.edition {
        Edition::Tenth => engine::Edition::Tenth,
        Edition::Eleventh => engine::Edition::Eleventh,
    };
    let battle = Battle {
        edition,
        attackers,
        defender,
        reduce_devastating: scenario.rulings.reduce_devastating_wounds,
    };
    Ok(Lowered { battle, warnings: lowering.warnings, weapon_names })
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
