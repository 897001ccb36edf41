//! Which model takes the next wound.

use super::target::Target;
use crate::{profile::Guard, squad::Block};

/// A rank for each block. The lowest living rank is struck; within a rank a wounded model comes first,
/// then the listed order.
#[derive(Clone, Default, PartialEq)]
pub struct Order {
    ranks: Vec<usize>,
}

/// The rank of a block that cannot be struck.
const IMMUNE: usize = usize::MAX;

impl Order {
    /// For mortal wounds, and for all of 10th edition's attacks.
    pub fn bodyguards_first(target: &Target<'_>) -> Self {
        Self { ranks: target.blocks.iter().map(|block| 1 + usize::from(block.character)).collect() }
    }

    /// 10th-edition Precision, which aims anew with each attack.
    pub fn characters_first(target: &Target<'_>, preferred: Option<usize>) -> Self {
        let count = target.blocks.len();
        let ranks = target.blocks.iter().enumerate().map(|(index, block)| match block.character {
            true if Some(block.line) == preferred => index,
            true => count + index,
            false => 2 * count,
        });
        Self { ranks: ranks.collect() }
    }

    /// 10th-edition Hazardous: a wounded bearer, then one that is not a character, then any.
    pub fn bearers(target: &Target<'_>, state: usize, is_bearer: &[bool]) -> Self {
        let blocks = target.blocks.iter().zip(target.lost(state));
        let ranks = blocks.map(|(block, &lost)| match is_bearer[block.line] {
            false => IMMUNE,
            true if block.is_wounded(lost) => 0,
            true => 1 + usize::from(block.character),
        });
        Self { ranks: ranks.collect() }
    }

    /// Puts one model ahead of the rest, until it dies.
    pub fn aimed_at(mut self, block: Option<usize>) -> Self {
        if let Some(block) = block {
            self.ranks[block] = 0;
        }
        self
    }

    pub fn sparing_hidden(mut self, target: &Target<'_>, guards: &[Guard]) -> Self {
        for (rank, block) in self.ranks.iter_mut().zip(&target.blocks) {
            if guards[block.line].hidden {
                *rank = IMMUNE;
            }
        }
        self
    }

    pub fn victim(&self, target: &Target<'_>, state: usize) -> Option<usize> {
        let (cells, lost) = (target.get(state), target.lost(state));
        let (mut best, mut lowest) = (None, IMMUNE);
        for index in 0..lost.len() {
            let (block, rank) = (target.blocks[index], self.ranks[index]);
            if rank != IMMUNE && 2 * rank < lowest && block.is_alive(lost[index]) {
                let is_fresh =
                    !(block.is_wounded(lost[index]) || (target.marks && cells[target.mark(index)] > 0));
                if 2 * rank + usize::from(is_fresh) < lowest {
                    (best, lowest) = (Some(index), 2 * rank + usize::from(is_fresh));
                }
            }
        }
        best
    }

    /// The block that is struck last.
    pub fn last(&self) -> usize {
        (0..self.ranks.len())
            .filter(|&block| self.ranks[block] != IMMUNE)
            .max_by_key(|&block| self.ranks[block])
            .unwrap_or(0)
    }
}

/// 11th edition's allocation groups.
pub struct Groups {
    /// For each block, the first block of its group.
    heads: Vec<usize>,
    /// The order of the unit at full health. Most states agree with it, and then share one calculation.
    usual: Order,
}

impl Groups {
    pub fn new(target: &Target<'_>, guards: &[Guard]) -> Self {
        let blocks = &target.blocks;
        let together = |a: usize, b: usize| {
            let (a, b) = (blocks[a], blocks[b]);
            let key = |block: Block| (guards[block.line].group, guards[block.line].hidden);
            !a.character && !b.character && key(a) == key(b)
        };
        let heads =
            (0..blocks.len()).map(|block| (0..block).find(|&head| together(head, block)).unwrap_or(block));
        let mut groups = Self { heads: heads.collect(), usual: Order::default() };
        groups.usual = groups.rank(target, &vec![0; blocks.len()]);
        groups
    }

    /// The order that the defender declares in this state, or `None` for the usual one.
    pub fn unusual(&self, target: &Target<'_>, state: usize) -> Option<Order> {
        if self.heads.iter().all(|&head| head == 0) {
            return None;
        }
        let lost = target.lost(state);
        // Only a wounded model, or a group that has lost its first block, can move a group forward.
        let first = self.usual.victim(target, state);
        let stays = |(index, block): (usize, &Block)| {
            let is_moved = block.is_wounded(lost[index])
                && Some(self.heads[index]) != first.map(|first| self.heads[first]);
            !is_moved && (!block.is_alive(lost[index]) || self.is_unbroken(index))
        };
        if target.blocks.iter().enumerate().all(stays) {
            return None;
        }
        let order = self.rank(target, lost);
        let living = || (0..lost.len()).filter(|&block| target.blocks[block].is_alive(lost[block]));
        let (now, usual) = (&order.ranks, &self.usual.ranks);
        let agrees = living().all(|a| living().all(|b| (now[a] < now[b]) == (usual[a] < usual[b])));
        (!agrees).then_some(order)
    }

    /// Whether no other group's block is listed between this one and its group's first.
    fn is_unbroken(&self, block: usize) -> bool {
        self.heads[self.heads[block]..block].iter().all(|&head| head == self.heads[block])
    }

    pub fn usual(&self) -> Order {
        self.usual.clone()
    }

    fn rank(&self, target: &Target<'_>, lost: &[u16]) -> Order {
        let count = lost.len();
        // For each group: whether it is unwounded, and its first living block.
        let mut places = vec![(true, count); count];
        for (index, block) in target.blocks.iter().enumerate() {
            if block.is_alive(lost[index]) {
                let place = &mut places[self.heads[index]];
                *place = (place.0 && !block.is_wounded(lost[index]), place.1.min(index));
            }
        }
        let ranks = self.heads.iter().map(|&head| {
            let (unwounded, first) = places[head];
            let tier = 2 * usize::from(target.blocks[head].character) + usize::from(unwounded);
            1 + tier * (count + 1) + first
        });
        Order { ranks: ranks.collect() }
    }
}
