// Each test file uses some of this.
#![allow(dead_code)]

use std::fs;

use plaguetally_format::{Edition, Who};
use plaguetally_game::{
    Edit, Game, Recruit, Toggle, View,
    matchup::{Matchup, Outcome},
    stored::link,
};
use plaguetally_rulebook::Rulebook;
use plaguetally_units::{
    list::{List, ListUnit},
    makeup::Makeup,
    pack::{self, Pack},
    pick::Pick,
};

pub const EDITIONS: [Edition; 2] = [Edition::Tenth, Edition::Eleventh];

pub fn book() -> &'static Rulebook {
    Rulebook::built_in()
}

pub fn file(path: &str) -> String {
    fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn load(edition: Edition, faction: &str) -> Pack {
    Pack::read(&file(&format!("public/{}", pack::path(edition, faction)))).unwrap()
}

pub fn pick(pack: &Pack, name: &str) -> Pick {
    Pick::of(pack, pack.sheet(name).unwrap())
}

/// A Death Guard unit of 11th edition, with its leaders.
pub fn unit(name: &str, leaders: &[&str]) -> Makeup {
    let pack = load(Edition::Eleventh, "death-guard");
    Pick { leaders: leaders.iter().map(|name| pick(&pack, name)).collect(), ..pick(&pack, name) }
        .build(&pack)
        .unwrap()
}

pub fn list(name: &str, units: &[&str]) -> List {
    let units = units.iter().zip(1..).map(|(name, id)| ListUnit { id, makeup: unit(name, &[]) }).collect();
    List {
        name: name.into(),
        edition: Edition::Eleventh,
        faction: Some("death-guard".into()),
        detachments: Vec::new(),
        units,
        source: None,
    }
}

/// The first screen's game, after these edits.
pub fn game(edits: impl IntoIterator<Item = Edit>) -> Game {
    edited(&Game::first(book()), edits)
}

pub fn edited(game: &Game, edits: impl IntoIterator<Item = Edit>) -> Game {
    let mut game = game.clone();
    edits.into_iter().for_each(|edit| game.apply(book(), edit));
    game
}

pub fn field(who: Who, makeup: Makeup) -> Edit {
    Edit::Field(who, Recruit::new(makeup))
}

pub fn toggle(id: &str) -> Toggle {
    Toggle::of(Who::You, book().in_any_edition(id).unwrap())
}

pub fn on(id: &str) -> Edit {
    Edit::Switch(toggle(id), true)
}

pub fn named(name: &str) -> Game {
    let first = game([]);
    let mut makeup = Makeup::clone(&first.chosen(Who::You).makeup);
    makeup.unit.name = Some(name.into());
    edited(&first, [Edit::Rebuild(first.yours.chosen, makeup.into())])
}

pub fn seen<T>(game: &Game, look: impl FnOnce(Matchup<'_>) -> T) -> T {
    look(Matchup { book: &game.rulebook(book()), game })
}

pub fn outcome(game: &Game) -> Outcome {
    seen(game, |matchup| matchup.outcome().unwrap())
}

/// The chances of each number of wounds, in both directions.
pub fn wounds(game: &Game) -> [Vec<f64>; 2] {
    Who::BOTH.map(|who| outcome(game).strike(who).report.wounds_lost.clone())
}

pub fn link_to(game: &Game) -> String {
    seen(game, |matchup| link::write(matchup, View::default(), [None; 2]))
}
