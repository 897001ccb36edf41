//! What rules do to the rolls and distances around a fight.

use serde::{Deserialize, Serialize};

use crate::{Amount, is_default};

/// Numbers are added to the roll, or to the value as printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, default)]
pub struct Traits {
    #[serde(skip_serializing_if = "is_default")]
    pub movement: i32,
    /// It has a Scouts move of this many inches.
    #[serde(skip_serializing_if = "is_default")]
    pub scouts: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub charge: i32,
    /// This penalty to a charge does not add to others.
    #[serde(skip_serializing_if = "is_default")]
    pub sole_charge_penalty: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub reroll_charge: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub reroll_advance: bool,
    /// It can arrive by Deep Strike just over this many inches away.
    #[serde(skip_serializing_if = "is_default")]
    pub deep_strike: i32,
    /// Its passengers can charge after it has made a Normal move.
    #[serde(skip_serializing_if = "is_default")]
    pub passengers_charge: bool,
    /// Added to Leadership, so 1 is worse.
    #[serde(skip_serializing_if = "is_default")]
    pub leadership: i32,
    /// It has this Leadership.
    #[serde(skip_serializing_if = "is_default")]
    pub set_leadership: Option<i32>,
    /// Added to Battle-shock rolls.
    #[serde(skip_serializing_if = "is_default")]
    pub battle_shock: i32,
    /// Added to Desperate Escape tests while it is Battle-shocked.
    #[serde(skip_serializing_if = "is_default")]
    pub shocked_escape: i32,
    /// Inches added to the range of its army's aura.
    #[serde(skip_serializing_if = "is_default")]
    pub aura: i32,
    /// Its army makes its choices afresh each round.
    #[serde(skip_serializing_if = "is_default")]
    pub rechoose: bool,
    /// Its army makes a second choice.
    #[serde(skip_serializing_if = "is_default")]
    pub second_choice: bool,
}

/// The enemy must take a Battle-shock test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, default)]
pub struct ForcedTest {
    #[serde(skip_serializing_if = "is_default")]
    pub modifier: i32,
    /// It is the test of the enemy's own Command phase.
    #[serde(skip_serializing_if = "is_default")]
    pub command_phase: bool,
}

/// Between turns, 2D6 are rolled for the enemy unit. A total of `at_most` or less deals `amount` mortal wounds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Attrition {
    pub at_most: i32,
    pub amount: Amount,
}

/// A status reaches the enemies within this range of its army.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Aura {
    pub name: String,
    /// Inches in each round. The last holds from then on.
    pub by_round: Vec<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub most: Option<i32>,
}

/// Another way for an army's aura to reach an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Spreads {
    /// It is on an objective that the army holds.
    OnObjective,
    /// Such an objective has the aura itself.
    FromObjective,
    /// It is one of so many units that are picked from beyond this many inches.
    Picked { beyond: i32, units: BySize },
}

/// Free models arrive in each round from `first_round` to `last_round`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Reinforcements {
    pub models: i32,
    pub first_round: i32,
    pub last_round: BySize,
}

/// A number for each battle size: Incursion, Strike Force and Onslaught.
pub type BySize = [i32; 3];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BattleSize {
    Incursion,
    #[default]
    StrikeForce,
    Onslaught,
}

impl BattleSize {
    pub fn of(self, numbers: BySize) -> i32 {
        numbers[self as usize]
    }
}
