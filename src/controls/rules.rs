//! The Death Guard's plagues and stratagems.

use leptos::prelude::*;
use plaguetally_armies::{
    matchup::Who,
    toggle::{Switch, Toggle},
};
use plaguetally_rules::book::{self, Kind};

use super::toggle;
use crate::{
    state::App,
    widgets::{block, group, live},
};

pub fn panel(app: App) -> AnyView {
    let edition = app.watch(|matchup| matchup.edition);
    live(move || {
        let (mut gift, mut stratagems) = (Vec::new(), Vec::new());
        for rule in book::rules(edition.get()) {
            let row = |switch| toggle::row(app, Toggle { who: Who::You, switch });
            match rule.kind {
                Kind::Affliction => gift.push(row(Switch::Afflicts(rule))),
                Kind::Plague => gift.push(row(Switch::Plague(rule))),
                Kind::Stratagem(_) => stratagems.push(row(Switch::Rule(rule))),
                Kind::Ability => {}
            }
        }
        block("card toggles", vec![group("Nurgle's Gift", gift), group("Your stratagems", stratagems)])
    })
}
