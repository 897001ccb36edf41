//! The page's questions about a game, and their answers. They pass to and from the worker, which is of the same
//! release, so none of this is versioned.

pub mod advice;
pub mod fight;
pub mod focus;

use plaguetally_format::{Problem, rule::Book, sentence, write_json};
use plaguetally_game::{
    Game,
    matchup::Matchup,
    settings::{Adviser, Compare, Settings},
};
use plaguetally_rulebook::Rulebook;
use plaguetally_units::{Files, list::List};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub game: Game,
    /// Those that came with packs.
    pub books: Vec<Book>,
    pub question: Question,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    Fight,
    Advice,
    Focus,
    Compare(Box<[Option<List>; 2]>),
}

impl Request {
    /// Settings that cannot change the answer are left out, so that changing them asks nothing anew.
    pub fn new(game: &Game, books: Vec<Book>, question: Question) -> Self {
        let Settings { fight, adviser, compare, .. } = game.settings.clone();
        let settings = match question {
            Question::Fight => Settings { fight, ..Settings::default() },
            Question::Advice => {
                Settings { fight, adviser: Adviser { per_cp: false, ..adviser }, ..Settings::default() }
            }
            Question::Focus => Settings::default(),
            Question::Compare(_) => {
                let Compare { question, attacks, unit, .. } = compare;
                Settings {
                    compare: Compare { question, attacks, unit, ..Compare::default() },
                    ..Settings::default()
                }
            }
        };
        Self { game: Game { settings, ..game.clone() }, books, question }
    }

    /// In JSON: the question's own type of answer, or why there is none.
    pub fn answer(&self, files: Files<'_>, progress: &mut dyn FnMut(f64)) -> String {
        fn reply(answer: Result<impl Serialize, Problem>) -> String {
            write_json(&answer.map_err(|problem| sentence(&problem.message)))
        }
        let base = self.books.iter().cloned().fold(Rulebook::built_in().clone(), Rulebook::with);
        let matchup = Matchup { book: &self.game.rulebook(&base), game: &self.game };
        match &self.question {
            Question::Fight => reply(fight::answer(matchup, progress)),
            Question::Advice => reply(advice::answer(matchup, progress)),
            Question::Focus => reply(focus::answer(matchup, progress)),
            Question::Compare(lists) => {
                reply(crate::compare::answer(matchup, lists.each_ref().map(Option::as_ref), files, progress))
            }
        }
    }
}

/// Each warning that the page does not show in another way, once.
fn notes(warnings: &[Problem]) -> Vec<String> {
    let mut notes: Vec<String> = Vec::new();
    let is_shown = |warning: &&Problem| {
        warning.code != "no-attacks" && (warning.code != "no-effect" || warning.path.ends_with("rules"))
    };
    for note in warnings.iter().filter(is_shown).map(|warning| sentence(&warning.message)) {
        notes.extend((!notes.contains(&note)).then_some(note));
    }
    notes
}
