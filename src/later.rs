//! The parts of the page that the first result does not need. A release splits their code into a second download.

use leptos::prelude::*;
use plaguetally_armies::{matchup::Who, settings::Screen};

use crate::{
    controls, keeping, results, screens,
    state::App,
    units,
    widgets::{block, button, live, paragraph},
};

#[derive(Clone, Copy)]
pub enum Part {
    Unit(Who),
    Saved,
    Share,
    Screen(Screen),
    Army(Who),
    Weapons,
    Situation,
    Modifiers,
    Steps,
    /// With the seed of the roll.
    Dice(u64),
}

type Draw = fn(App, Part) -> AnyView;

/// The second download: `None` while it is on its way.
#[derive(Clone, Copy)]
pub struct Later(RwSignal<Option<Result<Draw, Unavailable>>>);

#[derive(Clone, Copy)]
struct Unavailable;

impl Later {
    pub fn new() -> Self {
        Self(RwSignal::new(None))
    }

    fn load(self) {
        leptos::task::spawn_local(async move {
            let loaded = fetch().await;
            if !matches!(self.0.get_untracked(), Some(Ok(_))) {
                self.0.set(Some(loaded));
            }
        });
    }
}

pub fn later(app: App, part: Part) -> AnyView {
    live(move || match app.later.0.get() {
        Some(Ok(draw)) => untrack(|| draw(app, part)),
        Some(Err(Unavailable)) => {
            let retry = button("quiet", "Try again", move || app.later.0.set(None));
            block(
                "card",
                vec![
                    paragraph(
                        "error",
                        "This part could not be downloaded. Check your connection, or reload for a newer release.",
                    ),
                    retry,
                ],
            )
        }
        None => {
            app.later.load();
            view! { <p class="muted" aria-busy="true">"Loading…"</p> }.into_any()
        }
    })
}

#[cfg(feature = "split")]
#[wasm_split_helpers::wasm_split(later, fallible)]
fn fetch() -> Result<Draw, Unavailable> {
    Ok(draw)
}

#[cfg(feature = "split")]
impl From<wasm_split_helpers::SplitLoaderError> for Unavailable {
    fn from(_: wasm_split_helpers::SplitLoaderError) -> Self {
        Self
    }
}

/// Trunk alone does not split.
#[cfg(not(feature = "split"))]
async fn fetch() -> Result<Draw, Unavailable> {
    Ok(draw)
}

fn draw(app: App, part: Part) -> AnyView {
    match part {
        Part::Unit(who) => units::panel(app, who),
        Part::Saved => keeping::saved(app),
        Part::Share => keeping::share(app),
        Part::Screen(screen) => screens::view(app, screen),
        Part::Army(who) => controls::army::panel(app, who),
        Part::Weapons => controls::weapons::panel(app),
        Part::Situation => controls::situation::panel(app),
        Part::Modifiers => controls::modifiers::panel(app),
        Part::Steps => results::steps::panel(app),
        Part::Dice(seed) => results::dice::rolled(app, seed),
    }
}
