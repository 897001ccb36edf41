//! The review of a list, and army against army.
#![cfg(test)]

mod support;

use plaguetally_armies::{
    answer::{Answer, Block, Request},
    duel::Duel,
    settings::{Screen, Settings},
};
use plaguetally_rules::spread::decimal;
use plaguetally_screens::{answer, review};
use support::*;

const YOURS: &str = "Death Guard, Virulent Vectorium\nLord of Contagion with Furnace of Plagues\n3 Deathshroud Terminators\n10 poxwalkers\nWar Dog Karnivore";
const THEIRS: &str = "Necrons\n10 Necron Warriors\n10 Necron Warriors\nDoomsday Ark";

fn reviewed(list: &str, fixes: Settings) -> Answer {
    review(&Request { review: Some(fixes), ..request(&on(Screen::Armies, &[])) }, list.as_bytes(), &Site)
}

fn both(settings: &[(&str, i32)]) -> Request {
    let lists = [YOURS, THEIRS].map(|list| reviewed(list, Settings::default()).army);
    Request { lists: lists.into(), ..request(&on(Screen::Armies, settings)) }
}

#[test]
fn a_review_can_join_a_leader() {
    let (first, mut fixes) = (reviewed(YOURS, Settings::default()), Settings::default());
    assert_eq!(first.army.unwrap().units.len(), 4);
    fixes.set(
        &first.controls.iter().find(|control| control.label == "Lord of Contagion leads").unwrap().key,
        1,
    );
    let led = &reviewed(YOURS, fixes).army.unwrap().units[0];
    assert_eq!(led.title(), "Deathshroud Terminators ×3 + Lord of Contagion");
    assert!(led.unit.has_rule("furnace-of-plagues"));
}

#[test]
fn every_cell_shows_the_matchup_that_it_opens() {
    for (attacks, direction) in [(1, 0), (2, 0), (1, 1), (2, 1)] {
        let request = both(&[
            ("armies.attacks", attacks),
            ("armies.direction", direction),
            ("armies.measure", 2),
            ("your:skullsquirm-blight", 1),
            ("their:in-cover", 1),
        ]);
        let shown = answer(&request, &Site);
        let cells: Vec<_> = blocks(&shown)
            .filter_map(|block| if let Block::Heat(_, _, rows) = block { Some(rows) } else { None })
            .flatten()
            .flat_map(|row| &row.1)
            .collect();
        assert_eq!(cells.len(), 12);
        for cell in cells {
            let opened =
                answer(&Request { tap: Some(cell.tap.clone()), ..request.clone() }, &Site).matchup.unwrap();
            let duel = Duel::new(&opened).unwrap();
            assert_eq!(
                cell.text,
                decimal(if direction == 0 { duel.you } else { duel.they }.wounds.mean(), 1)
            );
            assert!(opened.yours.afflicts && opened.yours.unit.detachments == ["virulent-vectorium"]);
        }
    }
}

#[test]
fn the_best_plague_can_be_applied() {
    let request = both(&[("armies.view", 1)]);
    assert!(words(&answer(&request, &Site)).contains("Scabrous Soulrot +0.0 Slays 0.0 more, and saves 0.0."));
    assert_eq!(press_in(&request, "Skullsquirm", "Apply").yours.plague.unwrap(), "skullsquirm-blight");
}

#[test]
fn stock_targets_are_counted_for_each_hundred_points() {
    let matchup = on(Screen::Armies, &[("armies.view", 2), ("armies.attacks", 2)]);
    let wounds = Duel::new(&matchup).unwrap().you.wounds.mean() * 100.0 / matchup.yours.points();
    assert!(words(&ask(&matchup)).contains(&format!("Terminator Squad ×5 <0.1% {}", decimal(wounds, 1))));
}
