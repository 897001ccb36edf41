//! One named rule: its cost, when and by whom it can be used, and what it does.

use plaguetally_engine::Effect;

use super::{Action, Clause, PLAGUE_LEGIONS, Source, slug};
use crate::{Edition, Flag, Phase};

#[derive(Debug)]
pub struct Rule {
    pub name: &'static str,
    pub kind: Kind,
    /// `None` for both editions.
    pub edition: Option<Edition>,
    pub timing: Timing,
    pub needs: &'static [Need],
    /// A stratagem that is aimed at another unit, so it does not use up this one's allowance.
    pub remote: bool,
    /// An enhancement that goes to a unit, not to one of its characters.
    pub upgrade: bool,
    pub span: Span,
    /// One line, in our own words.
    pub summary: &'static str,
    pub clauses: &'static [Clause],
    /// Where a rule without clauses is taken into account.
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Listed on the unit that suffers it, as plagues are.
    Affliction,
    Plague,
    /// With its cost in Command Points.
    Stratagem(u8),
    /// With its cost in points.
    Enhancement(u8),
    /// On for every unit of its detachment that meets its needs.
    DetachmentRule,
    /// Always on for its datasheet.
    Ability,
    /// A datasheet's ability that depends on the table or on a choice.
    Conditional,
    /// One unit's help to another.
    Support,
    /// Always on for its datasheet, and help to others.
    Aura,
    /// An effect that many factions' rules have.
    Common,
}

/// When a rule is used, and so which attacks it can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    Always,
    Fight,
    /// The unit's own Shooting phase, which Overwatch is not.
    Shooting,
    ShootingOrFight,
    /// Whenever the unit is attacked.
    Targeted,
    TargetedShooting,
    /// In the Charge phase, ahead of a fight.
    Charge,
    /// In an earlier phase, with an effect that lasts.
    Earlier,
    /// In the Shooting phase, with an effect that lasts.
    ShootingOnward,
    /// As the enemy leaves a fight, so never within one.
    FallBack,
}

/// How long a rule holds in a fight of several rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    Turn,
    /// Until its player's next turn.
    Round,
    Battle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// It changes no dice, for the reason in its summary.
    Nowhere,
    Attacks,
    /// A setting of the army, such as its second plague.
    Army,
    TableOdds,
    /// A setting of the whole fight.
    WholeFight,
    /// It returns wounds or models between attacks, which a whole fight names as left out.
    Recovery,
}

/// What a unit must be to have a rule legally.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Attached,
    TwoCharacters,
    Wounded,
    /// Any one of these keywords.
    Keyword(&'static [&'static str]),
    Not(&'static str),
    /// In the Shooting phase, the unit must not be in this situation.
    Unless(Flag),
}

pub(super) const CHARACTER: Need = Need::Keyword(&["Character"]);
pub(super) const DAEMONS: Need = Need::Keyword(&[PLAGUE_LEGIONS]);
pub(super) const INFANTRY: Need = Need::Keyword(&["Infantry"]);
pub(super) const NO_HERO: Need = Need::Not("Epic Hero");
pub(super) const SEES: Need = Need::Unless(Flag::Indirect);
pub(super) const UNENGAGED: Need = Need::Unless(Flag::Engaged);
pub(super) const VEHICLE: Need = Need::Keyword(&["Vehicle"]);

impl Rule {
    pub(super) const fn new(name: &'static str, kind: Kind, summary: &'static str) -> Self {
        let (timing, place) = (Timing::Always, Place::Nowhere);
        let span = match kind {
            Kind::Stratagem(_) | Kind::Conditional | Kind::Support => Span::Turn,
            _ => Span::Battle,
        };
        let (remote, upgrade) = (false, false);
        Self {
            name,
            kind,
            edition: None,
            timing,
            needs: &[],
            remote,
            upgrade,
            span,
            summary,
            clauses: &[],
            place,
        }
    }

    pub(super) const fn stratagem(
        name: &'static str,
        cost: u8,
        timing: Timing,
        summary: &'static str,
    ) -> Self {
        Self::new(name, Kind::Stratagem(cost), summary).during(timing)
    }

    pub(super) const fn enhancement(name: &'static str, points: u8, summary: &'static str) -> Self {
        Self::new(name, Kind::Enhancement(points), summary).needs(&[CHARACTER, NO_HERO])
    }

    pub(super) const fn ability(name: &'static str, summary: &'static str) -> Self {
        Self::new(name, Kind::Ability, summary)
    }

    pub(super) const fn tenth(self) -> Self {
        Self { edition: Some(Edition::Tenth), ..self }
    }

    pub(super) const fn eleventh(self) -> Self {
        Self { edition: Some(Edition::Eleventh), ..self }
    }

