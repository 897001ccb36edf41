//! The rules that a unit has, and the models that each of them reaches.

use plaguetally_engine::{Condition, Marks};
use plaguetally_format::{
    Rule, Unit,
    rule::{Clause, Scope},
};

use crate::bearer;

/// A rule once, with every place that lists it: a rule never stacks with itself.
#[derive(Clone)]
pub(super) struct Held<'s> {
    pub rule: &'s Rule,
    /// Listed on the unit as a whole.
    pub everywhere: bool,
    /// The lines that list it, each a bit.
    pub lines: u128,
    /// The lines and weapons that list it.
    pub weapons: Vec<(usize, usize)>,
    /// If there are any, it holds only for these attackers, and only after any marks that go with them.
    only: Vec<(u8, Marks)>,
}

#[derive(Clone, Default)]
pub(super) struct Rules<'s>(pub Vec<Held<'s>>);

impl<'s> Rules<'s> {
    pub fn hold(&mut self, rule: &'s Rule) -> &mut Held<'s> {
        let at = self.0.iter().position(|held| held.rule.id == rule.id).unwrap_or_else(|| {
            self.0.push(Held { rule, everywhere: false, lines: 0, weapons: Vec::new(), only: Vec::new() });
            self.0.len() - 1
        });
        &mut self.0[at]
    }

    /// Holds a rule for one attacker, unless it is held anyway.
    pub fn hold_for(&mut self, rule: &'s Rule, attacker: u8, marks: Marks) {
        if self.0.iter().all(|held| held.rule.id != rule.id || !held.only.is_empty()) {
            let held = self.hold(rule);
            held.everywhere = true;
            held.only.push((attacker, marks));
        }
    }

    pub fn clauses(&self) -> impl Iterator<Item = (&Held<'s>, &'s Clause)> {
        self.0.iter().flat_map(|held| held.rule.does.iter().map(move |clause| (held, clause)))
    }

    pub fn statuses(&self) -> impl Iterator<Item = (&'s str, Marks)> {
        let rules = self.0.iter().map(|held| held.rule);
        rules.filter(|rule| rule.is_suffered()).map(|rule| (rule.id.as_str(), 0))
    }
}

impl Held<'_> {
    /// `None` if it always holds.
    pub fn presence(&self) -> Option<Condition> {
        let each = self.only.iter().map(|&(attacker, marks)| match marks {
            0 => Condition::Attacker(attacker),
            _ => Condition::All(vec![Condition::Attacker(attacker), Condition::Marked(marks)]),
        });
        (!self.only.is_empty()).then(|| Condition::Any(each.collect()))
    }

    /// The lines that bear it. Listed on the unit, that is the first character who could, or the first line.
    pub fn bearers(&self, unit: &Unit) -> u128 {
        let fallback = || unit.models.iter().position(|model| model.character).unwrap_or(0);
        self.lines | if self.everywhere { 1 << bearer(self.rule, unit).unwrap_or_else(fallback) } else { 0 }
    }

    /// What must be left of the target for its clause to hold. Listed on a unit, only a character's enhancement lapses.
    pub fn survival(&self, scope: Scope, unit: &Unit) -> Vec<Condition> {
        if self.everywhere && !(self.rule.is_borne() && bearer(self.rule, unit).is_some()) {
            return Vec::new();
        }
        let bearers = self.bearers(unit);
        match scope {
            Scope::Bearer => vec![],
            Scope::Leading => vec![Condition::AnyLiving(bearers), Condition::Guarded],
            Scope::EveryModel => vec![Condition::NoneLiving(!bearers)],
            _ => vec![Condition::AnyLiving(bearers)],
        }
    }

    /// Whether a clause of this scope reaches a line, as the unit stands.
    pub fn reaches(&self, scope: Scope, unit: &Unit, line: usize) -> bool {
        let listed = self.everywhere || self.lines != 0;
        listed
            && match scope {
                Scope::Unit | Scope::OneWeapon => true,
                Scope::Leading => self.everywhere || unit.is_attached(),
                Scope::Bearer => self.bearers(unit) >> line & 1 == 1,
                Scope::Bodyguards => !unit.models[line].character,
                Scope::Leaders => unit.models[line].character,
                Scope::EveryModel => self.everywhere || self.lines.count_ones() as usize == unit.models.len(),
            }
    }

    pub fn reaches_unit(&self, scope: Scope, unit: &Unit) -> bool {
        (0..unit.models.len()).any(|line| self.reaches(scope, unit, line))
    }
}
