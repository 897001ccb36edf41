//! What was not understood or was guessed, and the player's corrections.

use plaguetally_armies::settings::Settings;
use plaguetally_rules::Problem;

use crate::invalid;

const MOST: usize = 150;

#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    /// The setting that answers it: 0 to leave it out, or one more than an index of `options`.
    pub key: String,
    /// The words in the list, and where they are.
    pub text: String,
    pub options: Vec<String>,
    pub guess: Option<usize>,
    pub chosen: Option<usize>,
}

impl Doubt {
    pub fn sentence(&self) -> String {
        match self.chosen {
            Some(at) => format!("{} is read as {}.", self.text, self.options[at]),
            None => format!("{} is not understood, and is left out.", self.text),
        }
    }
}

pub struct Doubts<'d> {
    pub fixes: &'d Settings,
    pub raised: Vec<Doubt>,
}

impl<'d> Doubts<'d> {
    pub fn new(fixes: &'d Settings) -> Self {
        Self { fixes, raised: Vec::new() }
    }

    /// Returns the option in force. With `is_guess` that is the first, until the player says otherwise.
    pub fn raise(
        &mut self,
        place: &Place,
        words: &str,
        options: Vec<String>,
        is_guess: bool,
    ) -> Result<Option<usize>, Problem> {
        if self.raised.len() >= MOST {
            return Err(invalid(format!(
                "over {MOST} lines are not understood, so this does not look like an army list"
            )));
        }
        let words: String = words.chars().take(100).collect();
        let (key, guess) = (format!("{}.{}", place.id, words.to_lowercase()), is_guess.then_some(0));
        let fixed =
            self.fixes.get(&key).map(|fix| usize::try_from(fix).ok().and_then(|fix| fix.checked_sub(1)));
        let chosen = fixed.unwrap_or(guess).filter(|&at| at < options.len());
        if self.raised.iter().all(|doubt| doubt.key != key) {
            self.raised.push(Doubt {
                key,
                text: format!("“{words}” ({})", place.name),
                options,
                guess,
                chosen,
            });
        }
        Ok(chosen)
    }
}

/// A line of a text, or a unit of a file that has no lines.
#[derive(Clone, Default)]
pub struct Place {
    pub id: String,
    pub name: String,
}
