//! The engine's input: units attacking one target in turn.

use crate::{Condition, Dice, Edition, Keywords, Marks, Modifier};

#[derive(Clone, Debug)]
pub struct Battle<'a> {
    pub edition: Edition,
    pub attackers: Vec<Attacker<'a>>,
    pub defender: Unit<'a>,
    /// The open 11th-edition ruling: whether "when allocated" changes reach Devastating Wounds.
    pub reduce_devastating: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    Shooting,
    #[default]
    Fight,
}

#[derive(Clone, Debug, Default)]
pub struct Attacker<'a> {
    /// For the target's conditions that tell attackers apart.
    pub id: u8,
    pub unit: Unit<'a>,
    /// In firing order. Weapons of the other phase are skipped.
    pub weapons: Vec<Weapon<'a>>,
    pub phase: Phase,
    pub mode: Mode,
    pub stationary: bool,
    pub charged: bool,
    pub advanced: bool,
    pub engaged: bool,
    pub target_engaged: bool,
    /// Shooting outside its own Shooting phase, as in Overwatch.
    pub out_of_phase: bool,
    /// Bodyguards that it destroys by attacking.
    pub sacrifice: Dice,
    /// Near enough to be caught by the target's Deadly Demise.
    pub close: bool,
    /// The character line that Precision prefers.
    pub precision_target: Option<usize>,
    /// Roll to wound on critical hits, with weapons that have Devastating Wounds.
    pub decline_lethal_hits: bool,
    pub mortal_wounds: Vec<MortalWounds<'a>>,
    /// Left on the target for later attackers, if any attack hits.
    pub marks: Marks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Normal,
    Overwatch,
    Indirect {
        spotted: bool,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Unit<'a> {
    pub lines: Vec<Line<'a>>,
    pub starting_strength: u16,
    /// Once the bodyguards or the leaders are all dead, the rest return to their own Starting Strength.
    pub splits: bool,
    /// Changes to attacks against the unit.
    pub defence: Vec<Modifier<'a>>,
}

/// Identical models.
#[derive(Clone, Debug, Default)]
pub struct Line<'a> {
    pub count: u16,
    pub toughness: i32,
    pub save: i32,
    pub wounds: u16,
    /// Already lost, by the line's first models.
    pub wounds_lost: u16,
    pub character: bool,
    pub monster_or_vehicle: bool,
    /// Ranged attacks neither count nor strike these models.
    pub unseen: bool,
    /// Wounded models heal fully after each phase.
    pub regenerates: bool,
    /// Its own and its unit's.
    pub keywords: Keywords,
    pub demise: Option<Demise>,
    /// Changes to attacks allocated to these models.
    pub defence: Vec<Modifier<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Demise {
    pub on: u8,
    pub mortal_wounds: Dice,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weapon<'a> {
    /// The line that carries it.
    pub line: usize,
    /// Copies in use across that line; 0 for a weapon that is only carried.
    pub copies: u16,
    pub melee: bool,
    pub half_range: bool,
    pub attacks: Dice,
    pub skill: i32,
    pub strength: i32,
    pub ap: i32,
    pub damage: Dice,
    /// Its abilities, and everything that its bearer and unit add.
    pub modifiers: Vec<Modifier<'a>>,
}

/// Dice rolled for mortal wounds outside the attack sequence.
#[derive(Clone, Debug, Default)]
pub struct MortalWounds<'a> {
    pub source: &'a str,
    pub after_attacks: bool,
    /// Only if one of the unit's attacks hit.
    pub needs_hit: bool,
    pub psychic: bool,
    /// All must hold as the dice are rolled.
    pub conditions: Vec<Condition>,
    pub dice: u16,
    /// What each face, 1 to 6, deals to the target.
    pub faces: [Dice; 6],
    /// What a 1 deals to the roller's own unit.
    pub recoil: Dice,
    /// The most that either unit can suffer.
    pub most: u16,
}

impl Battle<'_> {
    /// Whether this attacker acts in a later phase than the one before it.
    pub(crate) fn ends_phase_before(&self, attacker: usize) -> bool {
        attacker > 0 && self.attackers[attacker - 1].phase != self.attackers[attacker].phase
    }
}

impl Unit<'_> {
    pub(crate) fn is_monster_or_vehicle(&self) -> bool {
        self.lines.iter().all(|line| line.monster_or_vehicle)
    }
}

impl Attacker<'_> {
    pub fn suits_phase(&self, weapon: &Weapon<'_>) -> bool {
        weapon.copies > 0 && weapon.melee == (self.phase == Phase::Fight)
    }
}
