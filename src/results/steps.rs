//! How the averages come about: each roll needed, and the rules that set it.

use leptos::prelude::*;
use plaguetally_armies::duel::Strike;
use plaguetally_rules::{
    Stage, Step, StepKind,
    book::{self, Rule},
    spread::{Spread, decimal},
};

use crate::{
    state::App,
    widgets::{block, paragraph, table},
};

pub fn panel(app: App) -> AnyView {
    super::each_way(app, steps)
}

fn steps(strike: &Strike) -> AnyView {
    let steps = strike.report.explanation.iter().flat_map(|explanation| &explanation.steps);
    let mut parts: Vec<AnyView> =
        steps.map(|step| table(&step.name, &["Step", "Roll and rules", "Average"], rows(step))).collect();
    let lines = strike.scenario.defender.models.iter().zip(&strike.report.lines);
    for (model, losses) in
        lines.filter(|(model, _)| model.character && strike.scenario.defender.is_attached())
    {
        let dies = Spread::new(&losses.models_slain, None).at_least(1);
        parts.push(paragraph(
            "verdict",
            format!(
                "{} dies: {}",
                model.name.as_deref().unwrap_or("The leader"),
                strike.unless_possible(dies)
            ),
        ));
    }
    if strike.back() > 0.0 {
        let steps = || strike.report.explanation.iter().flat_map(|explanation| &explanation.steps);
        let took_part =
            |rule: &&Rule| steps().any(|step| step.rules_at(Stage::Aftermath).any(|name| name == rule.name));
        let reprisals = book::rules(strike.scenario.edition).filter(took_part);
        parts.extend(reprisals.map(|rule| paragraph("", format!("{}: {}", rule.name, rule.summary))));
        let back = decimal(strike.back(), 2);
        parts.push(paragraph("muted", format!("The attacker loses {back} wounds on average, to its own weapons and the target's reprisals and explosions.")));
    }
    block("steps", parts)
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
        StepKind::Attacks => {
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