    pub(super) const fn during(self, timing: Timing) -> Self {
        Self { timing, ..self }
    }

    pub(super) const fn needs(self, needs: &'static [Need]) -> Self {
        Self { needs, ..self }
    }

    pub(super) const fn remote(self) -> Self {
        Self { remote: true, ..self }
    }

    pub(super) const fn upgrade(self) -> Self {
        Self { upgrade: true, ..self }
    }

    pub(super) const fn lasting(self, span: Span) -> Self {
        Self { span, ..self }
    }

    pub(super) const fn does(self, clauses: &'static [Clause]) -> Self {
        Self { clauses, place: Place::Attacks, ..self }
    }

    pub(super) const fn see(self, place: Place) -> Self {
        Self { place, ..self }
    }

    pub fn id(&self) -> String {
        slug(self.name).map(char::from).collect()
    }

    pub fn has_id(&self, id: &str) -> bool {
        let first = |text: &str| text.as_bytes().first().map(u8::to_ascii_lowercase);
        // Quick tests come first. Only apostrophes make a name longer than its id.
        first(self.name) == first(id)
            && (id.len()..id.len() + 3).contains(&self.name.len())
            && slug(self.name).eq(id.bytes())
    }

    pub fn is_in(&self, edition: Edition) -> bool {
        self.edition.is_none_or(|own| own == edition)
    }

    pub fn command_points(&self) -> Option<u8> {
        if let Kind::Stratagem(cost) = self.kind { Some(cost) } else { None }
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> + use<> {
        self.clauses.iter().map(|clause| clause.action)
    }

    /// Whether it can change one unit's attacks on another, as opposed to the course of a whole fight.
    pub fn changes_attacks(&self) -> bool {
        self.actions().any(|action| !action.shapes_fight())
    }

    /// Whether it could change its own unit's attacks in this phase, and the enemy's.
    pub fn touches(&self, phase: Phase) -> [bool; 2] {
        let is_timely = self.timing.allows(phase, false);
        let in_phase = self.clauses.iter().filter(|clause| clause.suits(phase));
        in_phase.map(|clause| clause.action).fold([false; 2], |[own, other], action| match action {
            // Feel No Pain also works against the harm that a unit's own attacks bring it.
            Action::Defence(Effect::FeelNoPain(_)) => [true, true],
            Action::Attack(_) | Action::Mortal(_) | Action::Range(_) | Action::Sacrifice(_) => {
                [own || is_timely, other]
            }
            Action::Defence(_) | Action::Hinder(_) => [own, other || is_timely],
            _ if action.shapes_fight() => [own, other],
            _ => [true, true],
        })
    }

    /// Whether it is a stratagem that answers attacks of the Shooting or Fight phase, which Overwatch is not.
    pub fn is_barred_in_overwatch(&self) -> bool {
        self.command_points().is_some()
            && matches!(self.timing, Timing::Targeted | Timing::TargetedShooting)
            && self.actions().any(|action| matches!(action, Action::Defence(_)))
    }

    pub(crate) fn hurts_in_an_earlier_phase(&self) -> bool {
        matches!(self.timing, Timing::Earlier | Timing::Charge | Timing::FallBack)
            && self.actions().any(|action| matches!(action, Action::Mortal(_)))
    }

    /// Whether it takes up its unit's one stratagem for this phase, in 11th edition.
    pub fn fills(&self, phase: Phase) -> bool {
        let in_phase = match self.timing {
            Timing::Charge | Timing::Earlier | Timing::FallBack => false,
            Timing::ShootingOnward => phase == Phase::Shooting,
            timing => timing.allows(phase, false),
        };
        self.command_points().is_some() && !self.remote && in_phase
    }

    /// Boarding Actions has four core stratagems of its own.
    pub fn is_in_mode(&self, boarding_actions: bool) -> bool {
        let is_shared =
            ["command-re-roll", "insane-bravery", "counter-offensive"].iter().any(|id| self.has_id(id));
        let is_core = self.command_points().is_some() && self.source() == Source::Core;
        !is_core || is_shared || self.has_id("explosive-clearance") == boarding_actions
    }
}

/// An entry is known by its name and edition.
impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        (self.name, self.edition) == (other.name, other.edition)
    }
}

impl Timing {
    pub fn allows(self, phase: Phase, out_of_phase: bool) -> bool {
        match self {
            Self::Always | Self::Targeted | Self::Earlier | Self::ShootingOnward | Self::FallBack => true,
            Self::Fight | Self::Charge => phase == Phase::Fight,
            Self::TargetedShooting => phase == Phase::Shooting,
            Self::Shooting => phase == Phase::Shooting && !out_of_phase,
            Self::ShootingOrFight => phase == Phase::Fight || !out_of_phase,
        }
    }
}
