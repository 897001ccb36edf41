//! The Plaguetally page. It holds state and draws; rules and probabilities live in the crates.

mod app;
mod browser;
mod controls;
mod embed;
mod keeping;
mod later;
mod lists;
mod notices;
mod packs;
mod results;
mod screens;
mod state;
mod units;
mod widgets;

/// Smaller and faster than the standard one.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    leptos::mount::mount_to_body(app::page);
}
