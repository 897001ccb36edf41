//! Messages at the foot of the screen.

use std::{sync::Arc, time::Duration};

use leptos::prelude::*;

use super::Button;

type Act = Arc<dyn Fn() + Send + Sync>;

#[derive(Clone)]
struct Notice {
    text: String,
    action: Option<(&'static str, Act)>,
}

#[derive(Clone, Copy, Default)]
pub struct Notices(RwSignal<Vec<Notice>>);

impl Notices {
    /// Good news, which goes by itself.
    pub fn confirm(self, text: String) {
        self.warn(text.clone());
        set_timeout(move || self.dismiss(&text), Duration::from_secs(4));
    }

    /// Stays until it is dismissed.
    pub fn warn(self, text: String) {
        self.show(Notice { text, action: None });
    }

    pub fn offer(self, text: String, label: &'static str, act: impl Fn() + Send + Sync + 'static) {
        self.show(Notice { text, action: Some((label, Arc::new(act))) });
    }

    fn show(self, notice: Notice) {
        self.dismiss(&notice.text);
        self.0.write().push(notice);
    }

    fn dismiss(self, text: &str) {
        self.0.write().retain(|notice| notice.text != text);
    }
}

/// Older notices come back into view as the newest are dismissed.
#[component]
pub fn NoticeBoard() -> impl IntoView {
    let notices = expect_context::<Notices>();
    let draw = move |Notice { text, action }: Notice| {
        let own = StoredValue::new(text.clone());
        let dismiss = move || notices.dismiss(&own.get_value());
        let button = action.map(|(text, act)| {
            let on_press = move || {
                dismiss();
                act();
            };
            view! { <Button class="primary" text on_press /> }
        });
        view! {
            <div class="notice">
                <p>{text}</p>
                {button}
                <button type="button" class="bare" aria-label="Dismiss" on:click=move |_| dismiss()>"×"</button>
            </div>
        }
    };
    view! { <div class="notices stack" role="status">{move || notices.0.get().into_iter().rev().take(2).map(draw).collect_view()}</div> }
}
