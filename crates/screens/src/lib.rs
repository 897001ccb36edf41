//! The screens besides the main one: each says what to ask, and words what it finds. The page only draws
//! them. They run in a worker, so a long search never freezes a toggle, and they cost the first load nothing.
#![doc(hidden)]

mod adviser;
mod armies;
mod desk;
mod fight;
mod focus;
mod odds;
mod review;
mod tap;

use plaguetally_armies::{
    answer::{Answer, Request, Tone},
    settings::Screen,
};
use plaguetally_rules::{Problem, letters::sentence};

use self::desk::Desk;

/// The world outside.
pub trait Host {
    /// One of the site's files. A host that lacks it as yet fetches it, and asks again.
    fn file(&self, path: &str) -> Option<String>;
    /// The controls, ahead of a result that may take a while.
    fn draft(&self, answer: &Answer);
    /// From 0 to 1.
    fn progress(&self, done: f64);
}

pub fn answer(request: &Request, host: &dyn Host) -> Answer {
    filled(Desk::new(request, host), &|desk| match (&request.tap, request.matchup.screen) {
        (Some(tap), _) => tap::follow(tap, request).map(|matchup| desk.answer.matchup = Some(matchup)),
        (None, Screen::Matchup) => Ok(()),
        (None, Screen::Fight) => fight::show(desk),
        (None, Screen::Adviser) => adviser::show(desk),
        (None, Screen::Focus) => focus::show(desk),
        (None, Screen::Odds) => odds::show(desk),
        (None, Screen::Armies) => armies::show(desk),
    })
}

/// What was understood of an army list's file. It stands apart so that the list reader is a download of its own.
pub fn review(request: &Request, upload: &[u8], host: &dyn Host) -> Answer {
    filled(Desk::new(request, host), &|desk| review::show(desk, upload))
}

fn filled(mut desk: Desk<'_>, fill: &dyn Fn(&mut Desk<'_>) -> Result<(), Problem>) -> Answer {
    if let Err(problem) = fill(&mut desk) {
        desk.answer.headline.clear();
        desk.answer.cards.clear();
        desk.card("No result");
        desk.text(Tone::Error, sentence(&problem.message));
    }
    desk.answer
}
