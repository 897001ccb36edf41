//! A matchup in words: one line for chat, and what is switched on.

use plaguetally_rules::{Phase, Stage, StepKind, is_default, spread::decimal};

use crate::{
    answer::Figure,
    duel::Duel,
    matchup::{Matchup, Who},
    preview::Preview,
    toggle::{Switch, Toggle},
};

/// `figures` are those of another screen than the main one; without any, the result is the main screen's.
pub fn one_line(matchup: &Matchup, duel: &Duel, figures: &[Figure]) -> String {
    let result = if figures.is_empty() {
        Who::BOTH
            .map(|who| format!("{}: {}.", duel.strike(who).title(), duel.strike(who).sentence()))
            .join(" ")
    } else {
        let figures: Vec<String> =
            figures.iter().map(|figure| format!("{}: {}.", figure.label, figure.value)).collect();
        format!("{} tab. {}", matchup.screen.name(), figures.join(" "))
    };
    let line = format!("{} ({}). {result}", matchup.title(), setting(matchup, duel));
    // Names are the user's text, and may hold line breaks.
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The edition, the phase, and the rules that moved a number.
pub fn setting(matchup: &Matchup, duel: &Duel) -> String {
    let mut rules: Vec<String> = Vec::new();
    for toggle in Toggle::all_on(matchup) {
        if !matches!(toggle.preview(matchup, duel), Preview::Idle(_)) {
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

/// All that the player has set, since any of it can be inside a fold or on another screen.
pub fn switched_on(matchup: &Matchup) -> Option<String> {
    let is_felt =
        |toggle: &Toggle| !matches!(toggle.switch, Switch::Plague(_)) || matchup.side(toggle.who).afflicts;
    let mut names: Vec<String> =
        Toggle::all_on(matchup).into_iter().filter(is_felt).map(Toggle::full_name).collect();
    names.extend(modified(matchup).into_iter().map(|what| format!("other modifiers to {what}")));
    let distance = matchup.distance.filter(|_| matchup.phase == Phase::Shooting);
    names.extend(distance.map(|inches| format!("a distance of {}\"", decimal(inches, 1))));
    (!names.is_empty()).then(|| format!("Switched on: {}.", names.join(", ")))
}

/// What has free-form changes, such as "your attacks".
pub fn modified(matchup: &Matchup) -> Vec<String> {
    let mut names = Vec::new();
    for who in Who::BOTH {
        let unit = &matchup.side(who).unit;
        names.extend((!unit.attack.0.iter().all(is_default)).then(|| format!("{} attacks", who.whose())));
        names.extend((!unit.defence.0.iter().all(is_default)).then(|| format!("{} defence", who.whose())));
    }
    names
}
