//! The module behind every tab but the first.

use plaguetally_host::{Host, respond};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn answer(request: &str, host: &Host) -> Result<String, JsError> {
    respond(request, |request| plaguetally_screens::answer(request, host))
}

fn main() {}
