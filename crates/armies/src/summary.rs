//! A matchup and its outcome as one line, for chat.

use plaguetally_rules::{Phase, Stage, StepKind};

use crate::{
    duel::Duel,
    matchup::{Matchup, Who},
    preview::{Preview, Previews},
    toggle::Toggle,
};

pub fn one_line(matchup: &Matchup, duel: &Duel) -> String {
    let strikes =
        Who::BOTH.map(|who| format!("{}: {}.", duel.strike(who).title(), duel.strike(who).sentence()));
    let line = format!("{} ({}). {}", matchup.title(), setting(matchup, duel), strikes.join(" "));
    // Names are the user's text, and may hold line breaks.
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The edition, the phase, and the rules that moved a number.
pub fn setting(matchup: &Matchup, duel: &Duel) -> String {
    let mut rules: Vec<String> = Vec::new();
    let previews = Previews::new(matchup.clone(), duel.clone());
    for toggle in Toggle::all_on(matchup) {
        if !matches!(previews.of(toggle), Preview::Idle(_)) {
            let what_if = if toggle.objections(matchup).is_empty() { "" } else { " as a what-if" };
            rules.push(format!("{}{what_if}", toggle.full_name()));
        }
    }
    let steps = Who::BOTH
        .into_iter()
        .flat_map(|who| &duel.strike(who).report.explanation)
        .flat_map(|explanation| &explanation.steps);
    for step in steps.filter(|step| step.kind == StepKind::Attacks) {
        let free_form =
            step.rules.iter().any(|rule| rule.name.ends_with(" modifier")).then_some("other modifiers");
        for name in step.rules_at(Stage::Aftermath).chain(free_form) {
            rules.extend((!rules.iter().any(|known| known == name)).then(|| name.to_owned()));
        }
    }
    let phase = if matchup.phase == Phase::Fight { "fight" } else { "shooting" };
    let with = if rules.is_empty() { String::new() } else { format!("; {}", rules.join(", ")) };
    format!("{}, {phase}{with}", matchup.edition)
}
