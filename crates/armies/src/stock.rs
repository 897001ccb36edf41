//! Units that are always at hand.

use plaguetally_rules::{Edition, read_json};

use crate::side::Side;

/// The first screen's two units, by faction and name.
pub const FIRST_MATCHUP: [(&str, &str); 2] =
    [("death-guard", "Chaos Spawn"), ("adeptus-astartes", "Terminator Squad")];

/// Common targets, from light to heavy.
pub const TARGETS: [(&str, &str); 6] = [
    ("astra-militarum", "Cadian Shock Troops"),
    ("adeptus-astartes", "Intercessor Squad"),
    ("adeptus-astartes", "Terminator Squad"),
    ("adeptus-astartes", "Rhino"),
    ("astra-militarum", "Rogal Dorn Battle Tank"),
    ("imperial-knights", "Knight Paladin"),
];

/// Built from the packs ahead of time, so that the first result needs no download.
pub fn first_matchup(edition: Edition) -> [Side; 2] {
    let lines = match edition {
        Edition::Tenth => include_str!("../data/stock-10.jsonl"),
        Edition::Eleventh => include_str!("../data/stock-11.jsonl"),
    };
    let mut sides = lines.lines().filter_map(|line| read_json(line, "unit", 1).ok());
    [(); 2].map(|()| sides.next().unwrap_or_default())
}
