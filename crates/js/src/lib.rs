//! The JavaScript API: conversion, and nothing else.

use js_sys::{Error, JSON, Reflect};
use plaguetally_rules::{Problem, Scenario};
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
import type { Report } from "./result.js";
import type { Scenario } from "./scenario.js";
export type * from "./result.js";
export type * from "./scenario.js";
"#;

/// Calculates a scenario exactly. Throws an `Error` whose `code` and `path` name what is wrong.
#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn calculate(
    #[wasm_bindgen(unchecked_param_type = "Scenario")] scenario: &JsValue,
) -> Result<JsValue, JsValue> {
    answer(text(scenario).and_then(|json| plaguetally_rules::calculate(&Scenario::from_json(&json)?)))
}

/// Input goes by way of JSON text: one call across the boundary, and unknown fields are seen.
fn text(input: &JsValue) -> Result<String, Problem> {
    let refuse = |why: &str| Problem::new("invalid-value", "", format!("expected a plain object{why}"));
    let json = JSON::stringify(input).map_err(|_| refuse(", without cycles or BigInts"))?.as_string();
    let json = json.filter(|json| json.starts_with('{')).ok_or_else(|| refuse(""))?;
    if !json.contains("null") {
        return Ok(json);
    }
    // JSON writes NaN and Infinity as null, which would read as an omitted field.
    let keep =
        Closure::<dyn Fn(JsValue, JsValue) -> JsValue>::new(|_, value: JsValue| match value.as_f64() {
            Some(number) if number.is_nan() => "NaN".into(),
            Some(number) if number.is_infinite() => "Infinity".into(),
            _ => value,
        });
    JSON::stringify_with_replacer(input, keep.as_ref())
        .ok()
        .and_then(|json| json.as_string())
        .ok_or_else(|| refuse(""))
}

fn answer(result: Result<impl Serialize, Problem>) -> Result<JsValue, JsValue> {
    match result {
        Ok(value) => Ok(serde_wasm_bindgen::to_value(&value)?),
        Err(problem) => {
            let error = Error::new(&problem.to_string());
            Reflect::set(&error, &"code".into(), &problem.code.into())?;
            Reflect::set(&error, &"path".into(), &problem.path.into())?;
            Err(error.into())
        }
    }
}
