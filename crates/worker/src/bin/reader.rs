//! The module that reads army lists. It is fetched only for an import.

use plaguetally_host::{Host, respond};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn answer(request: &str, host: &Host, upload: &[u8]) -> Result<String, JsError> {
    respond(request, |request| plaguetally_screens::review(request, upload, host))
}

fn main() {}
