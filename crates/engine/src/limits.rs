//! Sizes past which input is refused. They keep every counter within 16 bits.

/// Models in one unit.
pub const MODELS: u16 = 200;
/// Model lines in one unit; sets of lines are 128-bit masks.
pub const LINES: usize = 128;
/// Wounds of one model.
pub const WOUNDS: u16 = 300;
/// Attack dice in one unit's activation, at their highest roll.
pub const ATTACKS: usize = 5000;
/// Attacking units in one scenario.
pub const ATTACKERS: usize = 24;
/// Marks in one scenario; they share a counter with the target's flags.
pub const MARKS: usize = 10;
/// Arithmetic steps in one calculation: a second or two. Half of it may be forecast.
pub const WORK: usize = 2_000_000_000;
/// The same for each of a search's many calculations.
pub const SEARCH_WORK: usize = WORK / 4;
/// Numbers in one table: 160 MB.
pub const STORED: usize = 20_000_000;
/// The two units' wounds in a whole fight, multiplied.
pub const FIGHT_WOUNDS: usize = 10_000;
