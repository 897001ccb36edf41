//! The dice, and the record of what they showed.

use crate::{Dice, Origin, Reroll, Stage};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Luck {
    Seeded(u64),
    /// Every die goes the attacker's way. With `Worst`, it tells the impossible from the very unlikely.
    Best,
    Worst,
}

/// The dice of one step.
#[derive(Clone, Debug)]
pub struct Throw<'b> {
    pub attacker: usize,
    pub origin: Origin<'b>,
    pub stage: Stage,
    pub dice: Vec<Die>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Die {
    /// A face, or for Attacks and Damage the final amount.
    pub value: usize,
    pub rerolled_from: Option<usize>,
    /// 0 for an amount.
    pub need: u8,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Fail,
    Pass,
    Critical,
    /// A hit or wound that needed no roll.
    Automatic,
    Amount,
}

pub struct Thrower<'b> {
    luck: Luck,
    random: fastrand::Rng,
    record: bool,
    pub attacker: usize,
    pub origin: Origin<'b>,
    pub throws: Vec<Throw<'b>>,
}

impl<'b> Thrower<'b> {
    pub fn new(luck: Luck, record: bool) -> Self {
        let random = fastrand::Rng::with_seed(if let Luck::Seeded(seed) = luck { seed } else { 0 });
        Self { luck, random, record, attacker: 0, origin: Origin::default(), throws: Vec::new() }
    }

    pub fn d6(&mut self, stage: Stage) -> u8 {
        let high_helps_attacker = !matches!(stage, Stage::Save | Stage::FeelNoPain);
        match self.luck {
            Luck::Seeded(_) => self.random.u8(1..=6),
            luck if (luck == Luck::Best) == high_helps_attacker => 6,
            _ => 1,
        }
    }

    /// Rolls against a number, and records it.
    pub fn test(&mut self, stage: Stage, need: u8) -> bool {
        let face = self.d6(stage);
        let verdict = if face >= need { Verdict::Pass } else { Verdict::Fail };
        self.note(stage, Die { value: face.into(), rerolled_from: None, need, verdict });
        face >= need
    }

    pub fn total(&mut self, dice: Dice) -> usize {
        let faces = (0..dice.count).map(|_| u16::from(self.d6(Stage::Damage)).div_ceil(6 / dice.sides));
        usize::from(faces.sum::<u16>() + dice.bonus)
    }

    /// The total, and whether it was re-rolled.
    pub fn total_with(&mut self, dice: Dice, reroll: Reroll) -> (usize, bool) {
        let total = self.total(dice);
        if dice.rerolls(total, reroll) { (self.total(dice), true) } else { (total, false) }
    }

    pub fn note_amount(&mut self, stage: Stage, value: usize) {
        self.note(stage, Die { value, rerolled_from: None, need: 0, verdict: Verdict::Amount });
    }

    pub fn note_automatic(&mut self, stage: Stage) {
        self.note(stage, Die { value: 0, rerolled_from: None, need: 0, verdict: Verdict::Automatic });
    }

    pub fn note(&mut self, stage: Stage, die: Die) {
        if !self.record {
            return;
        }
        let same = |throw: &&mut Throw<'_>| {
            throw.attacker == self.attacker && throw.origin == self.origin && throw.stage == stage
        };
        match self.throws.iter_mut().find(same) {
            Some(throw) => throw.dice.push(die),
            None => self.throws.push(Throw {
                attacker: self.attacker,
                origin: self.origin.clone(),
                stage,
                dice: vec![die],
            }),
        }
    }
}
