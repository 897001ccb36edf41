//! Applies save dice from the lowest face to the highest.
//!
//! Faces that fail for the same models form one band. Of `n` dice that are in no lower band, the number
//! in this one is binomial, so the sweep carries one vector for each number of dice still to apply.

use super::{
    chances::{Chances, Meter, Work, add_scaled, one_more_die, successes, sum_all, total},
    transition::Transition,
};

pub struct Band {
    /// The chance that a die in no lower band is in this one; 1 for the last band.
    pub share: f64,
    pub die: Transition,
}

/// For each row of counts, the target after that many dice.
pub fn volley(bands: &mut [Band], start: &[f64], counts: &[Chances], meter: &Meter) -> Work<Vec<Chances>> {
    let (first, rest) = match bands {
        [] => return Ok(Vec::new()),
        [only] => return only.die.repeat(start, counts, meter),
        [first, rest @ ..] => (first, rest),
    };
    // Every count starts from the same vector, so the first band's powers are shared.
    let dice = sum_all(counts);
    let binomials = binomials(dice.len(), first.share, meter)?;
    let in_first = successes(&dice, first.share);
    let mut powers = vec![start.to_vec()];
    for applied in 1..dice.len() {
        let mut next = Vec::new();
        first.die.step(&powers[applied - 1], &mut next, total(&in_first[applied..]), meter)?;
        meter.store(next.len())?;
        powers.push(next);
    }
    let mut results = Vec::with_capacity(counts.len());
    for count in counts {
        let mut by_dice_left = vec![Vec::new(); count.len()];
        for (dice, &chance) in count.iter().enumerate() {
            for (applied, power) in powers[..=dice].iter().enumerate() {
                let weight = chance * binomials[dice][applied];
                if weight > DUST {
                    meter.spend(power.len() / 2)?;
                    add_scaled(&mut by_dice_left[dice - applied], power, weight);
                }
            }
        }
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
