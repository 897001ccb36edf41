//! The values that each kind of number may take. The page's editor uses them too.

use std::ops::RangeInclusive;

use plaguetally_engine::limits;

pub type Bounds = RangeInclusive<i32>;

pub const MODELS: Bounds = 1..=limits::MODELS as i32;
pub const WOUNDS: Bounds = 1..=limits::WOUNDS as i32;
pub const TOUGHNESS: Bounds = 1..=100;
pub const STRENGTH: Bounds = 1..=100;
pub const SAVE: Bounds = 2..=7;
pub const ROLL: Bounds = 2..=6;
pub const AP: Bounds = -20..=0;
pub const COPIES: Bounds = 1..=200;
pub const ATTACKS: Bounds = 1..=limits::ATTACKS as i32;
pub const DAMAGE: Bounds = 1..=300;
pub const MORTAL_WOUNDS: Bounds = 1..=60;
pub const CHANGE: Bounds = -20..=20;
pub const LEADERSHIP: Bounds = 2..=12;
pub const POINTS: Bounds = 0..=10_000;
pub const INCHES: Bounds = 0..=1000;
pub const COMMAND_POINTS: Bounds = 0..=30;
pub const ROUNDS: Bounds = 1..=5;
