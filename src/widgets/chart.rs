//! A distribution as bars, and as the table behind them.

use leptos::prelude::*;
use plaguetally_rulebook::spread::{Chance, Spread};

use super::Table;

#[derive(Clone)]
pub struct Bars {
    /// What is counted, such as "Models slain".
    pub noun: String,
    spread: Spread,
    at_least: bool,
    /// For each count from 0: its chance, and whether it is in the likely range.
    pub each: Vec<(Chance, bool)>,
}

/// The plot's edges, in tenths of a unit of the view box so that coordinates stay whole numbers.
const LEFT: usize = 360;
const RIGHT: usize = 3160;
const TOP: usize = 160;
const BOTTOM: usize = 1300;

impl Bars {
    /// `limit` is the most that could be counted. A long tail of invisible bars is left off.
    pub fn new(noun: &str, spread: &Spread, limit: usize, at_least: bool) -> Self {
        let visible = (0..=limit).rfind(|&count| spread.at_least(count).value() > 0.0005).unwrap_or(0);
        let (least, most) = spread.likely();
        let bar = |count| {
            (
                if at_least { spread.at_least(count) } else { spread.exactly(count) },
                (least..=most).contains(&count),
            )
        };
        Self {
            noun: noun.into(),
            spread: spread.clone(),
            at_least,
            each: (0..=visible.max(limit.min(10))).map(bar).collect(),
        }
    }

    fn highest(&self) -> f64 {
        self.each.iter().map(|(chance, _)| chance.value()).fold(0.01, f64::max)
    }

    /// The top of the vertical axis, in percent: an even number, so that its middle is whole too.
    pub fn ceiling(&self) -> usize {
        [10, 20, 30, 40, 60, 80]
            .into_iter()
            .find(|&ceiling| 100.0 * self.highest() <= ceiling as f64)
            .unwrap_or(100)
    }

    /// Every how many bars the horizontal axis has a label.
    pub fn label_step(&self) -> usize {
        [1, 2, 5, 10, 20, 50]
            .into_iter()
            .find(|step| self.each.len() <= 13 * step)
            .unwrap_or(self.each.len() / 5)
    }

    /// The outlines of the unlikely bars, and of the likely. `scale` is the height of a certainty.
    fn paths(&self, left: usize, right: usize, bottom: usize, scale: f64) -> [String; 2] {
        let x = |tenths: usize| left + (right - left) * tenths / (10 * self.each.len());
        let mut paths = [String::new(), String::new()];
        for (index, &(chance, is_likely)) in
            self.each.iter().enumerate().filter(|(_, bar)| bar.0 != Chance::Impossible)
        {
            let height = ((chance.value() * scale).round() as usize).max(8);
            paths[usize::from(is_likely)] +=
                &format!("M{} {bottom}v-{height}H{}V{bottom}z", x(10 * index + 1), x(10 * index + 9));
        }
        paths
    }
}

#[component]
pub fn BarChart(bars: Bars) -> impl IntoView {
    let (ceiling, count) = (bars.ceiling(), bars.each.len());
    let x = |halves: usize| LEFT + (RIGHT - LEFT) * halves / (2 * count);
    let y = |percent: f64| BOTTOM - ((BOTTOM - TOP) as f64 * percent / ceiling as f64).round() as usize;
    let label = |class: &'static str, x: usize, y: usize, text: String| view! { <text class=class x=x y=y>{text}</text> };
    let (mut grid, mut labels) = (String::new(), Vec::new());
    for percent in [0, ceiling / 2, ceiling] {
        grid += &format!("M{LEFT} {}H{RIGHT}", y(percent as f64));
        labels.push(label("axis end", LEFT - 40, y(percent as f64) + 35, format!("{percent}%")));
    }
    for (index, (chance, _)) in bars.each.iter().enumerate() {
        if index % bars.label_step() == 0 {
            let plus = if bars.at_least && count <= 13 { "+" } else { "" };
            labels.push(label("axis", x(2 * index + 1), BOTTOM + 140, format!("{index}{plus}")));
        }
        if count <= 11 && chance.value() >= if count <= 8 { f64::MIN_POSITIVE } else { 0.01 } {
            labels.push(label("value", x(2 * index + 1), y(100.0 * chance.value()) - 35, chance.to_string()));
        }
    }
    let title = format!("{}{}", bars.noun, if bars.at_least { ", at least" } else { "" });
    labels.push(label("axis", (LEFT + RIGHT) / 2, BOTTOM + 290, title.clone()));
    let (least, most) = bars.spread.likely();
    let [unlikely, likely] = bars.paths(LEFT, RIGHT, BOTTOM, (BOTTOM - TOP) as f64 * 100.0 / ceiling as f64);
    view! {
        <svg class="chart" viewBox="0 0 3200 1630" role="img" aria-label=format!("{title}: likely {least} to {most}")>
            <path class="grid" d=grid />
            <path class="bars unlikely" d=unlikely />
            <path class="bars" d=likely />
            {labels}
        </svg>
    }
}

/// The bars alone.
#[component]
pub fn Spark(bars: Bars) -> impl IntoView {
    let [unlikely, likely] = bars.paths(0, 2000, 200, 200.0 / bars.highest());
    view! {
        <svg class="spark" viewBox="0 0 2000 200" preserveAspectRatio="none" aria-hidden="true">
            <path class="bars unlikely" d=unlikely />
            <path class="bars" d=likely />
        </svg>
    }
}

#[component]
pub fn ChanceTable(bars: Bars) -> impl IntoView {
    let Bars { noun, spread, .. } = bars;
    let rows = (0..=spread.most()).map(|count| {
        vec![count.to_string(), spread.exactly(count).to_string(), spread.at_least(count).to_string()]
    });
    view! { <Table caption=noun columns=&["Count", "Exactly", "At least"] rows=rows.collect() /> }
}
