//! "Roll it": one literal roll of the dice, in each direction.

use leptos::prelude::*;
use plaguetally_game::matchup::Strike;
use plaguetally_rulebook::{
    Stage,
    roll::{self, Die, Playthrough, Verdict},
};

use super::ways::EachWay;
use crate::{
    state::{GameState, Outcomes},
    widgets::{Button, Card, Note},
};

#[component]
pub fn Roller() -> impl IntoView {
    let (game, shown) = (expect_context::<GameState>(), expect_context::<Outcomes>().shown);
    // Dice belong to the outcome that they were rolled for.
    let rolled = RwSignal::new(None);
    let dice = move || {
        let (_, seed) = rolled.get().filter(|(outcome, _)| *outcome == *shown.read())?;
        let draw = move |strike: &Strike| {
            let seed: Result<u64, _> = Option::ok_or(
                seed,
                "This browser gave no random numbers, so the dice cannot be rolled.".to_owned(),
            );
            let roll = |seed: u64| {
                game.peek(|matchup| roll::once(matchup.book, &strike.scenario, strike.who.pick(seed, !seed)))
            };
            match seed.and_then(|seed| roll(seed).map_err(|problem| problem.message)) {
                Ok(rolled) => view! { <Rolled rolled /> }.into_any(),
                Err(text) => view! { <Note class="error" text /> }.into_any(),
            }
        };
        Some(view! { <EachWay draw /> })
    };
    view! {
        <Card title="Try your luck">
            <Button class="primary" text="Roll it" on_press=move || rolled.set(Some((shown.get_untracked(), getrandom::u64().ok()))) />
            {dice}
        </Card>
    }
}

#[component]
fn Rolled(rolled: Playthrough) -> impl IntoView {
    let back = if rolled.wounds_back > 0 {
        format!(" The attacker loses {}.", rolled.wounds_back)
    } else {
        String::new()
    };
    let sources = rolled.sources.into_iter().map(|(name, throws)| {
        view! {
            <Note class="source" text=name />
            {throws.into_iter().map(|(stage, dice)| view! { <Throw stage dice /> }).collect_view()}
        }
    });
    view! {
        <div class="rolled">
            {sources.collect_view()}
            <Note class="verdict" text=format!("{} slain, {} wounds lost.{back}", rolled.models_slain, rolled.wounds_lost) />
        </div>
    }
}

#[component]
fn Throw(stage: Stage, dice: Vec<Die>) -> impl IntoView {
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
        <Note text=summary />
        <ul class="dice">{faces.collect_view()}</ul>
    }
}
