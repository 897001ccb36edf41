//! Looks up the rules that a unit lists, and turns their conditions into the engine's.

use plaguetally_engine::{Condition, Effect, Modifier};

use super::Lowering;
use crate::{
    Phase, Problem, Unit,
    book::{self, Clause, Detachment, Rule, Timing, When},
    problem::Path,
};

/// A rule, and where the unit lists it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Listed {
    pub rule: &'static Rule,
    pub line: Option<usize>,
    pub weapon: Option<usize>,
}

impl Lowering<'_> {
    pub(super) fn rules(
        &mut self,
        unit: &Unit,
        phase: Phase,
        path: &Path<'_>,
    ) -> Result<Vec<Listed>, Problem> {
        if let Some(index) = unit.detachments.iter().position(|id| Detachment::find(id).is_none()) {
            let (path, known) = (path.item("detachments", index), Detachment::ALL.map(Detachment::id));
            return Err(Problem::unknown(
                "unknown-detachment",
                path,
                "detachment",
                &unit.detachments[index],
                &known,
            ));
        }
        let mut listed = Vec::new();
        let mut list = |ids: &[String], line, weapon, path: &Path<'_>| {
            for (index, id) in ids.iter().enumerate() {
                if let Some(rule) = self.look_up(id, unit, phase, &path.item("rules", index))? {
                    listed.push(Listed { rule, line, weapon });
                }
            }
            Ok::<(), Problem>(())
        };
        list(&unit.rules, None, None, path)?;
        for (line, model) in unit.models.iter().enumerate() {
            let path = path.item("models", line);
            list(&model.rules, Some(line), None, &path)?;
            for (weapon, carried) in model.weapons.iter().enumerate() {
                list(&carried.rules, Some(line), Some(weapon), &path.item("weapons", weapon))?;
            }
        }
        Ok(listed)
    }

    fn look_up(
        &mut self,
        id: &str,
        unit: &Unit,
        phase: Phase,
        path: &Path<'_>,
    ) -> Result<Option<&'static Rule>, Problem> {
        let edition = self.scenario.edition;
        if let Some(rule) = book::find(edition, id) {
            let objections = book::objections(rule, unit, edition, phase);
            if !objections.is_empty() {
                self.warn("what-if", path, format!("{} is a what-if: {}", rule.name, objections.join("; ")));
            }
            return Ok(Some(rule));
        }
        let Some(rule) = book::all().find(|rule| rule.has_id(id)) else {
            let known: Vec<String> = book::rules(edition).map(Rule::id).collect();
            return Err(Problem::unknown("unknown-rule", path, "rule", id, &known));
        };
        self.warn(
            "other-edition",
            path,
            format!("{} is not in {edition} edition, so it does nothing", rule.name),
        );
        Ok(None)
    }

    pub(super) fn modifier(
        &mut self,
        rule: &'static Rule,
        clause: &Clause,
        effect: Effect,
    ) -> Modifier<'static> {
        let mut conditions = match rule.timing {
            Timing::Always | Timing::Targeted => Vec::new(),
            Timing::Fight => vec![Condition::Melee],
            Timing::Shooting => vec![Condition::Ranged, Condition::InPhase],
            Timing::ShootingOrFight => vec![Condition::InPhase],
        };
        for when in clause.when {
            conditions.push(match *when {
                When::Melee => Condition::Melee,
                When::Ranged => Condition::Ranged,
                When::TargetLacks(keywords) => self.target_has(keywords, false),
                When::TargetUnderStrength => Condition::TargetUnderStrength,
            });
        }
        Modifier { source: rule.name, effect, conditions }
    }
}

/// Each rule once, with every place that lists it: a rule never stacks with itself.
pub(super) fn distinct(listed: &[Listed]) -> impl Iterator<Item = (&'static Rule, Vec<Listed>)> {
    let same = |a: &Listed, b: &Listed| a.rule.name == b.rule.name;
    let firsts = listed
        .iter()
        .enumerate()
        .filter(move |(at, entry)| !listed[..*at].iter().any(|other| same(entry, other)));
    firsts.map(move |(_, first)| {
        (first.rule, listed.iter().copied().filter(|other| same(first, other)).collect())
    })
}
