//! Each table tool, with an answer that was counted from the rule.
#![cfg(test)]

mod support;

use plaguetally_armies::{matchup::Matchup, settings::Screen};
use plaguetally_rules::Edition;
use support::*;

/// Chaos Spawn against five Terminators of Leadership 6+.
fn tool(edition: Edition, tool: i32, settings: &[(&str, i32)]) -> Matchup {
    let mut matchup = on(Screen::Odds, settings);
    matchup.set_edition(edition);
    matchup.set("odds.tool", tool);
    matchup
}

#[track_caller]
fn shows(index: i32, settings: &[(&str, i32)], tenth: &[&str], eleventh: &[&str]) {
    assert_eq!(figures(&ask(&tool(Edition::Tenth, index, settings))), tenth);
    assert_eq!(figures(&ask(&tool(Edition::Eleventh, index, settings))), eleventh);
}

#[test]
fn charges() {
    shows(0, &[("odds.gap", 7)], &["72%", "6+"], &["58%", "7+"]);
    shows(0, &[("odds.from", 1)], &["28%", "9+"], &["28%", "9+"]);
    shows(0, &[("odds.from", 2)], &["72%", "6+"], &["58%", "7+"]);
    shows(
        0,
        &[("odds.from", 1), ("unit.your.charge.reroll", 1), ("unit.your.charge.modifier", 1)],
        &["66%", "8+"],
        &["66%", "8+"],
    );
    // Terminators arrive and move 5": just over 4" is left, or just over 3".
    shows(0, &[("odds.mover", 1), ("odds.from", 3)], &["92%", "4+"], &["92%", "4+"]);
    shows(0, &[("odds.from", 4), ("odds.gap", 7)], &["0%", "out of reach"], &["58%", "7+"]);
    shows(0, &[("odds.mover", 1), ("odds.gap", 7), ("odds.mire", 1)], &["42%", "8+"], &["42%", "8+"]);
}

#[test]
fn threat_range() {
    // Scouts 6 and Move 8, then a roll of 7.
    shows(1, &[], &["22\"", "26\""], &["21\"", "26\""]);
    shows(1, &[("unit.your.scouts", 0), ("odds.transport", 1)], &["19\"", "23\""], &["18\"", "23\""]);
    shows(1, &[("unit.your.scouts", 0), ("odds.transport", 2)], &["15\""], &["15\""]);
    // 3D6 reach 11 half of the time.
    shows(
        1,
        &[("unit.your.scouts", 0), ("unit.your.advance-charge", 1)],
        &["20\"", "26\""],
        &["19\"", "26\""],
    );
    assert!(words(&ask(&tool(Edition::Tenth, 1, &[("unit.your.advance-reroll", 1)]))).contains("18\" 75%"));
}

#[test]
fn battle_shock() {
    shows(2, &[], &["28%", "6+"], &["28%", "6+"]);
    shows(2, &[("odds.cause", 1), ("your:scabrous-soulrot", 1)], &["58%", "8+"], &["58%", "8+"]);
    let bravery = |settings| words(&ask(&tool(Edition::Tenth, 2, settings)));
    assert!(bravery(&[]).contains("before the roll, once a battle. It is needed 28%"));
    assert!(bravery(&[("boarding-actions", 1)]).contains("you pay 28%"));
    assert!(bravery(&[("boarding-actions", 1)]).contains("Explosive Clearance"));
}

#[test]
fn desperate_escape_and_hazardous() {
    // Five dice, each failing a time in three: 32 in 243 all pass.
    shows(3, &[], &["1.7", "13%"], &["87%", "1.67"]);
    // Two tests; Spawn shrug a third of the three, or the one, mortal wounds.
    shows(4, &[("unit.your.hazards", 1)], &["17%", "0.33"], &["33%", "0.22"]);
    shows(4, &[("odds.firer", 1), ("unit.their.hazards", 2)], &["31%", "1.00"], &["56%", "0.67"]);
}

#[test]
fn contagion_range() {
    shows(5, &[], &["3\"", "No"], &["3\"", "No"]);
    shows(5, &[("odds.round", 2)], &["6\"", "Yes"], &["6\"", "Yes"]);
    let boosted = [("odds.round", 4), ("odds.plaguesurge", 1), ("odds.rancidity", 1), ("odds.nearest", 14)];
    shows(5, &boosted, &["15\"", "Yes"], &["12\"", "No"]);
    shows(5, &[("odds.worldblight", 1), ("odds.objective", 4)], &["3\"", "No"], &["3\"", "Yes"]);
    shows(5, &[("odds.bombardment", 1), ("odds.nearest", 12)], &["3\"", "No"], &["3\"", "No"]);
    shows(5, &[("odds.bombardment", 1), ("odds.nearest", 13)], &["3\"", "Yes"], &["3\"", "Yes"]);

    assert!(!press(&tool(Edition::Tenth, 5, &[]), "Not Afflicted", "Apply").yours.afflicts);
    let third = tool(Edition::Tenth, 5, &[("unit.maladies", 1), ("odds.plague.2", 0), ("odds.round", 3)]);
    assert_eq!(press(&third, "Afflicted", "Apply").yours.plague.unwrap(), "skullsquirm-blight");
}

#[test]
fn mortal_wounds() {
    let both = |index, settings, wanted| shows(index, settings, wanted, wanted);
    both(6, &[], &["42%", "0.83"]);
    both(6, &[("odds.weak", 1)], &["58%", "1.17"]);
    both(7, &[("unit.leechspore", 3)], &["70%", "1.00", "1.0"]);
    both(8, &[], &["17%", "0.17"]);
    both(8, &[("unit.your.demise", 2), ("odds.detonate", 1)], &["100%", "3.50"]);
    // Four faces of 3.5, and one of 5.
    both(9, &[], &["83%", "3.17"]);
    both(10, &[], &["83%", "1.67"]);
    both(10, &[("unit.host", 0)], &["67%", "1.33"]);
}

#[test]
fn numberless_horde() {
    let free = |size| figures(&ask(&tool(Edition::Tenth, 11, &[("odds.size", size)])));
    assert_eq!([free(1), free(0), free(2)].concat(), ["20", "30", "40"]);
}
