//! The headline numbers in both directions. They stay in view.

use leptos::prelude::*;
use plaguetally_armies::{duel::Strike, matchup::Who};
use plaguetally_rules::spread::{decimal, mean};

use super::chart::Chart;
use crate::{
    state::App,
    widgets::{block, live, nothing},
};

pub fn outcome(app: App) -> AnyView {
    let staleness = Memo::new(move |_| app.staleness());
    let spoken = Memo::new(move |_| match (&*staleness.read(), &*app.shown.read()) {
        (None, Some(duel)) => Who::BOTH
            .map(|who| duel.strike(who))
            .map(|strike| format!("{}: {}.", strike.title(), strike.sentence()))
            .join(" "),
        _ => String::new(),
    });
    let strikes = live(move || match &*app.shown.read() {
        Some(duel) => block("strikes", Who::BOTH.map(|who| strike(duel.strike(who))).into()),
        None => nothing(),
    });
    view! {
        <section class="outcome" class:stale=move || staleness.read().is_some() aria-label="Outcome">
            {strikes}
            <p class="stale-note">{move || staleness.get().map(|why| format!("Stale: {why}."))}</p>
            <p class="unseen" role="status">{spoken}</p>
        </section>
    }
    .into_any()
}

fn strike(strike: &Strike) -> AnyView {
    let (spread, noun) = strike.headline();
    let (least, most) = spread.likely();
    let likely = if least == most { least.to_string() } else { format!("{least}–{most}") };
    let mut facts = format!("likely {likely}");
    if strike.models() > 1 {
        facts += &format!(" · {} wounds", decimal(strike.wounds.mean(), 1));
    }
    view! {
        <div class=strike.who.pick("strike you", "strike they")>
            <h2>{strike.title()}</h2>
            <p class="figures">
                <span><b>{decimal(spread.mean(), 1)}</b> " " {noun}</span>
                " "
                <span>"wipe " <b>{strike.wipe().to_string()}</b></span>
            </p>
            {Chart::of(strike, false, false).spark()}
            <p class="facts">{strike.why_silent().unwrap_or(facts)}</p>
            <p class="facts">{backlash(strike)}</p>
        </div>
    }
    .into_any()
}

/// What the attacker suffers, named when it has one cause.
fn backlash(strike: &Strike) -> String {
    if let Some(lost) = &strike.report.screen_lost {
        return format!("{} Poxwalkers die instead", decimal(mean(lost), 1));
    }
    if strike.back() == 0.0 {
        return String::new();
    }
    let steps = strike.report.explanation.iter().flat_map(|explanation| &explanation.steps);
    let mut causes: Vec<&str> =
        steps.flat_map(|step| step.rules_at(plaguetally_rules::Stage::Aftermath)).collect();
    causes.dedup();
    let explodes = strike.scenario.defender.models.iter().any(|model| model.deadly_demise.is_some());
    let cause = match (&causes[..], explodes) {
        ([], true) => "Deadly Demise",
        ([cause], false) => cause,
        ([], false) => "Recoil",
        ([cause, ..], _) => &format!("{cause} etc."),
    };
    format!("{cause} {} back", if strike.back() < 0.05 { "<0.1".into() } else { decimal(strike.back(), 1) })
}
