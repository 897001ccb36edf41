//! The module that reads army lists. It is fetched only for an import.

use plaguetally_format::{read_json, sentence, write_json};
use plaguetally_host::{Host, MEGABYTES};
use plaguetally_roster::review;
use wasm_bindgen::prelude::*;

/// Without an upload, the list is the request's own text.
#[wasm_bindgen]
pub fn answer(request: &str, host: &Host, upload: Option<Vec<u8>>) -> Result<String, JsError> {
    let review =
        review(&read_json(request, "request", MEGABYTES)?, upload.as_deref(), &|path| host.file(path));
    Ok(write_json(&review.map_err(|problem| sentence(&problem.message))))
}

fn main() {}
