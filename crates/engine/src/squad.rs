//! A unit laid out for taking wounds.

use crate::Unit;

/// Models that fall one after another: a line of bodyguards, or a single character.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub line: usize,
    pub count: u16,
    pub wounds: u16,
    pub character: bool,
    pub already_lost: u16,
}

impl Block {
    pub fn is_alive(self, lost: u16) -> bool {
        lost < self.count * self.wounds
    }

    pub fn is_wounded(self, lost: u16) -> bool {
        !lost.is_multiple_of(self.wounds)
    }

    pub fn slain(self, lost: u16) -> u16 {
        lost / self.wounds
    }

    /// Wounds left on the model that is next to fall.
    pub fn wounds_left(self, lost: u16) -> u16 {
        self.wounds - lost % self.wounds
    }
}

pub(crate) fn blocks(unit: &Unit<'_>) -> Vec<Block> {
    let mut blocks = Vec::with_capacity(unit.lines.len());
    for (index, line) in unit.lines.iter().enumerate() {
        let (copies, count) = if line.character { (line.count, 1) } else { (1, line.count) };
        blocks.extend((0..copies).map(|copy| Block {
            line: index,
            count,
            wounds: line.wounds,
            character: line.character,
            already_lost: if copy == 0 { line.wounds_lost } else { 0 },
        }));
    }
    blocks
}
