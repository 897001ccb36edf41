//! One side's named rules.

use leptos::prelude::*;
use plaguetally_armies::{
    matchup::Who,
    menu::Menu,
    toggle::{Switch, Toggle},
};
use plaguetally_rules::book::Rule;

use super::toggle;
use crate::{
    later::{Part, later},
    state::App,
    widgets::{block, fold, group, list, live},
};

/// The side that `leads` is offered the Death Guard's rules even if its unit is of no known faction.
pub fn panel(app: App, who: Who, leads: bool) -> AnyView {
    let offer = app.watch(move |matchup| {
        let side = matchup.side(who);
        let death_guard = !side.is_foreign() && (leads || side.is_death_guard()) || side.afflicts;
        (death_guard, Menu::new(matchup, who, death_guard))
    });
    let rows = move |rules: &[&'static Rule]| -> Vec<AnyView> {
        rules.iter().map(|rule| toggle::row(app, Toggle { who, switch: Switch::of(rule) })).collect()
    };
    // Outside the redrawn part, so that it stays open while detachments are chosen.
    let is_ours = Memo::new(move |_| offer.read().0);
    let army = live(move || {
        block(
            "toggles",
            is_ours
                .get()
                .then(|| fold("Detachment and second plague", move || later(app, Part::Army(who))))
                .into_iter()
                .collect(),
        )
    });
    let lists = live(move || {
        let (death_guard, menu) = offer.get();
        let whose = who.pick("Your", "Their");
        let mut open = vec![
            (format!("{}Nurgle's Gift", who.pick("", "Their ")), menu.gift),
            (format!("{whose} stratagems"), menu.stratagems),
            (format!("{whose} abilities and enhancements"), menu.options),
        ];
        let mut folded =
            vec![("Help from other units", menu.support), ("More stratagems and enhancements", menu.others)];
        if death_guard {
            folded.push(("Common effects", menu.common));
        } else {
            open.push((format!("{whose} common effects"), menu.common));
        }
        let mut parts: Vec<AnyView> = open
            .into_iter()
            .filter(|(_, rules)| !rules.is_empty())
            .map(|(title, rules)| group(title, rows(&rules)))
            .collect();
        if !menu.automatic.is_empty() {
            let lines = menu.automatic.iter().map(|rule| format!("{}: {}", rule.name, rule.summary));
            parts.push(group("Applied automatically", vec![list(lines.collect())]));
        }
        parts.extend(
            folded
                .into_iter()
                .filter(|(_, rules)| !rules.is_empty())
                .map(|(title, rules)| fold(title, move || block("", rows(&rules)))),
        );
        block("toggles", parts)
    });
    block("", vec![lists, army])
}
