//! One thing that a rule does, to whom, and under what conditions.

use plaguetally_engine::Effect;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clause {
    pub action: Action,
    pub scope: Scope,
    pub when: &'static [When],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Changes the unit's attacks.
    Attack(Effect),
    /// Changes attacks against the unit.
    Defence(Effect),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The whole unit. Borne by a model line, it lasts while that line lives.
    Unit,
    /// The whole unit, but only while every model has the rule.
    EveryModel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Melee,
    Ranged,
    TargetLacks(&'static [&'static str]),
    TargetUnderStrength,
}

pub(super) const fn attack(effect: Effect) -> Clause {
    Clause { action: Action::Attack(effect), scope: Scope::Unit, when: &[] }
}

pub(super) const fn defence(effect: Effect) -> Clause {
    Clause { action: Action::Defence(effect), scope: Scope::Unit, when: &[] }
}

impl Clause {
    pub(super) const fn when(self, when: &'static [When]) -> Self {
        Self { when, ..self }
    }

    pub(super) const fn of(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }
}
