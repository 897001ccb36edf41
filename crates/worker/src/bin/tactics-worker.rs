//! The module behind the whole fight, the adviser, focus fire and army against army.

use plaguetally_format::read_json;
use plaguetally_host::{Host, MEGABYTES};
use plaguetally_tactics::answers::Request;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn answer(request: &str, host: &Host) -> Result<String, JsError> {
    let request: Request = read_json(request, "request", MEGABYTES)?;
    Ok(request.answer(&|path| host.file(path), &mut |done| host.progress(done)))
}

fn main() {}
