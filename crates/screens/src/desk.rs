//! A screen as it is put together. Asking for a value also puts its control on the screen.

use std::ops::RangeInclusive;

use plaguetally_armies::{
    answer::{Answer, Bars, Block, Card, Control, Figure, Input, Offer, Request, Tone},
    matchup::{Matchup, Who},
    settings::toggle_key,
    summary,
    toggle::{Switch, Toggle},
};
use plaguetally_rules::{
    Problem,
    book::Rule,
    letters::sentence,
    spread::{Chance, decimal},
};

use crate::{Host, tap::Tap};

pub struct Desk<'d> {
    pub request: &'d Request,
    pub matchup: &'d Matchup,
    pub host: &'d dyn Host,
    pub answer: Answer,
    group: String,
}

impl<'d> Desk<'d> {
    pub fn new(request: &'d Request, host: &'d dyn Host) -> Self {
        Self { request, matchup: &request.matchup, host, answer: Answer::default(), group: String::new() }
    }

    pub fn group(&mut self, title: impl Into<String>) {
        self.group = title.into();
    }

    pub fn check(&mut self, key: &str, label: impl Into<String>, usual: bool) -> bool {
        self.control(key, label.into(), Input::Check, usual.into()) != 0
    }

    pub fn number(&mut self, key: &str, label: &str, bounds: RangeInclusive<i32>, usual: i32) -> i32 {
        let (least, most) = bounds.into_inner();
        self.control(key, label.into(), Input::Number(least, most), usual.clamp(least, most))
            .clamp(least, most)
    }

    pub fn index(&mut self, key: &str, label: &str, names: Vec<String>, usual: usize) -> usize {
        let count = names.len();
        let chosen = self.control(key, label.into(), Input::Options(names), usual as i32);
        usize::try_from(chosen).ok().filter(|&chosen| chosen < count).unwrap_or(usual)
    }

    /// There must be at least one option. The first is the usual one.
    pub fn pick<T: Copy>(&mut self, key: &str, label: &str, options: &[(&str, T)]) -> T {
        options[self.index(key, label, options.iter().map(|&(name, _)| name.into()).collect(), 0)].1
    }

    pub fn side(&mut self, key: &str, label: &str, usual: Who) -> Who {
        let names = Who::BOTH
            .map(|who| format!("{}: {}", who.pick("Yours", "Theirs"), self.matchup.side(who).name()));
        Who::BOTH[self.index(key, label, names.into(), usual.index())]
    }

    /// One of the main screen's toggles.
    pub fn toggle(&mut self, who: Who, rule: &'static Rule) {
        let cost = Toggle { who, switch: Switch::of(rule) }
            .cost()
            .map(|cost| format!(" ({cost})"))
            .unwrap_or_default();
        self.check(&toggle_key(who, &rule.id()), format!("{}{cost}", rule.name), false);
    }

    /// A line under the last control.
    pub fn hint(&mut self, text: &str) {
        self.answer.controls.last_mut().into_iter().for_each(|control| control.hint = text.into());
    }

    fn control(&mut self, key: &str, label: String, input: Input, usual: i32) -> i32 {
        self.answer.controls.push(Control {
            group: self.group.clone(),
            key: key.into(),
            label,
            hint: String::new(),
            input,
            usual,
        });
        let set = self
            .request
            .review
            .as_ref()
            .map_or_else(|| self.matchup.setting(key), |settings| settings.get(key));
        set.unwrap_or(usual)
    }

    /// Shows the controls so far. Returns the way to report progress.
    pub fn begin(&self) -> impl FnMut(f64) + use<'d> {
        let host = self.host;
        host.draft(&self.answer);
        move |done| host.progress(done)
    }

    pub fn figure(&mut self, label: impl Into<String>, value: impl ToString, favours: Option<Who>) {
        self.answer.headline.push(Figure { label: label.into(), value: value.to_string(), favours });
    }

    pub fn card(&mut self, title: impl Into<String>) {
        self.answer.cards.push(Card { title: title.into(), folded: false, blocks: Vec::new() });
    }

    pub fn fold(&mut self, title: impl Into<String>) {
        self.answer.cards.push(Card { title: title.into(), folded: true, blocks: Vec::new() });
    }

    pub fn add(&mut self, block: Block) {
        self.answer
            .cards
            .last_mut()
            .into_iter()
            .zip([block])
            .for_each(|(card, block)| card.blocks.push(block));
    }

    pub fn text(&mut self, tone: Tone, text: impl Into<String>) {
        self.add(Block::Text(tone, text.into()));
    }

    pub fn table(&mut self, caption: &str, head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) {
        let head = head.iter().map(|&name| name.to_owned()).collect();
        self.add(Block::Table(caption.into(), [head].into_iter().chain(rows).collect()));
    }

    pub fn chart(&mut self, noun: &str, who: Who, chances: &[f64], range: [usize; 2]) {
        self.add(Block::Chart(Bars { noun: noun.into(), who, chances: chances.to_vec(), range }));
    }

    pub fn offer(&mut self, title: String, figure: String, detail: String, buttons: &[(&str, Tap)]) {
        let buttons = buttons.iter().map(|(label, tap)| ((*label).to_owned(), tap.write())).collect();
        self.add(Block::Offer(Offer { title, figure, detail, buttons }));
    }

    pub fn switched_on(&mut self, matchup: &Matchup) {
        summary::switched_on(matchup).into_iter().for_each(|text| self.text(Tone::Muted, text));
    }

    /// What a player should know about the numbers.
    pub fn notes(&mut self, warnings: &[Problem]) {
        self.card("Notes");
        self.switched_on(self.matchup);
        let warnings = warnings.iter().filter(|warning| {
            warning.code != "no-attacks" && (warning.code != "no-effect" || warning.path.ends_with("rules"))
        });
        let mut notes: Vec<String> = Vec::new();
        for note in warnings.map(|warning| sentence(&warning.message)).chain(self.matchup.data_notes()) {
            notes.extend((!notes.contains(&note)).then_some(note));
        }
        notes.into_iter().for_each(|note| self.text(Tone::Caution, note));
    }
}

/// A calculated chance. Its tail may have been dropped, so it never prints as 0% or 100%.
pub fn likelihood(chance: f64) -> String {
    Chance::Some(chance).to_string()
}

/// A counted chance, in which 0 and 1 are exact.
pub fn counted(chance: f64) -> String {
    Chance::counted(chance).to_string()
}

pub fn average(chances: &[f64]) -> String {
    decimal(plaguetally_rules::spread::mean(chances), 1)
}
