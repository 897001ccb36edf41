//! The engine's innermost loops. They are a crate so that they alone are compiled for speed, and the rest for size.
#![doc(hidden)]

/// Adds `weight` times `part` to `sum`, as far as both go.
#[inline(never)]
pub fn add_scaled(sum: &mut [f64], part: &[f64], weight: f64) {
    let length = sum.len().min(part.len());
    let ((sums, last_sums), (parts, last_parts)) =
        (sum[..length].as_chunks_mut::<4>(), part[..length].as_chunks::<4>());
    for (sum, part) in sums.iter_mut().zip(parts) {
        let ([a, b], [c, d]) = (
            pair([sum[0], sum[1]], [part[0], part[1]], weight),
            pair([sum[2], sum[3]], [part[2], part[3]], weight),
        );
        *sum = [a, b, c, d];
    }
    for (sum, part) in last_sums.iter_mut().zip(last_parts) {
        *sum += weight * part;
    }
}

#[cfg(target_feature = "simd128")]
fn pair(sum: [f64; 2], part: [f64; 2], weight: f64) -> [f64; 2] {
    use std::arch::wasm32::{f64x2, f64x2_add, f64x2_extract_lane, f64x2_mul, f64x2_splat};
    let lanes = f64x2_add(f64x2(sum[0], sum[1]), f64x2_mul(f64x2_splat(weight), f64x2(part[0], part[1])));
    [f64x2_extract_lane::<0>(lanes), f64x2_extract_lane::<1>(lanes)]
}

#[cfg(not(target_feature = "simd128"))]
fn pair(sum: [f64; 2], part: [f64; 2], weight: f64) -> [f64; 2] {
    [sum[0] + weight * part[0], sum[1] + weight * part[1]]
}

/// Adds the convolution of `long` and `short` to `sum`.
#[inline(never)]
pub fn add_convolved(sum: &mut [f64], long: &[f64], short: &[f64]) {
    let zeros = long.iter().take_while(|&&chance| chance == 0.0).count();
    for (shift, &weight) in short.iter().enumerate().filter(|&(_, &weight)| weight > 0.0) {
        add_scaled(sum.get_mut(zeros + shift..).unwrap_or_default(), &long[zeros..], weight);
    }
}

/// Moves each state's chance along its edges. A row is a state and the end of its edges. Chances up to `dust` stay
/// behind. Returns the number of edges followed.
#[inline(never)]
pub fn follow(
    rows: &[(usize, usize)],
    edges: &[(usize, f64)],
    before: &[f64],
    after: &mut [f64],
    dust: f64,
) -> usize {
    let (mut start, mut followed) = (0, 0);
    for &(state, end) in rows {
        if let Some(&chance) = before.get(state).filter(|&&chance| chance > dust) {
            edges[start..end].iter().for_each(|&(to, share)| after[to] += chance * share);
            followed += end - start;
        }
        start = end;
    }
    followed
}

/// Lengthens a vector with zeros.
#[inline(never)]
pub fn pad(chances: &mut Vec<f64>, length: usize) {
    if chances.len() < length {
        chances.resize(length, 0.0);
    }
}

#[inline(never)]
pub fn total(chances: &[f64]) -> f64 {
    chances.iter().sum()
}

#[inline(never)]
pub fn hash(row: &[u16]) -> u64 {
    let mixed = row
        .iter()
        .fold(0u64, |hash, &cell| (hash + u64::from(cell)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 1);
    mixed.rotate_left(26)
}

#[inline(never)]
pub fn same(a: &[u16], b: &[u16]) -> bool {
    a.iter().eq(b)
}
