//! A game, with the steps that can be undone and made again.

use std::collections::VecDeque;

use plaguetally_rulebook::Rulebook;

use crate::{Edit, Game};

/// Older steps are forgotten, so that memory stays flat.
const MOST_STEPS: usize = 100;

#[derive(Clone, Debug)]
pub struct History {
    game: Game,
    past: VecDeque<Game>,
    future: Vec<Game>,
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
        self.step_to(game);
    }

    /// Adds to the last step: another letter of the same field, or numbers that had to be fetched first.
    pub fn amend(&mut self, base: &Rulebook, edit: Edit) {
        self.game.apply(base, edit);
    }

    pub fn step_to(&mut self, game: Game) {
        if game != self.game {
            self.past.push_back(std::mem::replace(&mut self.game, game));
            self.past.drain(..self.past.len().saturating_sub(MOST_STEPS));
            self.future.clear();
        }
    }

    pub fn undo(&mut self) {
        if let Some(game) = self.past.pop_back() {
            self.future.push(std::mem::replace(&mut self.game, game));
        }
    }

    pub fn redo(&mut self) {
        if let Some(game) = self.future.pop() {
            self.past.push_back(std::mem::replace(&mut self.game, game));
        }
    }
}
