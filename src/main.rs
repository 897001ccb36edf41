//! The Plaguetally page. It holds state and draws; rules and probabilities live in the crates.

mod app;
mod controls;
mod results;
mod state;
mod units;
mod widgets;

fn main() {
    leptos::mount::mount_to_body(app::page);
}
