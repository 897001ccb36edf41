//! The dice roller, for the benchmarks to compare with. No release has it.

use plaguetally_rulebook::{Rulebook, roll::many};
use wasm_bindgen::prelude::*;

use crate::convert::call;

/// The average wounds lost over this many playthroughs.
#[wasm_bindgen]
pub fn roll(scenario: &JsValue, trials: u32) -> Result<JsValue, JsValue> {
    call(scenario, "scenario", |scenario| {
        let mut wounds = 0.0;
        many(Rulebook::built_in(), scenario, 0..trials.into(), |rolled| wounds += rolled.wounds_lost as f64)?;
        Ok(wounds / f64::from(trials))
    })
}
