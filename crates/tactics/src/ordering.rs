//! Finds the best order of a few things.

use plaguetally_format::Problem;

use crate::budget::Budget;

/// Differences below this are rounding.
pub(crate) const SAME: f64 = 1e-9;

/// Figures that are compared in turn; higher is better.
pub(crate) type Rank = [f64; 3];

pub(crate) fn beats(a: Rank, b: Rank) -> bool {
    a.into_iter().zip(b).find(|(a, b)| (a - b).abs() > SAME).is_some_and(|(a, b)| a > b)
}

/// An order that is not allowed has no rank.
pub(crate) type Judge<'j> = dyn FnMut(&[usize]) -> Result<Option<Rank>, Problem> + 'j;

/// Tries every order of up to `most` things. Of more, it moves one at a time while that helps. Of equal
/// orders, the first one stays. Also returns whether every order was tried.
pub(crate) fn best_order(
    first: Vec<usize>,
    most: usize,
    budget: &Budget,
    judge: &mut Judge<'_>,
    progress: &mut dyn FnMut(f64),
) -> Result<(Vec<usize>, bool), Problem> {
    const PASSES: usize = 3;
    let (count, mut rank) = (first.len(), judge(&first)?);
    let mut best = first.clone();
    let mut try_order = |order: Vec<usize>, best: &mut Vec<usize>| {
        if !budget.is_spent()
            && let Some(own) = judge(&order)?.filter(|&own| rank.is_none_or(|rank| beats(own, rank)))
        {
            (rank, *best) = (Some(own), order);
        }
        Ok::<_, Problem>(())
    };
    if count <= most {
        let orders: usize = (1..=count).product();
        for number in 1..orders {
            progress(number as f64 / orders as f64);
            try_order(nth_order(first.clone(), number, orders), &mut best)?;
        }
        return Ok((best, !budget.is_spent()));
    }
    for pass in 0..PASSES {
        let before = best.clone();
        for from in 0..count {
            progress((pass * count + from) as f64 / (PASSES * count) as f64);
            for to in (0..count).filter(|&to| to != from && to + 1 != from) {
                let mut order = best.clone();
                let moved = order.remove(from);
                order.insert(to, moved);
                try_order(order, &mut best)?;
            }
        }
        if best == before {
            break;
        }
    }
    Ok((best, false))
}

fn nth_order(mut left: Vec<usize>, number: usize, mut orders: usize) -> Vec<usize> {
    let counts = (1..=left.len()).rev();
    let picks = counts.map(|count| {
        orders /= count;
        left.remove(number / orders % count)
    });
    picks.collect()
}
