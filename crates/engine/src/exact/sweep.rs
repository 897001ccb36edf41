//! Applies save dice from the lowest face to the highest.
//!
//! Faces that fail for the same models form one band. Of `n` dice that are in no lower band, the number
//! in this one is binomial, so the sweep carries one vector for each number of dice still to apply.

use super::{
    chances::{Chances, Meter, Work, add_scaled, one_more_die, possible, sum_all, total, trim},
    transition::Transition,
};

pub struct Band {
    /// The chance that a die in no lower band is in this one; 1 for the last band.
    pub share: f64,
    pub die: Transition,
}

/// Which rolls of the saves are meant. The single re-roll takes a die of the lowest band, if there is one.
#[derive(Clone, Copy)]
pub enum Saves {
    Plain,
    NoneLowest,
    /// `share` is the chance that the new die is in any band.
    LowestRerolled {
        share: f64,
    },
}

/// For each row of counts, the target after that many dice.
pub fn volley(
    bands: &mut [Band],
    start: &[f64],
    counts: &[Chances],
    saves: Saves,
    meter: &Meter,
) -> Work<Vec<Chances>> {
    let (first, rest) = match (bands, saves) {
        ([], _) => return Ok(Vec::new()),
        ([only], Saves::Plain) => return only.die.repeat(start, counts, meter),
        ([first, rest @ ..], _) => (first, rest),
    };
    let most = counts.iter().map(Vec::len).max().unwrap_or(0);
    let (binomials, lowest) = (binomials(most, first.share, meter)?, first.share);
    // Visits each way to split the dice: how many are in the first band, and how many are left.
    let splits = |count: &[f64], visit: &mut dyn FnMut(usize, usize, f64)| {
        for (dice, chance) in possible(count) {
            for (applied, share) in possible(&binomials[dice]) {
                let (left, weight) = (dice - applied, chance * share);
                match (saves, applied) {
                    (Saves::Plain, _) | (Saves::NoneLowest, 0) => visit(applied, left, weight),
                    (Saves::LowestRerolled { share }, 1..) => {
                        visit(applied, left, weight * share * lowest);
                        visit(applied - 1, left + 1, weight * share * (1.0 - lowest));
                        visit(applied - 1, left, weight * (1.0 - share));
                    }
                    _ => {}
                }
            }
        }
    };
    // Every count starts from the same vector, so the first band's powers are shared.
    let mut in_first = vec![0.0; most];
    splits(&sum_all(counts), &mut |applied, _, weight| in_first[applied] += weight);
    trim(&mut in_first, DUST);
    let mut powers = vec![start.to_vec()];
    for applied in 1..in_first.len() {
        let mut next = Vec::new();
        first.die.step(&powers[applied - 1], &mut next, total(&in_first[applied..]), meter)?;
        meter.store(next.len())?;
        powers.push(next);
    }
    let mut results = Vec::with_capacity(counts.len());
    for count in counts {
        let (mut by_dice_left, mut steps) = (vec![Vec::new(); count.len()], 0);
        splits(count, &mut |applied, left, weight| {
            if let Some(power) = powers.get(applied).filter(|_| weight > DUST) {
                steps += power.len() / 2;
                add_scaled(&mut by_dice_left[left], power, weight);
            }
        });
        meter.spend(steps)?;
        results.push(sweep(rest, by_dice_left, meter)?);
    }
    Ok(results)
}

/// `by_dice_left[n]` holds the states in which `n` dice are still to apply.
pub fn sweep(bands: &mut [Band], mut by_dice_left: Vec<Chances>, meter: &Meter) -> Work<Chances> {
    let Some((last, earlier)) = bands.split_last_mut() else {
        return Ok(sum_all(&by_dice_left));
    };
    for band in earlier {
        let binomials = binomials(by_dice_left.len(), band.share, meter)?;
        let masses: Vec<f64> = by_dice_left.iter().map(|chances| total(chances)).collect();
        let mut next = Vec::with_capacity(by_dice_left.len());
        for left in 0..by_dice_left.len() {
            let weight = |dice: usize| binomials[dice][dice - left];
            let dice =
                (left..by_dice_left.len()).rev().skip_while(|&dice| masses[dice] * weight(dice) <= DUST);
            next.push(band.die.fold(dice.map(|dice| (&by_dice_left[dice], weight(dice))), meter)?);
        }
        by_dice_left = next;
    }
    last.die.fold(by_dice_left.iter().rev().map(|chances| (chances, 1.0)), meter)
}

/// Terms this unlikely are skipped; the work limit keeps their total under 1e-12.
const DUST: f64 = 1e-20;

fn binomials(rows: usize, chance: f64, meter: &Meter) -> Work<Vec<Chances>> {
    meter.store(rows * rows / 2)?;
    let mut binomial = vec![1.0];
    let rows = (0..rows).map(|_| {
        let row = binomial.clone();
        one_more_die(&mut binomial, chance);
        row
    });
    Ok(rows.collect())
}
