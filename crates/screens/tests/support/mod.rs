//! Drives the screens as the page does.
#![allow(dead_code, reason = "each test file uses its own part")]

use plaguetally_armies::{
    answer::{Answer, Block, Request},
    matchup::Matchup,
    settings::Screen,
};
use plaguetally_screens::{Host, answer};

pub struct Site;

impl Host for Site {
    fn file(&self, path: &str) -> Option<String> {
        std::fs::read_to_string(format!("{}/../../public/{path}", env!("CARGO_MANIFEST_DIR"))).ok()
    }

    fn draft(&self, _: &Answer) {}

    fn progress(&self, done: f64) {
        assert!((0.0..=1.0).contains(&done));
    }
}

pub fn on(screen: Screen, settings: &[(&str, i32)]) -> Matchup {
    let mut matchup = Matchup { screen, ..Matchup::default() };
    settings.iter().for_each(|&(key, value)| matchup.set(key, value));
    matchup
}

pub fn request(matchup: &Matchup) -> Request {
    Request { matchup: matchup.clone(), lists: Vec::new(), tap: None, review: None }
}

pub fn ask(matchup: &Matchup) -> Answer {
    answer(&request(matchup), &Site)
}

pub fn figures(answer: &Answer) -> Vec<String> {
    answer.headline.iter().map(|figure| figure.value.clone()).collect()
}

pub fn blocks(answer: &Answer) -> impl Iterator<Item = &Block> {
    answer.cards.iter().flat_map(|card| &card.blocks)
}

pub fn words(answer: &Answer) -> String {
    let lines = blocks(answer).map(|block| match block {
        Block::Text(_, text) => text.clone(),
        Block::Table(_, rows) => rows.iter().map(|row| row.join(" ")).collect::<Vec<_>>().join("\n"),
        Block::Offer(offer) => format!("{} {} {}", offer.title, offer.figure, offer.detail),
        _ => String::new(),
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// The matchup after a button of the first offer whose title starts so.
pub fn press(matchup: &Matchup, title: &str, label: &str) -> Matchup {
    press_in(&request(matchup), title, label)
}

pub fn press_in(request: &Request, title: &str, label: &str) -> Matchup {
    let shown = answer(request, &Site);
    let tap = blocks(&shown).find_map(|block| match block {
        Block::Offer(offer) if offer.title.starts_with(title) => {
            offer.buttons.iter().find(|(own, _)| own == label)
        }
        _ => None,
    });
    let tap = Some(tap.unwrap_or_else(|| panic!("no {label} for {title} in\n{}", words(&shown))).1.clone());
    answer(&Request { tap, ..request.clone() }, &Site).matchup.unwrap()
}
