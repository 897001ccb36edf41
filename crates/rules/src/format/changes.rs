//! Free-form changes to attacks.

use serde::{Deserialize, Serialize};

use super::{Amount, is_default};

/// Numbers are added to the roll, or to the value as printed: `"ap": -1` turns AP -1 into -2.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, default)]
pub struct Attack {
    #[serde(skip_serializing_if = "is_default")]
    pub attacks: i32,
    /// Added to BS or WS, so 1 is worse. It is not subject to the cap on hit modifiers.
    #[serde(skip_serializing_if = "is_default")]
    pub skill: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub hit: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub wound: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub strength: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub ap: i32,
    /// Added to AP on critical wounds only.
    #[serde(skip_serializing_if = "is_default")]
    pub critical_ap: i32,
    /// An addition, like Melta.
    #[serde(skip_serializing_if = "is_default")]
    pub damage: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub critical_hit: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub critical_wound: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub reroll_attacks: Option<AmountReroll>,
    #[serde(skip_serializing_if = "is_default")]
    pub reroll_hit: Option<Reroll>,
    #[serde(skip_serializing_if = "is_default")]
    pub reroll_wound: Option<Reroll>,
    #[serde(skip_serializing_if = "is_default")]
    pub reroll_damage: Option<AmountReroll>,
    /// One re-roll of each listed kind for the whole unit, spent on the first failure or low roll.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reroll_one: Vec<SingleReroll>,
    #[serde(skip_serializing_if = "is_default")]
    pub ignore_hit_penalties: bool,
    /// Added to every weapon.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub only: Option<Only>,
    /// Only against a unit with one of these keywords.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub against: Vec<String>,
}

/// Numbers are added as in `attack`, so `"damage": -1` and `"ap": 1` help the defender.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, default)]
pub struct Defence {
    /// Added to the attack's BS or WS, so 1 is worse.
    #[serde(skip_serializing_if = "is_default")]
    pub skill: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub hit: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub wound: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub toughness: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub ap: i32,
    /// Added to the Save as printed, so 1 is worse.
    #[serde(skip_serializing_if = "is_default")]
    pub save: i32,
    /// Added to armour saving throws, so 1 is better.
    #[serde(skip_serializing_if = "is_default")]
    pub save_roll: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub invulnerable: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub reroll_save: Option<SaveReroll>,
    /// Applied when the attack is allocated.
    #[serde(skip_serializing_if = "is_default")]
    pub damage: i32,
    /// Applied when the unit is targeted, so it always reaches Devastating Wounds.
    #[serde(skip_serializing_if = "is_default")]
    pub targeted_damage: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub halve_damage: bool,
    /// Sets the Damage of every allocated attack to 0.
    #[serde(skip_serializing_if = "is_default")]
    pub zero_damage: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub feel_no_pain: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub only: Option<Only>,
}

/// Limits a change to some attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Only {
    Melee,
    Ranged,
    Psychic,
    Mortal,
    Stronger,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Reroll {
    Ones,
    Failed,
    NonCritical,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum SaveReroll {
    Ones,
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum AmountReroll {
    Ones,
    BelowAverage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum SingleReroll {
    Hit,
    Wound,
    Damage,
}

/// `dice` D6 are rolled, and each that shows `on` or more deals `amount`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct MortalWounds {
    pub amount: Amount,
    #[serde(default = "super::one", skip_serializing_if = "super::is_one")]
    pub dice: i32,
    /// The default, 1, always succeeds.
    #[serde(default = "super::one", skip_serializing_if = "super::is_one")]
    pub on: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub most: Option<i32>,
    /// The default is before them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub after_attacks: bool,
}
