//! Rolls outside the attack sequence: charges and Battle-shock.

use plaguetally_format::{
    Edition, Path, Problem, Roll, RollKind, Unit, bounds,
    check::{inches, within},
    check_version,
};
use plaguetally_rulebook::Rulebook;
use serde::Serialize;

use crate::traits;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Odds {
    /// The chance of success.
    pub chance: f64,
}

pub fn odds(roll: &Roll) -> Result<Odds, Problem> {
    check_version(roll.version, "roll")?;
    inches(roll.distance, &Path::Root, "distance")?;
    within(roll.leadership, bounds::LEADERSHIP, &Path::Root, "leadership")?;
    within(roll.modifier, bounds::CHANGE, &Path::Root, "modifier")?;
    let (modifier, reroll) = (roll.modifier.unwrap_or(0), roll.reroll == Some(true));
    let chance = match (roll.roll, roll.distance, roll.leadership) {
        (RollKind::Charge, Some(gap), None) => {
            Charge { modifier, reroll, ..Charge::new(roll.edition) }.chance(gap)
        }
        (RollKind::BattleShock, None, Some(leadership)) => two_dice(leadership - modifier, reroll),
        (RollKind::Charge, None, _) => {
            return Err(Problem::new("missing-field", "distance", "a charge needs it"));
        }
        (RollKind::BattleShock, _, None) => {
            return Err(Problem::new("missing-field", "leadership", "Battle-shock needs it"));
        }
        _ => {
            return Err(Problem::new(
                "conflict",
                "roll",
                "give distance for a charge, or leadership for Battle-shock",
            ));
        }
    };
    Ok(Odds { chance })
}

/// The chance that 2D6 reach `need`.
pub fn two_dice(need: i32, reroll: bool) -> f64 {
    let ways: i32 = (need.max(2)..=12).map(|total| 6 - (total - 7).abs()).sum();
    f64::from(if reroll { 36 * 36 - (36 - ways).pow(2) } else { 36 * ways }) / 1296.0
}

#[derive(Clone, Copy)]
pub struct Charge {
    pub edition: Edition,
    pub modifier: i32,
    pub reroll: bool,
    /// The furthest that a target may be.
    pub limit: f64,
}

impl Charge {
    pub fn new(edition: Edition) -> Self {
        Self { edition, modifier: 0, reroll: false, limit: 12.0 }
    }

    /// Heroic Intervention. `close` is 11th edition's 2 CP form.
    pub fn intervening(self, close: bool) -> Self {
        Self { limit: if close || self.edition == Edition::Tenth { 6.0 } else { 12.0 }, ..self }
    }

    /// What the dice must show. In 10th edition the last inch is Engagement Range.
    pub fn need(self, gap: f64) -> Option<i32> {
        let discount = i32::from(self.edition == Edition::Tenth);
        (gap <= self.limit).then(|| gap.ceil() as i32 - discount - self.modifier)
    }

    pub fn chance(self, gap: f64) -> f64 {
        self.need(gap).map_or(0.0, |need| two_dice(need, self.reroll))
    }
}

/// A unit's Battle-shock test.
#[derive(Clone, Copy)]
pub struct ShockTest {
    /// Its best, before enemies worsen it.
    pub leadership: i32,
    pub worsened: i32,
    /// Added to the roll.
    pub modifier: i32,
}

impl ShockTest {
    /// Beside this enemy. `None` if no model has a Leadership.
    pub fn of(book: &Rulebook, edition: Edition, unit: &Unit, enemy: &Unit) -> Option<Self> {
        let all = traits::sum([traits::own, traits::imposed].map(|part| part(book, edition, unit, enemy)));
        let leadership =
            unit.models.iter().filter_map(|model| model.leadership).chain(all.set_leadership).min()?;
        Some(Self { leadership, worsened: all.leadership, modifier: all.battle_shock })
    }

    /// What the dice must show. No change takes Leadership past 5+ or 8+.
    pub fn need(self) -> i32 {
        (self.leadership + self.worsened).clamp(self.leadership.min(5), self.leadership.max(8))
            - self.modifier
    }

    pub fn passes(self) -> f64 {
        two_dice(self.need(), false)
    }
}
