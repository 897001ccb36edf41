//! A distribution as bars, and as the table behind them.

use leptos::prelude::*;
use plaguetally_armies::duel::Strike;
use plaguetally_rules::spread::{Chance, Spread};

use crate::widgets::table;

pub struct Chart {
    /// What is counted, such as "Models slain".
    pub noun: String,
    spread: Spread,
    at_least: bool,
    /// One for each count from 0.
    pub bars: Vec<Bar>,
}

#[derive(Clone, Copy)]
pub struct Bar {
    pub chance: Chance,
    pub likely: bool,
}

/// The plot's edges, in tenths of a unit of the view box so that coordinates stay whole numbers.
const LEFT: usize = 360;
const RIGHT: usize = 3160;
const TOP: usize = 160;
const BOTTOM: usize = 1300;

impl Chart {
    pub fn of(strike: &Strike, by_wounds: bool, at_least: bool) -> Self {
        if by_wounds || strike.models() == 1 {
            Self::new("Wounds lost", &strike.wounds, strike.target_wounds(), at_least)
        } else {
            Self::new("Models slain", &strike.slain, strike.models(), at_least)
        }
    }

    /// `limit` is the most that could be counted. A long tail of invisible bars is left off.
    pub fn new(noun: &str, spread: &Spread, limit: usize, at_least: bool) -> Self {
        let visible = (0..=limit).rfind(|&count| spread.at_least(count).value() > 0.0005).unwrap_or(0);
        let (least, most) = spread.likely();
        let bars = (0..=visible.max(limit.min(10))).map(|count| Bar {
            chance: if at_least { spread.at_least(count) } else { spread.exactly(count) },
            likely: (least..=most).contains(&count),
        });
        Self { noun: noun.into(), spread: spread.clone(), at_least, bars: bars.collect() }
    }

    /// The top of the vertical axis, in percent: an even number, so that its middle is whole too.
    pub fn ceiling(&self) -> usize {
        let highest = self.bars.iter().map(|bar| bar.chance.value()).fold(0.0, f64::max) * 100.0;
        [10, 20, 30, 40, 60, 80].into_iter().find(|&ceiling| highest <= ceiling as f64).unwrap_or(100)
    }

    /// Every how many bars the horizontal axis has a label.
    pub fn label_step(&self) -> usize {
        [1, 2, 5, 10, 20, 50]
            .into_iter()
            .find(|step| self.bars.len() <= 13 * step)
            .unwrap_or(self.bars.len() / 5)
    }

    pub fn view(&self) -> AnyView {
        let (ceiling, count) = (self.ceiling(), self.bars.len());
        let x = |halves: usize| LEFT + (RIGHT - LEFT) * halves / (2 * count);
        let y = |percent: f64| BOTTOM - ((BOTTOM - TOP) as f64 * percent / ceiling as f64).round() as usize;
        let (mut grid, mut labels) = (String::new(), Vec::new());
        for percent in [0, ceiling / 2, ceiling] {
            grid += &format!("M{LEFT} {}H{RIGHT}", y(percent as f64));
            labels.push(label("axis end", LEFT - 40, y(percent as f64) + 35, format!("{percent}%")));
        }
        for (index, bar) in self.bars.iter().enumerate() {
            if index % self.label_step() == 0 {
                let plus = if self.at_least && count <= 13 { "+" } else { "" };
                labels.push(label("axis", x(2 * index + 1), BOTTOM + 140, format!("{index}{plus}")));
            }
            if count <= 11 && bar.chance.value() >= if count <= 8 { f64::MIN_POSITIVE } else { 0.01 } {
                labels.push(label(
                    "value",
                    x(2 * index + 1),
                    y(100.0 * bar.chance.value()) - 35,
                    bar.chance.to_string(),
                ));
            }
        }
        let title = format!("{}{}", self.noun, if self.at_least { ", at least" } else { "" });
        labels.push(label("axis", (LEFT + RIGHT) / 2, BOTTOM + 290, title.clone()));
        let (least, most) = self.spread.likely();
        view! {
            <svg class="chart" viewBox="0 0 3200 1630" role="img" aria-label=format!("{title}: likely {least} to {most}")>
                <path class="grid" d=grid />
                {self.columns(LEFT, RIGHT, BOTTOM, (BOTTOM - TOP) as f64 * 100.0 / ceiling as f64)}
                {labels}
            </svg>
        }
        .into_any()
    }

    /// Bars alone, for the outcome.
    pub fn spark(&self) -> AnyView {
        let highest = self.bars.iter().map(|bar| bar.chance.value()).fold(0.01, f64::max);
        view! {
            <svg class="spark" viewBox="0 0 2000 200" preserveAspectRatio="none" aria-hidden="true">
                {self.columns(0, 2000, 200, 200.0 / highest)}
            </svg>
        }
        .into_any()
    }

    /// `scale` is the height of a certainty.
    fn columns(&self, left: usize, right: usize, bottom: usize, scale: f64) -> AnyView {
        let x = |tenths: usize| left + (right - left) * tenths / (10 * self.bars.len());
        let mut paths = [String::new(), String::new()];
        for (index, bar) in self.bars.iter().enumerate().filter(|(_, bar)| bar.chance != Chance::Impossible) {
            let height = ((bar.chance.value() * scale).round() as usize).max(8);
            paths[usize::from(bar.likely)] +=
                &format!("M{} {bottom}v-{height}H{}V{bottom}z", x(10 * index + 1), x(10 * index + 9));
        }
        let [unlikely, likely] = paths;
        view! {
            <path class="bars unlikely" d=unlikely />
            <path class="bars" d=likely />
        }
        .into_any()
    }

    pub fn table(&self) -> AnyView {
        let spread = &self.spread;
        let rows = (0..=spread.most()).map(|count| {
            vec![count.to_string(), spread.exactly(count).to_string(), spread.at_least(count).to_string()]
        });
        table(&self.noun, &["Count", "Exactly", "At least"], rows.collect())
    }
}

fn label(class: &'static str, x: usize, y: usize, text: String) -> AnyView {
    view! { <text class=class x=x y=y>{text}</text> }.into_any()
}
