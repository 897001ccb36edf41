//! Rolls the dice, one by one, as two players would.
//!
//! This is a second implementation of the attack sequence. It shares only the modified profiles with the
//! exact calculation, so each checks the other.

mod attack;
mod thrower;
mod troop;

pub use thrower::{Die, Luck, Throw, Verdict};

use self::{attack::Attack, thrower::Thrower, troop::Troop};
use crate::Battle;

/// One playthrough.
#[derive(Clone, Debug)]
pub struct Rolled<'b> {
    pub models_slain: usize,
    pub wounds_lost: usize,
    pub screen_lost: usize,
    /// The wounds missing from each line of the target.
    pub lines: Vec<u16>,
    /// The wounds that each attacker lost, and those missing from each of its lines.
    pub attackers: Vec<(usize, Vec<u16>)>,
    /// Empty unless `record` was set.
    pub throws: Vec<Throw<'b>>,
}

pub fn roll<'b>(battle: &'b Battle<'b>, luck: Luck, record: bool) -> Rolled<'b> {
    let mut thrower = Thrower::new(luck, record);
    let mut target = Troop::new(&battle.defender);
    let mut attackers = Vec::new();
    for (index, attacker) in battle.attackers.iter().enumerate() {
        if battle.ends_phase_before(index) {
            target.end_phase();
        }
        thrower.attacker = index;
        let own = Attack::make(battle, attacker, &mut target, &mut thrower);
        attackers.push((own.wounds_lost(), own.lost_by_line()));
    }
    Rolled {
        models_slain: target.slain(),
        wounds_lost: target.wounds_lost(),
        screen_lost: target.screen_lost,
        lines: target.lost_by_line(),
        attackers,
        throws: thrower.throws,
    }
}
