//! How the averages come about: each roll needed, and the rules that set it.

use leptos::prelude::*;
use plaguetally_game::matchup::{Matchup, Strike};
use plaguetally_rulebook::{
    Stage, Step, StepKind,
    spread::{Spread, decimal},
};

use super::ways::EachWay;
use crate::{
    state::GameState,
    widgets::{Lines, Table},
};

#[component]
pub fn Steps() -> impl IntoView {
    let game = expect_context::<GameState>();
    let draw = move |strike: &Strike| {
        let table = |step: &Step| view! { <Table caption=step.name.clone() columns=&["Step", "Roll and rules", "Average"] rows=rows(step) /> };
        let lines = game.peek(|matchup| aftermath(matchup, strike));
        view! { <div class="steps">{strike.report.steps().map(table).collect_view()} <Lines lines /></div> }
            .into_any()
    };
    view! { <EachWay draw /> }
}

fn aftermath(matchup: Matchup<'_>, strike: &Strike) -> Vec<String> {
    let (book, defender) = (matchup.book, &strike.scenario.defender);
    let leaders = defender
        .models
        .iter()
        .zip(&strike.report.lines)
        .filter(|(model, _)| model.character && defender.is_attached());
    let deaths = leaders.map(|(model, losses)| {
        let dies = strike.unless_possible(Spread::new(&losses.models_slain, None).at_least(1));
        format!("{} dies: {dies}", model.name.as_deref().unwrap_or("The leader"))
    });
    let mut lines: Vec<String> = deaths.collect();
    if strike.back() > 0.0 {
        let took_part = |name: &str| {
            strike.report.steps().any(|step| step.rules_at(Stage::Aftermath).any(|own| own == name))
        };
        let reprisals =
            book.in_force(strike.scenario.edition, defender).into_iter().filter(|rule| took_part(&rule.name));
        lines.extend(reprisals.map(|rule| format!("{}: {}", rule.name, book.summary(rule))));
        let back = decimal(strike.back(), 2);
        lines.push(format!("The attacker loses {back} wounds on average, to its own weapons and the target's reprisals and explosions."));
    }
    lines
}

fn rows(step: &Step) -> Vec<Vec<String>> {
    let averages = step.averages;
    let row = |name: &str, roll: String, stage: Option<Stage>, average: f64| {
        let rules = stage.into_iter().flat_map(|stage| step.rules_at(stage));
        let parts: Vec<&str> =
            Some(&*roll).filter(|roll| !roll.is_empty()).into_iter().chain(rules).collect();
        vec![name.to_owned(), parts.join(" · "), decimal(average, 2)]
    };
    let bare = |name: &str, average: f64| row(name, String::new(), None, average);
    let mut rows = match step.kind {
        StepKind::Hazardous => return vec![bare("Tests", averages.attacks)],
        StepKind::MortalWounds => vec![bare("Mortal wounds", averages.damage)],
        StepKind::HeldBack => vec![bare("Held back", averages.unsaved), bare("Damage", averages.damage)],
        _ => {
            let toughness: Vec<String> =
                step.toughness.iter().map(|toughness| format!("T{toughness}")).collect();
            let wound = format!(
                "{} (S{} against {})",
                rolls(&step.wound_on, ""),
                step.strength,
                toughness.join(" or ")
            );
            let [least, most] = step.damage_range;
            let damage =
                if least == most { format!("{most} each") } else { format!("{least} to {most} each") };
            vec![
                row("Attacks", String::new(), Some(Stage::Attacks), averages.attacks),
                row("Hits", rolls(&step.hit_on, "automatic"), Some(Stage::Hit), averages.hits),
                row("Wounds", wound, Some(Stage::Wound), averages.wounds),
                row(
                    "Failed saves",
                    format!("{} (AP {})", rolls(&step.save_on, ""), step.ap),
                    Some(Stage::Save),
                    averages.unsaved,
                ),
                row("Damage", damage, Some(Stage::Damage), averages.damage),
            ]
        }
    };
    if averages.shrugged > 1e-9 {
        rows.push(row(
            "Shrugged",
            rolls(&step.feel_no_pain_on, ""),
            Some(Stage::FeelNoPain),
            averages.shrugged,
        ));
    }
    rows.push(row("Wasted", "overkill".into(), None, averages.wasted));
    rows.push(bare("Wounds lost", averages.wounds_lost));
    rows
}

fn rolls(needs: &[u8], otherwise: &str) -> String {
    let needs: Vec<String> =
        needs.iter().map(|&need| if need > 6 { "no save".to_owned() } else { format!("{need}+") }).collect();
    if needs.is_empty() { otherwise.to_owned() } else { needs.join(" or ") }
}
