//! A matchup in words: one line for chat, and what is switched on.

use plaguetally_format::{Phase, Who, is_default};
use plaguetally_rulebook::{Stage, StepKind};

use plaguetally_units::makeup::Makeup;

use super::{Matchup, Outcome, Preview};
use crate::{Edit, Game, Recruit, Toggle};

impl Matchup<'_> {
    /// `more` is the answer of the section that is open, if one is.
    pub fn one_line(self, outcome: &Outcome, more: &str) -> String {
        let line =
            format!("{} ({}). {} {more}", self.game.title(), self.setting(outcome), outcome.in_words());
        // Names are the user's text, and may hold line breaks.
        line.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The edition, the attacks, and the rules that moved a number.
    pub fn setting(self, outcome: &Outcome) -> String {
        let mut rules: Vec<String> = Vec::new();
        for toggle in self
            .toggles_on()
            .iter()
            .filter(|toggle| !matches!(self.preview(toggle, outcome), Preview::Idle(_)))
        {
            let what_if = if self.objections(toggle).is_empty() { "" } else { " as a what-if" };
            rules.push(format!("{}{what_if}", self.full_name(toggle)));
        }
        let steps = Who::BOTH.into_iter().flat_map(|who| outcome.strike(who).report.steps());
        for step in steps.filter(|step| step.kind == StepKind::Attacks) {
            let free_form =
                step.rules.iter().any(|rule| rule.name.ends_with(" modifier")).then_some("other modifiers");
            for name in step.rules_at(Stage::Aftermath).chain(free_form) {
                rules.extend((!rules.iter().any(|known| known == name)).then(|| name.to_owned()));
            }
        }
        rules.extend(self.distance());
        let with = if rules.is_empty() { String::new() } else { format!("; {}", rules.join(", ")) };
        format!("{}, {}{with}", self.game.edition, self.game.attacks.name())
    }

    /// All that the player has set, since any of it can be inside a fold or on another tab.
    pub fn switched_on(self) -> Vec<String> {
        let toggles = self.toggles_on();
        let mut names: Vec<String> = toggles
            .iter()
            .filter(|toggle| self.is_felt(toggle))
            .map(|toggle| self.full_name(toggle))
            .collect();
        for who in Who::BOTH {
            let (state, whose) = (&self.game.chosen(who).state, who.whose());
            names.extend(
                (!state.attack.0.iter().all(is_default))
                    .then(|| format!("other modifiers to {whose} attacks")),
            );
            names.extend(
                (!state.defence.0.iter().all(is_default))
                    .then(|| format!("other modifiers to {whose} defence")),
            );
            names.extend(
                self.game
                    .army(who)
                    .second_choice
                    .iter()
                    .map(|id| format!("{whose} second choice, {}", self.book.name(id))),
            );
            names.extend(state.off.iter().map(|id| format!("{whose} unit without {}", self.book.name(id))));
        }
        names.extend(self.distance());
        names
    }

    /// What is set that every unit of a list would have, in the attacks that are being compared.
    pub fn army_wide(self) -> Vec<String> {
        let mut game = Game { attacks: self.game.settings.compare.attacks, ..self.game.clone() };
        Who::BOTH
            .into_iter()
            .for_each(|who| game.apply(self.book, Edit::Field(who, Recruit::new(Makeup::blank()))));
        Matchup { game: &game, ..self }.switched_on()
    }

    /// The distance, where it can change a number.
    pub fn distance(self) -> Option<String> {
        let inches = self.game.distance.filter(|_| self.game.attacks.include(Phase::Shooting));
        inches.map(|inches| format!("a distance of {inches}\""))
    }

    fn full_name(self, toggle: &Toggle) -> String {
        format!("{}{}", toggle.who.pick("", "their "), self.label(toggle).name)
    }
}
