//! What the page asks of the browser. The calls with many steps are in `public/browser.js`.

mod storage;

pub use storage::LocalStore;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./browser.js")]
extern "C" {
    /// The page's address without query or fragment.
    pub fn site() -> String;
    pub fn fragment() -> String;
    /// A query parameter.
    pub fn option(name: &str) -> Option<String>;
    #[wasm_bindgen(js_name = setFragment)]
    pub fn set_fragment(fragment: &str, is_new_step: bool);
    #[wasm_bindgen(js_name = followTrail)]
    pub fn follow_trail() -> bool;
    /// Whether this tab wrote its address itself.
    #[wasm_bindgen(js_name = isOwnAddress)]
    pub fn is_own_address() -> bool;
    #[wasm_bindgen(js_name = tellHost)]
    pub fn tell_host(kind: &str, json: &str);
    pub fn download(name: &str, text: &str);
    #[wasm_bindgen(js_name = askToPersist)]
    pub fn ask_to_persist();
    #[wasm_bindgen(js_name = applyUpdate)]
    pub fn apply_update();

    /// Asks the worker, in place of any question still open. `hear` takes each message's kind and text.
    pub fn ask(request: &str, is_review: bool, hear: JsValue);
    #[wasm_bindgen(js_name = stopAsking)]
    pub fn stop_asking();
    /// Sets the list that a review reads.
    #[wasm_bindgen(js_name = uploadText)]
    pub fn upload_text(text: &str);

    // These resolve to text: a message for the user, or a file's contents.
    #[wasm_bindgen(js_name = fetchText)]
    pub fn fetch_text(path: &str) -> js_sys::Promise;
    pub fn copy(text: &str) -> js_sys::Promise;
    pub fn share(text: &str, url: &str) -> js_sys::Promise;
    #[wasm_bindgen(js_name = sharePicture)]
    pub fn share_picture(json: &str) -> js_sys::Promise;
    #[wasm_bindgen(js_name = chooseTextFile)]
    pub fn choose_text_file(megabytes: usize) -> js_sys::Promise;
    /// Sets the list that a review reads, from the file or text that a `drop` event carries, or else from a
    /// file that the user picks.
    #[wasm_bindgen(js_name = uploadFile)]
    pub fn upload_file(event: &JsValue) -> js_sys::Promise;
    /// Resolves when a new release is ready, and rejects if this one cannot be kept for offline use.
    #[wasm_bindgen(js_name = keepOffline)]
    pub fn keep_offline() -> js_sys::Promise;
}

/// Calls `done` with the promise's text, or with the message that it was rejected with.
pub fn when_done(promise: js_sys::Promise, done: impl FnOnce(Result<String, String>) + 'static) {
    fn erased(promise: js_sys::Promise, done: Box<dyn FnOnce(Result<String, String>)>) {
        leptos::task::spawn_local(async move {
            let message = |error: JsValue| {
                error
                    .dyn_into()
                    .map_or_else(|_| "it failed".into(), |error: js_sys::Error| error.message().into())
            };
            let result = wasm_bindgen_futures::JsFuture::from(promise).await;
            done(result.map(|text| text.as_string().unwrap_or_default()).map_err(message));
        });
    }
    erased(promise, Box::new(done));
}
