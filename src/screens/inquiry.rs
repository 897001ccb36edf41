//! A question that is put to the worker again whenever it changes, and how far along its answer is.

use leptos::prelude::*;
use plaguetally_armies::answer::{Answer, Control, Request};
use plaguetally_rules::{read_json, write_json};
use wasm_bindgen::prelude::*;

use crate::{
    browser,
    state::App,
    widgets::{block, button, live, nothing, paragraph},
};

#[derive(Clone, Copy)]
pub struct Inquiry {
    app: App,
    request: Memo<Request>,
    /// Counts the times that the same request is to be made again.
    retries: RwSignal<usize>,
    status: RwSignal<Status>,
    pub answer: RwSignal<Answer>,
    /// They come ahead of the answer.
    pub controls: RwSignal<Vec<Control>>,
}

#[derive(Clone, PartialEq)]
enum Status {
    Working,
    /// With the percentage done.
    Slow(u8),
    Done,
    /// With the reason.
    Stopped(String),
}

impl Inquiry {
    pub fn new(app: App, request: impl Fn() -> Request + Send + Sync + 'static) -> Self {
        Self::erased(app, Box::new(request))
    }

    fn erased(app: App, request: Box<dyn Fn() -> Request + Send + Sync>) -> Self {
        let inquiry = Self {
            app,
            request: Memo::new(move |_| request()),
            retries: RwSignal::new(0),
            status: RwSignal::new(Status::Working),
            answer: RwSignal::new(Answer::default()),
            controls: RwSignal::new(Vec::new()),
        };
        Effect::new(move || {
            inquiry.retries.track();
            inquiry.send(&inquiry.request.read());
        });
        on_cleanup(browser::stop_asking);
        inquiry
    }

    pub fn is_current(self) -> bool {
        *self.status.read() == Status::Done
    }

    pub fn tap(self, tap: String) {
        self.send(&Request { tap: Some(tap), ..self.request.get_untracked() });
    }

    fn send(self, request: &Request) {
        self.status.set(Status::Working);
        let hear =
            Closure::<dyn Fn(String, String)>::new(move |kind: String, text: String| self.hear(&kind, &text));
        browser::ask(&write_json(request), request.review.is_some(), hear.into_js_value());
    }

    fn hear(self, kind: &str, text: &str) {
        // The screen may be gone.
        let Some(status) = self.status.try_get_untracked() else { return };
        let answer = || read_json::<Answer>(text, "answer", 20).unwrap_or_default();
        match kind {
            "slow" if status == Status::Working => self.status.set(Status::Slow(0)),
            "progress" => self.status.set(Status::Slow(text.parse().unwrap_or(0))),
            "failed" => self.status.set(Status::Stopped(format!("No answer: {text}."))),
            "draft" => self.show_controls(answer().controls),
            "answer" => match answer() {
                Answer { matchup: Some(tapped), .. } => {
                    *self.retries.write() += 1;
                    let moves_on = tapped.screen != self.app.matchup.read_untracked().screen;
                    self.app.replace(|matchup| *matchup = tapped);
                    if moves_on {
                        window().scroll_to_with_x_and_y(0.0, 0.0);
                    }
                }
                mut answer => {
                    self.show_controls(std::mem::take(&mut answer.controls));
                    if let Some(request) =
                        self.request.try_get_untracked().filter(|request| request.review.is_none())
                    {
                        self.app.figures.set(Some((request.matchup, answer.headline.clone())));
                    }
                    self.answer.set(answer);
                    self.status.set(Status::Done);
                }
            },
            _ => {}
        }
    }

    fn show_controls(self, controls: Vec<Control>) {
        if *self.controls.read_untracked() != controls {
            self.controls.set(controls);
        }
    }

    /// The figures that stay in view, with the progress of a long search.
    pub fn headline(self) -> AnyView {
        let figures = live(move || {
            let figures = self.answer.read().headline.clone().into_iter().map(|figure| {
                let class = figure.favours.map_or("figure", |who| who.pick("figure you", "figure they"));
                block(class, vec![paragraph("label", figure.label), paragraph("value", figure.value)])
            });
            block("headline", figures.collect())
        });
        let cancel = move || {
            browser::stop_asking();
            self.status.set(Status::Stopped("Cancelled.".into()));
        };
        let status = live(move || match self.status.get() {
            Status::Slow(done) => block(
                "waiting",
                vec![paragraph("", format!("Working: {done}%")), button("quiet", "Cancel", cancel)],
            ),
            Status::Stopped(why) => block(
                "waiting",
                vec![paragraph("", why), button("quiet", "Try again", move || *self.retries.write() += 1)],
            ),
            _ if self.app.bad_fields.get() > 0 => paragraph("stale-note", "Stale: a field needs fixing."),
            Status::Working | Status::Done => nothing(),
        });
        let class = move || match (self.is_current(), self.answer.read().headline.is_empty()) {
            (true, true) => "outcome empty",
            (true, false) if self.app.bad_fields.get() > 0 => "outcome stale",
            (true, false) => "outcome",
            (false, _) => "outcome outdated",
        };
        view! {
            <section class=class aria-label="Outcome" aria-busy=move || (!self.is_current()).to_string()>
                <div role="status">{figures}</div>
                {status}
            </section>
        }
        .into_any()
    }
}
