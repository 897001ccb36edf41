//! The screens' side of `public/worker.js`: conversion, and nothing else.

use plaguetally_armies::answer::{Answer, Request};
use plaguetally_rules::{read_json, write_json};
use wasm_bindgen::prelude::*;

/// Smaller and faster than the standard one.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen]
extern "C" {
    pub type Host;
    #[wasm_bindgen(method)]
    fn file(this: &Host, path: &str) -> Option<String>;
    #[wasm_bindgen(method)]
    fn draft(this: &Host, json: &str);
    #[wasm_bindgen(method)]
    fn progress(this: &Host, done: f64);
}

impl plaguetally_screens::Host for Host {
    fn file(&self, path: &str) -> Option<String> {
        self.file(path)
    }

    fn draft(&self, answer: &Answer) {
        self.draft(&write_json(answer));
    }

    fn progress(&self, done: f64) {
        self.progress(done);
    }
}

pub fn respond(request: &str, work: impl FnOnce(&Request) -> Answer) -> Result<String, JsError> {
    Ok(write_json(&work(&read_json(request, "request", 20)?)))
}
