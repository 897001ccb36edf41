//! The fight, adviser and focus screens, and their buttons.
#![cfg(test)]

mod support;

use plaguetally_armies::{
    answer::Input,
    duel::Duel,
    link,
    matchup::{Matchup, Who},
    settings::Screen,
};
use plaguetally_rules::{Amount, Edition, Phase, spread::decimal};
use support::*;

#[test]
fn the_first_to_strike_does_what_the_main_screen_says() {
    let matchup = on(Screen::Fight, &[("fight.opening", 1)]);
    let answer = ask(&matchup);
    assert_eq!(figures(&answer)[1], Duel::new(&matchup).unwrap().they.wipe().to_string());
    assert!(words(&answer).contains("They strike first."));
    assert!(
        words(&ask(&on(Screen::Fight, &[("fight.opening", 1), ("your:counter-offensive", 1)])))
            .contains("You strike first.")
    );
}

#[test]
fn applying_advice_gives_the_promised_result() {
    let matchup = on(Screen::Adviser, &[]);
    let bought = press(&matchup, "Command Re-roll", "Apply");
    assert_eq!(decimal(Duel::new(&bought).unwrap().you.wounds.mean(), 2), figures(&ask(&matchup))[1]);
    assert_eq!(press(&bought, "No stratagem", "Apply"), matchup);
    assert_eq!(figures(&ask(&on(Screen::Adviser, &[("adviser.cp", 0)])))[1], "Nothing");
}

#[test]
fn units_join_and_leave_the_focus_fire() {
    let alone = on(Screen::Focus, &[]);
    let pair = press(&alone, "Chaos Spawn", "Add a copy");
    assert!(words(&ask(&pair)).contains("2. Chaos Spawn ×2 fights"));
    assert_eq!(press(&pair, "Chaos Spawn", "Shoot instead").allies[0].unit.phase, Some(Phase::Shooting));
    assert_eq!(press(&pair, "Chaos Spawn", "Remove"), alone);
    assert_eq!(link::read(&link::write(&pair)).unwrap(), pair);
}

#[test]
fn a_copy_takes_no_stratagem_and_an_ally_shows_what_it_has() {
    let mut matchup =
        press(&on(Screen::Focus, &[("your:clutching-corruption", 1)]), "Chaos Spawn", "Add a copy");
    assert_eq!(matchup.allies[0].unit.rules, [""; 0]);
    matchup.allies[0].unit.rules.push("hit-bonus".into());
    assert!(words(&ask(&matchup)).contains("Chaos Spawn ×2 fights Switched on: Hit Bonus."));
}

#[test]
fn an_impossible_wipe_is_nought_on_every_screen() {
    for (screen, attacks, wounds, wanted) in [Screen::Fight, Screen::Focus, Screen::Adviser]
        .into_iter()
        .flat_map(|screen| [(screen, "1", 20, "0%"), (screen, "20", 20, "<0.1%")])
    {
        let mut matchup = on(screen, &[("adviser.goal", 1)]);
        matchup
            .yours
            .unit
            .models
            .iter_mut()
            .for_each(|model| model.weapons[0].attacks = Amount::parse(attacks).unwrap());
        matchup.theirs.unit.models.iter_mut().for_each(|model| model.wounds = wounds);
        matchup.theirs.unit.models.last_mut().unwrap().count = 3;
        assert_eq!(figures(&ask(&matchup))[0], wanted, "{screen:?}");
    }
}

#[test]
fn a_new_unit_fills_the_tools_in_afresh() {
    let mut matchup = on(Screen::Odds, &[("odds.tool", 2), ("unit.their.leadership", 9)]);
    matchup.field(Who::They, matchup.yours.bare());
    assert_eq!(figures(&ask(&matchup))[1], "7+");
}

/// A link can hold any number for any control.
#[test]
fn every_control_takes_every_number() {
    let tools = (0..12).map(|tool| on(Screen::Odds, &[("odds.tool", tool)]));
    let screens =
        [on(Screen::Fight, &[("fight.roll", 1)]), on(Screen::Adviser, &[])].into_iter().chain(tools);
    for (mut matchup, edition) in
        screens.flat_map(|matchup| [(matchup.clone(), Edition::Tenth), (matchup, Edition::Eleventh)])
    {
        matchup.set_edition(edition);
        for control in ask(&matchup).controls {
            let options = if let Input::Options(names) = &control.input { names.len() as i32 } else { 2 };
            for value in (0..options).chain([i32::MIN, i32::MAX]) {
                let mut changed: Matchup = matchup.clone();
                changed.set(&control.key, value);
                let answer = ask(&changed);
                assert!(!answer.headline.is_empty(), "{} = {value}: {}", control.key, words(&answer));
            }
        }
    }
}
