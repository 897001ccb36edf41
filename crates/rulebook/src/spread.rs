//! The questions that players ask of a distribution.

use std::fmt;

pub use plaguetally_engine::{add_at, mean};

use plaguetally_format::{Edition, Unit, rule::Special};
use serde::{Deserialize, Serialize};

use crate::Rulebook;

/// Chances below this may be rounding, or a dropped tail.
const NOISE: f64 = 1e-13;

/// A distribution over counts, with the counts that are possible at all.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    chances: Vec<f64>,
    least: usize,
    most: usize,
}

/// A chance that knows whether it is exactly impossible or certain.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Chance {
    Impossible,
    Some(f64),
    Certain,
}

impl Spread {
    /// `range` holds counts known to be possible, however small their chance.
    pub fn new(chances: &[f64], range: Option<[usize; 2]>) -> Self {
        let seen =
            || (0..chances.len()).filter(|&count| chances[count] > NOISE).chain(range.into_iter().flatten());
        Self { chances: chances.to_vec(), least: seen().min().unwrap_or(0), most: seen().max().unwrap_or(0) }
    }

    pub fn most(&self) -> usize {
        self.most
    }

    pub fn mean(&self) -> f64 {
        mean(&self.chances)
    }

    pub fn exactly(&self, count: usize) -> Chance {
        let chance = self.chances.get(count).copied().unwrap_or(0.0);
        let is_gap = chance == 0.0
            && self.chances.iter().skip(count).any(|&later| later > NOISE)
            && count != self.least;
        match count {
            _ if count < self.least || count > self.most || is_gap => Chance::Impossible,
            _ if self.least == self.most => Chance::Certain,
            _ => Chance::Some(chance),
        }
    }

    pub fn at_least(&self, count: usize) -> Chance {
        match count {
            _ if count <= self.least => Chance::Certain,
            _ if count > self.most => Chance::Impossible,
            _ => Chance::Some(self.chances.iter().skip(count).sum()),
        }
    }

    /// The 10th and 90th percentiles: at least 80% of results lie within them.
    pub fn likely(&self) -> (usize, usize) {
        let percentile = |share: f64| {
            let mut sum = 0.0;
            let reached = self.chances.iter().position(|chance| {
                sum += chance;
                sum >= share - NOISE
            });
            reached.unwrap_or(self.most)
        };
        (percentile(0.1), percentile(0.9))
    }
}

impl Chance {
    /// For a chance that was counted, with no tail dropped.
    pub fn counted(chance: f64) -> Self {
        match chance {
            ..=0.0 => Self::Impossible,
            1.0.. => Self::Certain,
            _ => Self::Some(chance),
        }
    }

    /// The chance that `unit` is wiped, given the wounds that it loses.
    pub fn of_wipe(book: &Rulebook, edition: Edition, chance: f64, wounds_lost: &[f64], unit: &Unit) -> Self {
        // One more success is never so much rarer that it would have been dropped from this height, unless healing
        // hides the steps between.
        let heals = book.listed(edition, unit).any(|rule| rule.has(Special::Regenerate));
        if chance == 0.0 && !heals && wounds_lost.last().is_some_and(|&last| last > 1e-9) {
            Self::Impossible
        } else {
            Self::Some(chance)
        }
    }

    pub fn value(self) -> f64 {
        match self {
            Self::Impossible => 0.0,
            Self::Some(chance) => chance,
            Self::Certain => 1.0,
        }
    }
}

/// Whole percents, with tenths near the ends; only the impossible is 0% and only the certain 100%.
impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = (self.value() * 1000.0).round() as i32;
        match (self, tenths) {
            (Self::Impossible, _) => f.write_str("0%"),
            (Self::Certain, _) => f.write_str("100%"),
            (_, ..=0) => f.write_str("<0.1%"),
            (_, 1000..) => f.write_str(">99.9%"),
            (_, 1..100 | 990..) => write!(f, "{}.{}%", tenths / 10, tenths % 10),
            _ => write!(f, "{}%", (self.value() * 100.0).round() as i32),
        }
    }
}

/// Sums can round to just past 0 or 1.
pub fn bounded(mut chances: Vec<f64>) -> Vec<f64> {
    chances.iter_mut().for_each(|chance| *chance = chance.clamp(0.0, 1.0));
    chances
}

/// With a true minus sign, and none before a zero. Halves round up, as players expect.
pub fn decimal(value: f64, places: usize) -> String {
    let scale = 10f64.powi(places as i32);
    let rounded = (value.abs() * scale).round() / scale;
    format!("{}{rounded:.places$}", if value < 0.0 && rounded > 0.0 { "−" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_impossible_and_the_certain_print_as_such() {
        // A wipe so unlikely that its chance was dropped.
        let spread = Spread::new(&[1e-30, 0.0, 1.0], Some([0, 9]));
        let printed = [0, 1, 9, 10].map(|count| spread.at_least(count).to_string());
        assert_eq!(printed, ["100%", ">99.9%", "<0.1%", "0%"]);
        assert_eq!([0, 1, 2].map(|count| spread.exactly(count).to_string()), ["<0.1%", "0%", ">99.9%"]);
    }

    #[test]
    fn percents_and_decimals() {
        let printed = [0.004, 0.0949, 0.555, 0.9894, 0.996].map(|chance| Chance::Some(chance).to_string());
        assert_eq!(printed, ["0.4%", "9.5%", "56%", "99%", "99.6%"]);
        assert_eq!([decimal(1.05, 2), decimal(-0.04, 1), decimal(-2.96, 1)], ["1.05", "0.0", "−3.0"]);
    }

    #[test]
    fn the_likely_range_leaves_out_a_tenth_at_most_on_each_side() {
        assert_eq!(Spread::new(&[0.05, 0.3, 0.4, 0.2, 0.05], None).likely(), (1, 3));
    }
}
