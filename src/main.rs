//! The Plaguetally page. It holds state and draws; rules and probabilities live in the crates.

mod app;
mod browser;
mod controls;
mod embed;
mod keeping;
mod lists;
mod notices;
mod packs;
mod results;
mod screens;
mod state;
mod units;
mod widgets;

fn main() {
    leptos::mount::mount_to_body(app::page);
}
