//! "Roll it": one literal roll of the dice, in each direction.

use leptos::prelude::*;
use plaguetally_armies::duel::Strike;
use plaguetally_rules::{
    Stage,
    roll::{self, Die, Verdict},
};

use super::each_way;
use crate::{
    later::{Part, later},
    state::App,
    widgets::{block, button, card, live, nothing, paragraph},
};

pub fn roller(app: App) -> AnyView {
    // Dice belong to the matchup that they were rolled for.
    let rolled = RwSignal::new(None);
    let roll = move || rolled.set(Some((app.matchup.get_untracked(), getrandom::u64().ok())));
    let seed = Memo::new(move |_| {
        rolled.read().as_ref().filter(|(matchup, _)| *matchup == *app.matchup.read()).map(|&(_, seed)| seed)
    });
    let dice = live(move || match seed.get() {
        None => nothing(),
        Some(None) => {
            paragraph("error", "This browser gave no random numbers, so the dice cannot be rolled.")
        }
        Some(Some(seed)) => later(app, Part::Dice(seed)),
    });
    card("Try your luck", vec![button("primary", "Roll it", roll), dice])
}

pub fn rolled(app: App, seed: u64) -> AnyView {
    each_way(app, move |strike| playthrough(strike, strike.who.pick(seed, !seed)))
}

fn playthrough(strike: &Strike, seed: u64) -> AnyView {
    let rolled = match roll::once(&strike.scenario, seed) {
        Ok(rolled) => rolled,
        Err(problem) => return paragraph("error", problem.message),
    };
    let mut parts = Vec::new();
    for (name, throws) in rolled.sources {
        parts.push(paragraph("source", name));
        parts.extend(throws.into_iter().map(|(stage, dice)| throw(stage, &dice)));
    }
    let back = if rolled.wounds_back > 0 {
        format!(" The attacker loses {}.", rolled.wounds_back)
    } else {
        String::new()
    };
    parts.push(paragraph(
        "verdict",
        format!("{} slain, {} wounds lost.{back}", rolled.models_slain, rolled.wounds_lost),
    ));
    block("rolled", parts)
}

fn throw(stage: Stage, dice: &[Die]) -> AnyView {
    let passed = dice.iter().filter(|die| die.verdict != Verdict::Fail).count();
    let total: usize = dice.iter().map(|die| die.value).sum();
    let mut needs: Vec<String> = dice
        .iter()
        .filter(|die| (2..=6).contains(&die.need))
        .map(|die| format!(" on {}+", die.need))
        .collect();
    needs.dedup();
    let on = if needs.len() == 1 { needs.concat() } else { String::new() };
    let summary = match stage {
        Stage::Attacks => format!("Attacks: {total}"),
        Stage::Hit => format!("Hits{on}: {passed}"),
        Stage::Wound => format!("Wounds{on}: {passed}"),
        Stage::Save => format!("Saves{on}: {} failed", dice.len() - passed),
        Stage::Damage => format!("Damage: {total}"),
        Stage::FeelNoPain => format!("Feel No Pain{on}: {passed} shrugged"),
        Stage::Aftermath => format!("Rolls{on}: {passed} of {}", dice.len()),
    };
    let faces = dice.iter().map(|die| {
        let class = match die.verdict {
            Verdict::Fail => "die fail",
            Verdict::Critical => "die critical",
            Verdict::Amount => "die amount",
            Verdict::Pass | Verdict::Automatic => "die",
        };
        let face = if die.verdict == Verdict::Automatic { "+".to_owned() } else { die.value.to_string() };
        view! { <li class=class>{die.rerolled_from.map(|first| view! { <s>{first}</s> })} {face}</li> }
    });
    view! {
        <p class="muted">{summary}</p>
        <ul class="dice">{faces.collect::<Vec<_>>()}</ul>
    }
    .into_any()
}
