//! One named rule: its cost, when and by whom it can be used, and what it does.

use super::{Clause, slug};
use crate::{Edition, Phase};

#[derive(Debug, PartialEq)]
pub struct Rule {
    pub name: &'static str,
    pub kind: Kind,
    /// `None` for both editions.
    pub edition: Option<Edition>,
    pub timing: Timing,
    pub needs: &'static [Need],
    /// One line, in our own words.
    pub summary: &'static str,
    pub clauses: &'static [Clause],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Listed on the unit that suffers it, as plagues are.
    Affliction,
    Plague,
    /// With its cost in Command Points.
    Stratagem(u8),
    Ability,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    Always,
    Fight,
    /// Not in Overwatch, which happens in another phase.
    Shooting,
    ShootingOrFight,
    /// Whenever the unit is attacked.
    Targeted,
}

/// What a unit must be to have a rule legally.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Attached,
    /// Any one of these keywords.
    Keyword(&'static [&'static str]),
}

impl Rule {
    pub(super) const fn new(name: &'static str, kind: Kind, summary: &'static str) -> Self {
        Self { name, kind, edition: None, timing: Timing::Always, needs: &[], summary, clauses: &[] }
    }

    pub(super) const fn stratagem(
        name: &'static str,
        cost: u8,
        timing: Timing,
        summary: &'static str,
    ) -> Self {
        Self { timing, ..Self::new(name, Kind::Stratagem(cost), summary) }
    }

    pub(super) const fn tenth(self) -> Self {
        Self { edition: Some(Edition::Tenth), ..self }
    }

    pub(super) const fn eleventh(self) -> Self {
        Self { edition: Some(Edition::Eleventh), ..self }
    }

    pub(super) const fn needs(self, needs: &'static [Need]) -> Self {
        Self { needs, ..self }
    }

    pub(super) const fn does(self, clauses: &'static [Clause]) -> Self {
        Self { clauses, ..self }
    }

    pub fn id(&self) -> String {
        slug(self.name).collect()
    }

    pub fn has_id(&self, id: &str) -> bool {
        slug(self.name).eq(id.chars())
    }

    pub fn is_in(&self, edition: Edition) -> bool {
        self.edition.is_none_or(|own| own == edition)
    }

    pub fn command_points(&self) -> Option<u8> {
        if let Kind::Stratagem(cost) = self.kind { Some(cost) } else { None }
    }
}

impl Timing {
    pub fn allows(self, phase: Phase, overwatch: bool) -> bool {
        match (self, phase) {
            (Self::Always | Self::Targeted, _) | (Self::Fight | Self::ShootingOrFight, Phase::Fight) => true,
            (Self::Shooting | Self::ShootingOrFight, Phase::Shooting) => !overwatch,
            _ => false,
        }
    }
}
