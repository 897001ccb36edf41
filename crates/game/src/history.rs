//! A game, with the steps that can be undone and made again.

use std::collections::VecDeque;

use plaguetally_format::Problem;
use plaguetally_rulebook::Rulebook;

use crate::{
    Edit, Game,
    stored::{
        Store,
        saves::{self, Save},
    },
};

/// Older steps are forgotten, so that memory stays flat.
const MOST_STEPS: usize = 100;

#[derive(Clone, Debug)]
pub struct History {
    game: Game,
    past: VecDeque<Step>,
    future: Vec<Step>,
}

/// What to go back, or on, to.
#[derive(Clone, Debug)]
struct Step {
    game: Game,
    /// A save that differs there, such as a list in play, and its id.
    save: Option<(String, Save)>,
}

impl History {
    pub fn new(game: Game) -> Self {
        Self { game, past: VecDeque::new(), future: Vec::new() }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn apply(&mut self, base: &Rulebook, edit: Edit) {
        let mut game = self.game.clone();
        game.apply(base, edit);
        if game != self.game {
            self.note_step(None);
            self.game = game;
        }
    }

    /// Adds to the last step, as with numbers that had to be fetched first.
    pub fn amend(&mut self, base: &Rulebook, edit: Edit) {
        self.game.apply(base, edit);
    }

    /// Takes the place of the last step, so that the 1 on the way to a typed 10 leaves no trace.
    pub fn retype(&mut self, base: &Rulebook, edit: Edit) {
        self.past.back().into_iter().for_each(|step| self.game = step.game.clone());
        self.amend(base, edit);
    }

    /// Writes a save anew, as a step of its own or as part of the last.
    pub fn change_save(
        &mut self,
        store: &dyn Store,
        id: &str,
        save: &Save,
        is_new_step: bool,
    ) -> Result<(), Problem> {
        let before = swap(store, id, save)?;
        if is_new_step {
            self.note_step(before);
        }
        Ok(())
    }

    fn note_step(&mut self, save: Option<(String, Save)>) {
        self.past.push_back(Step { game: self.game.clone(), save });
        self.past.drain(..self.past.len().saturating_sub(MOST_STEPS));
        self.future.clear();
    }

    pub fn undo(&mut self, store: &dyn Store) -> Result<(), Problem> {
        let Some(step) = self.past.back().cloned() else { return Ok(()) };
        let left = self.go_to(store, step)?;
        self.past.pop_back();
        self.future.push(left);
        Ok(())
    }

    pub fn redo(&mut self, store: &dyn Store) -> Result<(), Problem> {
        let Some(step) = self.future.last().cloned() else { return Ok(()) };
        let left = self.go_to(store, step)?;
        self.future.pop();
        self.past.push_back(left);
        Ok(())
    }

    /// Returns the step that was left.
    fn go_to(&mut self, store: &dyn Store, step: Step) -> Result<Step, Problem> {
        let save = step.save.map(|(id, save)| swap(store, &id, &save)).transpose()?.flatten();
        Ok(Step { game: std::mem::replace(&mut self.game, step.game), save })
    }
}

/// Returns what was there.
fn swap(store: &dyn Store, id: &str, save: &Save) -> Result<Option<(String, Save)>, Problem> {
    let before = saves::get(store, id).map(|save| (id.to_owned(), save));
    saves::put(store, id, save).map(|()| before)
}
