//! One thing that a rule does, to whom, and under what conditions.

use plaguetally_engine::{Dice, Effect};

use crate::Phase;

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
    /// Changes the attacks of an enemy; its conditions are read from that enemy's side.
    Hinder(Effect),
    Mortal(&'static Mortal),
    /// Gives the unit another rule, by id, so that the two do not stack.
    Grant(&'static str),
    /// Gives the enemy another rule, by id. Afflicted brings the army's plagues with it.
    Inflict(&'static str),
    /// Inches added to a weapon's range.
    Range(u8),
    /// Bodyguards destroyed by using a weapon.
    Sacrifice(Dice),
    /// Deadly Demise needs no roll.
    Detonate,
    /// The unit shoots as if neither side were engaged.
    Disengage,
    /// The unit shoots outside its own Shooting phase.
    OutOfPhase,

    /// One die is re-rolled, as the unit's `choices` say.
    CommandReroll,
    FightsFirst,
    /// The unit fights straight after an enemy unit.
    Interrupt,
    /// Slain models that have not fought still do, on this roll.
    FightsOnDeath(u8),
    /// Wounded models heal fully after each phase.
    Regenerate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The whole unit. Borne by a model line, it lasts while that line lives.
    Unit,
    /// The whole unit, while the bearer leads a bodyguard.
    Leading,
    Bearer,
    /// One model's first weapon that meets the conditions.
    OneWeapon,
    /// The models that the bearer leads.
    Bodyguards,
    /// The characters that lead the bearers.
    Leaders,
    /// The whole unit, but only while every model has the rule.
    EveryModel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Melee,
    Ranged,
    HalfRange,
    Blast(bool),
    /// The attack's Strength is above the target's Toughness.
    Stronger,
    /// The attack is made with this weapon; for mortal wounds, the unit fires it.
    Weapon(&'static str),
    /// A melee weapon besides the basic one, on a model that has two such.
    PairedWeapons,
    Afflicted(bool),
    TargetHas(&'static [&'static str]),
    TargetLacks(&'static [&'static str]),
    TargetUnderStrength,
    TargetBelowHalf,
    /// Whether the attacking unit has this keyword.
    Own(&'static str, bool),
    TargetUnengaged,
    /// The target is no further than this, or it is fought, or no distance is given.
    Within(u8),
    /// The target is known to be further than this.
    Beyond(u8),
    /// The unit is led, or has a Starting Strength of 5 or more.
    LedOrFive,
}

/// Dice rolled for mortal wounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mortal {
    pub dice: Count,
    pub faces: [Dice; 6],
    /// What a 1 deals to the unit itself.
    pub recoil: Dice,
    pub most: u16,
    pub after_attacks: bool,
    pub needs_hit: bool,
    pub psychic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Fixed(u16),
    Models,
    Toughness,
    WoundsLost,
}

pub(super) const AFFLICT: &[Clause] = &[act(Action::Inflict(super::AFFLICTED))];

pub(super) const fn act(action: Action) -> Clause {
    Clause { action, scope: Scope::Unit, when: &[] }
}

pub(super) const fn attack(effect: Effect) -> Clause {
    act(Action::Attack(effect))
}

pub(super) const fn defence(effect: Effect) -> Clause {
    act(Action::Defence(effect))
}

pub(super) const fn mortal(roll: &'static Mortal) -> Clause {
    act(Action::Mortal(roll))
}

impl Clause {
    /// False when it is only for the other phase's attacks.
    pub(crate) fn suits(&self, phase: Phase) -> bool {
        !self.when.contains(if phase == Phase::Fight { &When::Ranged } else { &When::Melee })
    }

    pub(super) const fn when(self, when: &'static [When]) -> Self {
        Self { when, ..self }
    }

    pub(super) const fn of(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }
}

impl Action {
    pub fn shapes_fight(self) -> bool {
        matches!(self, Self::FightsFirst | Self::Interrupt | Self::FightsOnDeath(_) | Self::Regenerate)
    }
}

impl Mortal {
    /// One die, with what each face deals, before the attacks.
    pub(super) const fn table(faces: [Dice; 6]) -> Self {
        let (dice, recoil) = (Count::Fixed(1), Dice::flat(0));
        Self { dice, faces, recoil, most: u16::MAX, after_attacks: false, needs_hit: false, psychic: false }
    }

    /// One die, which deals `amount` on `need` or more.
    pub(super) const fn on(need: usize, amount: Dice) -> Self {
        let (mut faces, mut face) = ([Dice::flat(0); 6], need);
        while face <= 6 {
            faces[face - 1] = amount;
            face += 1;
        }
        Self::table(faces)
    }

    /// One mortal wound for each success, and six at most.
    pub(super) const fn each(dice: Count, need: usize) -> Self {
        Self { dice, most: 6, ..Self::on(need, Dice::flat(1)) }
    }

    pub(super) const fn afterwards(self) -> Self {
        Self { after_attacks: true, ..self }
    }
}
