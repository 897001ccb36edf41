//! The JavaScript API: conversion, and nothing else. It is built twice: as the calculator, and with the
//! `tactics` feature as a second module, so that the calculator stays a small download.

mod convert;
#[cfg(feature = "roller")]
pub mod roller;
#[cfg(feature = "tactics")]
pub mod tactics;

use wasm_bindgen::prelude::*;

use self::convert::call;

/// Smaller and faster than the standard one.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
import type { Odds } from "./odds.js";
import type { Report } from "./result.js";
import type { Roll } from "./roll.js";
import type { Scenario } from "./scenario.js";
export type * from "./result.js";
export type * from "./scenario.js";
export type { Odds, Roll };
"#;

/// Calculates a scenario exactly. Throws an `Error` whose `code` and `path` name what is wrong.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn calculate(
    #[wasm_bindgen(unchecked_param_type = "Scenario")] scenario: &JsValue,
) -> Result<JsValue, JsValue> {
    call(scenario, "scenario", plaguetally_rules::calculate)
}

/// The chance of making a charge, or of passing a Battle-shock test.
#[wasm_bindgen(unchecked_return_type = "Odds")]
pub fn odds(#[wasm_bindgen(unchecked_param_type = "Roll")] roll: &JsValue) -> Result<JsValue, JsValue> {
    call(roll, "roll", plaguetally_tactics::odds::odds)
}
