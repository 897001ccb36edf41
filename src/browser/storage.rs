//! The browser's storage, with its failures in words. An embed is given memory in its place.

use leptos::prelude::window;
use plaguetally_format::Problem;
use plaguetally_game::stored::{Memory, Store};
use wasm_bindgen::JsValue;

#[derive(Clone, Copy)]
pub enum Storage {
    Device,
    /// One browser tab's.
    Tab,
}

thread_local! {
    static MEMORY: Option<Memory> = super::is_embedded().then(Memory::default);
}

impl Storage {
    fn using<T>(
        self,
        in_memory: impl FnOnce(&Memory) -> Result<T, Problem>,
        act: impl FnOnce(web_sys::Storage) -> Result<T, JsValue>,
    ) -> Result<T, Problem> {
        MEMORY.with(|memory| {
            memory.as_ref().map_or_else(|| self.open().and_then(act).map_err(in_words), in_memory)
        })
    }

    fn open(self) -> Result<web_sys::Storage, JsValue> {
        let storage = match self {
            Self::Device => window().local_storage(),
            Self::Tab => window().session_storage(),
        };
        storage?.ok_or(JsValue::NULL)
    }
}

fn in_words(error: JsValue) -> Problem {
    let is_full = js_sys::Reflect::get(&error, &"name".into()).is_ok_and(|name| name == "QuotaExceededError");
    Problem::new(
        "storage",
        "",
        if is_full { "this browser's storage is full" } else { "this browser blocks storage" },
    )
}

impl Store for Storage {
    fn keys(&self) -> Result<Vec<String>, Problem> {
        self.using(Memory::keys, |storage| {
            (0..storage.length()?).filter_map(|index| storage.key(index).transpose()).collect()
        })
    }

    fn get(&self, key: &str) -> Result<Option<String>, Problem> {
        self.using(|memory| memory.get(key), |storage| storage.get_item(key))
    }

    fn set(&self, key: &str, text: &str) -> Result<(), Problem> {
        self.using(|memory| memory.set(key, text), |storage| storage.set_item(key, text))
    }

    fn remove(&self, key: &str) -> Result<(), Problem> {
        self.using(|memory| memory.remove(key), |storage| storage.remove_item(key))
    }

    fn new_id(&self) -> String {
        format!("{:x}", getrandom::u64().unwrap_or_else(|_| js_sys::Math::random().to_bits()))
    }
}
