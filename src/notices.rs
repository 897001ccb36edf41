//! Messages at the foot of the screen.

use std::{sync::Arc, time::Duration};

use leptos::prelude::*;
use plaguetally_armies::matchup::Matchup;

use crate::widgets::{Act, block, button, labelled_button, live, paragraph};

#[derive(Clone)]
struct Notice {
    text: String,
    action: Option<(&'static str, Act)>,
    /// Set on an Undo.
    stands: Option<Stands>,
}

/// Whether an Undo would still undo only what it names.
type Stands = Arc<dyn Fn(&Matchup) -> bool + Send + Sync>;

#[derive(Clone, Copy)]
pub struct Notices(RwSignal<Vec<Notice>>);

impl Notices {
    pub fn new() -> Self {
        Self(RwSignal::new(Vec::new()))
    }

    /// Good news, which goes by itself.
    pub fn confirm(self, text: String) {
        self.warn(text.clone());
        set_timeout(move || self.dismiss(&text), Duration::from_secs(4));
    }

    /// Stays until it is dismissed.
    pub fn warn(self, text: String) {
        self.show(Notice { text, action: None, stands: None });
    }

    pub fn offer(self, text: String, label: &'static str, act: impl Fn() + Send + Sync + 'static) {
        self.show(Notice { text, action: Some((label, Arc::new(act))), stands: None });
    }

    /// It takes the place of any earlier one, and goes by itself.
    pub fn offer_undo(self, text: &'static str, stands: Stands, undo: Act) {
        self.0.write().retain(|notice| notice.stands.is_none());
        self.show(Notice { text: text.into(), action: Some(("Undo", undo)), stands: Some(stands.clone()) });
        let is_other =
            move |notice: &Notice| notice.stands.as_ref().is_none_or(|own| !Arc::ptr_eq(own, &stands));
        set_timeout(move || self.0.write().retain(&is_other), Duration::from_secs(20));
    }

    pub fn withdraw_undo(self, matchup: &Matchup) {
        let stays = |notice: &Notice| notice.stands.as_ref().is_none_or(|stands| stands(matchup));
        if !self.0.read_untracked().iter().all(stays) {
            self.0.write().retain(stays);
        }
    }

    fn show(self, notice: Notice) {
        self.dismiss(&notice.text);
        self.0.write().push(notice);
    }

    fn dismiss(self, text: &str) {
        self.0.write().retain(|notice| notice.text != text);
    }

    pub fn view(self) -> AnyView {
        let draw = move |Notice { text, action, .. }: Notice| {
            let mut parts = vec![paragraph("", text.clone())];
            let dismiss: Act = Arc::new(move || self.dismiss(&text));
            if let Some((label, act)) = action {
                let dismiss = dismiss.clone();
                parts.push(button("primary", label, move || {
                    dismiss();
                    act();
                }));
            }
            parts.push(labelled_button("bare", "×".into(), Some("Dismiss".into()), dismiss));
            block("notice", parts)
        };
        // Older ones come back into view as the newest are dismissed.
        let notices =
            live(move || block("stack", self.0.get().into_iter().rev().take(2).map(draw).collect()));
        view! { <div class="notices" role="status">{notices}</div> }.into_any()
    }
}
