//! Choices that hold for the whole army.

use leptos::prelude::*;
use plaguetally_armies::matchup::Who;
use plaguetally_rules::{
    Edition,
    book::{self, Detachment, Kind},
};

use crate::{
    state::App,
    widgets::{Choice, block, checkbox, group, live, nothing, paragraph, select},
};

pub fn panel(app: App, who: Who) -> AnyView {
    let edition = app.watch(|matchup| matchup.edition);
    let chosen = app.watch(move |matchup| {
        matchup.side(who).unit.detachments.iter().filter_map(|id| Detachment::find(id)).collect::<Vec<_>>()
    });
    let second = app.watch(move |matchup| matchup.side(who).second_plague.clone());
    live(move || {
        let edition = edition.get();
        let listed = Detachment::ALL
            .into_iter()
            .filter(|own| own.is_in(edition) || chosen.read_untracked().contains(own));
        let mut detachments: Vec<AnyView> =
            listed.map(|own| detachment(app, who, edition, own, chosen)).collect();
        detachments.push(live(move || {
            let text = if edition == Edition::Tenth {
                "An army has one detachment."
            } else {
                "That is over the 3 Detachment Points of a 2,000-point army."
            };
            if Detachment::fit(edition, &chosen.read()) { nothing() } else { paragraph("caution", text) }
        }));
        let plagues = book::rules(edition).filter(|rule| rule.kind == Kind::Plague).map(Some);
        let plagues = [None].into_iter().chain(plagues).map(|rule| {
            let id = move || rule.map(|rule| rule.id());
            Choice::new(
                rule.map_or("None", |rule| rule.name),
                move || second.get() == id(),
                move || app.change(|matchup| matchup.side_mut(who).second_plague = id()),
            )
        });
        let source =
            paragraph("muted", "From Cornucophagus, Final Ingredient or Host of the Hybridised Pox.");
        block(
            "stack",
            vec![group("Detachments", detachments), select("Second plague", plagues.collect()), source],
        )
    })
}

fn detachment(
    app: App,
    who: Who,
    edition: Edition,
    own: Detachment,
    chosen: Memo<Vec<Detachment>>,
) -> AnyView {
    let name = if edition == Edition::Tenth {
        own.name().to_owned()
    } else {
        format!("{} ({} DP)", own.name(), own.points())
    };
    checkbox(
        name,
        move || chosen.read().contains(&own),
        move |on| {
            // A new choice replaces those that it cannot stand beside.
            let mut kept = Vec::from_iter(on.then_some(own));
            for other in chosen.get_untracked().into_iter().filter(|&other| other != own) {
                kept.extend(Detachment::fit(edition, &[&kept[..], &[other]].concat()).then_some(other));
            }
            app.change(|matchup| {
                matchup.side_mut(who).unit.detachments = kept.into_iter().map(Detachment::id).collect()
            });
        },
    )
}
