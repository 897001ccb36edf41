//! Edits, undo, and a unit's state apart from its make-up.
#![cfg(test)]

mod support;

use plaguetally_format::{Edition, Flag, Phase, Who};
use plaguetally_game::{
    Attacks, Edit, Game, History, Loss, Recruit, Toggle,
    stored::{Memory, link},
};
use plaguetally_units::{makeup::Makeup, pick::Pick};
use support::*;

fn lose(game: &Game, who: Who, line: usize, slain: i32, wounds: i32) -> Edit {
    let member = game.chosen(who);
    let lines = &member.makeup.unit.models;
    Edit::Loss(member.id, Loss { slain, wounds, ..member.loss(&lines[line % lines.len()]) })
}

fn left(game: &Game) -> Vec<(String, i32)> {
    game.chosen(Who::You)
        .unit()
        .models
        .iter()
        .map(|model| (model.name.clone().unwrap(), model.count))
        .collect()
}

#[test]
fn the_player_chooses_which_model_dies() {
    let marines = game([field(Who::You, unit("Plague Marines", &["Tallyman"]))]);
    let leader =
        marines.chosen(Who::You).makeup.unit.models.iter().position(|model| model.character).unwrap();
    let after = edited(&marines, [lose(&marines, Who::You, leader, 1, 0)]);
    assert_eq!(left(&after), [("Plague Marine".into(), 5)]);
    assert_eq!(after.chosen(Who::You).makeup, marines.chosen(Who::You).makeup);
}

#[test]
fn a_casualty_leaves_the_unit_below_its_starting_strength() {
    let led = game([field(Who::You, unit("Deathshroud Terminators", &["Lord of Contagion"]))]);
    let worth = |game: &Game| {
        seen(game, |matchup| matchup.preview(&toggle("malignance-magnified"), &outcome(game)).worth())
    };
    assert_eq!(worth(&led), 0.0);
    assert!(worth(&edited(&led, [lose(&led, Who::They, 0, 1, 0)])) > 0.1);
}

#[test]
fn the_dead_stay_dead_through_new_weapons_leaders_and_editions() {
    let marines = game([field(Who::You, unit("Plague Marines", &[]))]);
    let mut hurt = edited(&marines, [lose(&marines, Who::You, 0, 3, 1)]);
    let (tenth, eleventh) = (load(Edition::Tenth, "death-guard"), load(Edition::Eleventh, "death-guard"));
    let armed = Pick {
        weapons: Some(vec![("Plasma gun".into(), 3), ("Plague knives".into(), 5)]),
        ..pick(&eleventh, "Plague Marines")
    };
    let led = Pick { leaders: vec![pick(&eleventh, "Tallyman")], ..armed.clone() };
    for (pick, models) in [(armed, 2), (led, 3)] {
        hurt.apply(book(), Edit::Rebuild(hurt.yours.chosen, pick.build(&eleventh).unwrap().into()));
        assert_eq!(hurt.chosen(Who::You).models_left(), models);
    }
    let other = hurt.chosen(Who::You).makeup.next_pick(Edition::Tenth).unwrap().build(&tenth).unwrap();
    hurt.apply(book(), Edit::Rebuild(hurt.yours.chosen, other.into()));
    let unit = hurt.chosen(Who::You).unit();
    assert_eq!(
        (
            unit.model_count(),
            unit.full_strength(),
            unit.models.iter().map(|model| model.wounds_lost).sum::<i32>()
        ),
        (3, 6, 1)
    );
}

#[test]
fn a_unit_that_keeps_only_its_numbers_has_no_hidden_rule() {
    let first = game([]);
    let mut typed = Makeup::clone(&first.chosen(Who::You).makeup);
    typed.keep_only_numbers();
    let back = |game: &Game| outcome(game).they.back();
    // Only its Deadly Demise is left, which is one of its numbers.
    assert!(
        back(&first) > 2.0 && back(&edited(&first, [Edit::Rebuild(first.yours.chosen, typed.into())])) < 0.3
    );
    assert_eq!(outcome(&game([field(Who::You, Makeup::blank())])).they.back(), 0.0);
}

#[test]
fn a_stratagem_does_not_pass_to_the_next_unit() {
    let is_on_after = |who| {
        toggle("disgustingly-resilient")
            .is_on(&game([on("disgustingly-resilient"), field(who, unit("Helbrute", &[]))]))
    };
    assert_eq!(Who::BOTH.map(is_on_after), [false, true]);
}

#[test]
fn overwatch_and_indirect_fire_switch_each_other_off() {
    let game = game(
        [Flag::Cover, Flag::Indirect, Flag::Overwatch]
            .map(|flag| Edit::Switch(Toggle::flag(Who::They, flag), true)),
    );
    assert_eq!(game.chosen(Who::They).state.situation, [Flag::Cover, Flag::Overwatch]);
}

#[test]
fn any_run_of_edits_can_be_linked_undone_and_made_again() {
    let units = [
        unit("Plague Marines", &["Tallyman"]),
        unit("Poxwalkers", &["Typhus"]),
        unit("Helbrute", &[]),
        Makeup::blank(),
    ];
    let rules: Vec<_> = book()
        .rules(Edition::Eleventh)
        .filter(|rule| rule.edition.is_none() && rule.touches_combat())
        .collect();
    let random = &mut fastrand::Rng::with_seed(7);
    for _ in 0..8 {
        let mut history = History::new(game([]));
        let mut steps = vec![history.game().clone()];
        for _ in 0..40 {
            let (game, who, makeup) =
                (history.game(), Who::BOTH[random.usize(..2)], units[random.usize(..units.len())].clone());
            let any = game.yours.units[random.usize(..game.yours.units.len())].id;
            let edit = match random.u8(..10) {
                0 => field(who, makeup),
                1 => Edit::Rebuild(game.chosen(who).id, makeup.into()),
                2 | 3 => lose(game, who, random.usize(..9), random.i32(-1..12), random.i32(-1..9)),
                4 => Edit::AddAlly(Recruit::new(makeup), Phase::Shooting),
                5 => Edit::Choose(any),
                6 => Edit::RemoveAlly(any),
                7 => Edit::Attacks([Attacks::Fight, Attacks::Shooting, Attacks::Both][random.usize(..3)]),
                _ => Edit::Switch(Toggle::of(who, rules[random.usize(..rules.len())]), random.bool()),
            };
            history.apply(book(), edit);
            history.game().check().unwrap();
            steps.extend((steps.last() != Some(history.game())).then(|| history.game().clone()));
        }
        assert_eq!(&link::read(book(), &link_to(history.game())).unwrap().game, history.game());
        for step in steps.iter().rev().skip(1) {
            history.undo(&Memory::default()).unwrap();
            assert_eq!(history.game(), step);
        }
        assert!(!history.can_undo());
        for step in &steps[1..] {
            history.redo(&Memory::default()).unwrap();
            assert_eq!(history.game(), step);
        }
    }
}

#[test]
fn the_first_digit_of_a_typed_size_brings_no_one_back() {
    let sized = |count| {
        let mut makeup = Makeup::clone(&game([]).chosen(Who::They).makeup);
        makeup.unit.models[0].count = count;
        Edit::Rebuild(game([]).theirs.chosen, makeup.into())
    };
    let mut history = History::new(game([lose(&game([]), Who::They, 0, 3, 0)]));
    history.apply(book(), sized(1));
    history.retype(book(), sized(10));
    assert_eq!(history.game().chosen(Who::They).slain(), 3);
}
