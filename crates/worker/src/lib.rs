//! The screens' side of `public/worker.js`: conversion, and nothing else.

use plaguetally_armies::answer::{Answer, Request};
use plaguetally_rules::read_json;
use wasm_bindgen::prelude::*;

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
        self.draft(&serde_json::to_string(answer).unwrap_or_default());
    }

    fn progress(&self, done: f64) {
        self.progress(done);
    }
}

pub fn respond(request: &str, work: impl FnOnce(&Request) -> Answer) -> Result<String, JsError> {
    Ok(serde_json::to_string(&work(&read_json(request, "request", 20)?)).unwrap_or_default())
}
