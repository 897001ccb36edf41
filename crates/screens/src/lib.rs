//! The screens besides the main one: each says what to ask, and words what it finds. The page only draws
//! them. They run in a worker, so a long search never freezes a toggle, and they cost the first load nothing.
#![doc(hidden)]

mod adviser;
mod desk;
mod fight;
mod focus;
mod odds;
mod tap;

use plaguetally_armies::{
    answer::{Answer, Request, Tone},
    settings::Screen,
};
use plaguetally_rules::Problem;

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

/// `upload` is the file to review, if that is what is asked.
pub fn answer(request: &Request, upload: &[u8], host: &dyn Host) -> Answer {
    let mut desk = Desk::new(request, host);
    if let Err(problem) = fill(&mut desk, upload) {
        desk.answer.headline.clear();
        desk.answer.cards.clear();
        desk.card("No result");
        desk.text(Tone::Error, desk::sentence(&problem.message));
    }
    desk.answer
}

fn fill(desk: &mut Desk<'_>, upload: &[u8]) -> Result<(), Problem> {
    if let Some(tap) = &desk.request.tap {
        desk.answer.matchup = Some(tap::follow(tap, desk.request)?);
        return Ok(());
    }
    let _ = upload;
    match desk.matchup.screen {
        Screen::Matchup | Screen::Armies => Ok(()),
        Screen::Fight => fight::show(desk),
        Screen::Adviser => adviser::show(desk),
        Screen::Focus => focus::show(desk),
        Screen::Odds => odds::show(desk),
    }
}
