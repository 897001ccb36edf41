//! `localStorage`, with its failures in words.

use leptos::prelude::window;
use plaguetally_armies::saves::Store;
use plaguetally_rules::Problem;
use wasm_bindgen::JsValue;

pub struct LocalStore;

fn blocked() -> Problem {
    Problem::new("storage", "", "this browser blocks storage")
}

fn using<T>(act: impl FnOnce(web_sys::Storage) -> Result<T, JsValue>) -> Result<T, Problem> {
    let storage = window().local_storage().ok().flatten().ok_or_else(blocked)?;
    act(storage).map_err(|error| {
        match js_sys::Reflect::get(&error, &"name".into()).ok().and_then(|name| name.as_string()) {
            Some(name) if name == "QuotaExceededError" => {
                Problem::new("storage", "", "this browser's storage is full")
            }
            _ => blocked(),
        }
    })
}

impl Store for LocalStore {
    fn keys(&self) -> Result<Vec<String>, Problem> {
        using(|storage| (0..storage.length()?).filter_map(|index| storage.key(index).transpose()).collect())
    }

    fn get(&self, key: &str) -> Result<Option<String>, Problem> {
        using(|storage| storage.get_item(key))
    }

    fn set(&self, key: &str, text: &str) -> Result<(), Problem> {
        using(|storage| storage.set_item(key, text))
    }

    fn remove(&self, key: &str) -> Result<(), Problem> {
        using(|storage| storage.remove_item(key))
    }

    fn new_id(&self) -> String {
        format!("{:x}", getrandom::u64().unwrap_or_else(|_| js_sys::Math::random().to_bits()))
    }
}
