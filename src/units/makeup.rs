//! A picked unit's size, leaders and weapon counts.

use std::sync::Arc;

use leptos::prelude::*;
use plaguetally_armies::{
    loadout,
    matchup::Who,
    pack::{Pack, Sheet},
    pick::Pick,
};
use plaguetally_rules::spread::decimal;

use crate::{
    state::App,
    widgets::{Choice, block, button, card, group, live, nothing, paragraph, select, stepper},
};

#[derive(Clone)]
struct Makeup {
    app: App,
    who: Who,
    pack: Arc<Pack>,
}

pub fn makeup(app: App, who: Who) -> AnyView {
    // Only a change of datasheet redraws the controls, so that a stepper keeps its focus.
    let datasheet = app.watch(move |matchup| {
        matchup.side(who).pick.as_ref().map(|pick| (pick.edition, pick.faction.clone(), pick.name.clone()))
    });
    Effect::new(move || {
        if let Some((edition, faction, _)) = datasheet.get() {
            app.packs.need(app.notices, edition, &faction, |_| ());
        }
    });
    live(move || {
        let Some((edition, faction, name)) = datasheet.get() else { return nothing() };
        let Some(pack) = app.packs.get(edition, &faction) else { return nothing() };
        pack.sheet(&name).map_or_else(
            |problem| paragraph("caution", problem.message),
            |sheet| Makeup { app, who, pack: pack.clone() }.view(sheet),
        )
    })
}

impl Makeup {
    fn view(&self, sheet: &Sheet) -> AnyView {
        let (app, who) = (self.app, self.who);
        let points = app.watch(move |matchup| format!("{} points", decimal(matchup.side(who).points(), 0)));
        let mut parts = vec![live(move || paragraph("muted", points.get()))];
        let sizes = sheet.sizes();
        if sizes.start() < sizes.end() {
            let (this, sheet) = (self.clone(), sheet.clone());
            let step = move |by: i32| {
                this.rebuild(&|pick| {
                    pick.resize(&sheet, (pick.models + by).clamp(*sizes.start(), *sizes.end()))
                })
            };
            parts.push(stepper("Unit size", self.watch(|pick| pick.models), Arc::new(step)));
        }
        let leaders: Vec<&Sheet> = self.pack.leaders_of(&sheet.name).collect();
        if !leaders.is_empty() {
            parts.push(block(
                "fields",
                [(0, "Leader"), (1, "Second leader")]
                    .map(|(place, label)| self.leader(place, label, &leaders))
                    .into(),
            ));
        }
        parts.push(self.weapons(sheet, None));

        let (this, led) = (
            self.clone(),
            self.watch(|pick| pick.leaders.iter().map(|leader| leader.name.clone()).collect::<Vec<_>>()),
        );
        parts.push(live(move || {
            let sheets = led
                .get()
                .into_iter()
                .enumerate()
                .filter_map(|(place, name)| Some((place, this.pack.sheet(&name).ok()?)));
            let with_options = sheets.filter(|(_, sheet)| {
                sheet
                    .weapon_names()
                    .iter()
                    .any(|name| sheet.rows.iter().all(|row| row.weapons.iter().all(|own| own != name)))
            });
            block("stack", with_options.map(|(place, sheet)| this.weapons(sheet, Some(place))).collect())
        }));
        let (this, edited) = (self.clone(), app.watch(move |matchup| matchup.side(who).edited));
        parts.push(live(move || {
            let this = this.clone();
            if edited.get() {
                button("quiet", "Reset edited numbers", move || this.rebuild(&|_| ()))
            } else {
                nothing()
            }
        }));
        card(sheet.name.clone(), parts)
    }

    fn watch<T: Default + PartialEq + Send + Sync + 'static>(
        &self,
        read: impl Fn(&Pick) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        let who = self.who;
        self.app.watch(move |matchup| matchup.side(who).pick.as_ref().map(&read).unwrap_or_default())
    }

    fn leader(&self, place: usize, label: &str, leaders: &[&Sheet]) -> AnyView {
        let chosen = self.watch(move |pick| pick.leaders.get(place).map(|leader| leader.name.clone()));
        let choices = [None]
            .into_iter()
            .chain(leaders.iter().map(|sheet| Some(Pick::of(&self.pack, sheet))))
            .map(|leader| {
                let (this, name) = (self.clone(), leader.as_ref().map(|leader| leader.name.clone()));
                let choose = move || {
                    this.rebuild(&|pick| {
                        let count = pick.leaders.len();
                        pick.leaders.splice(place.min(count)..count.min(place + 1), leader.clone());
                    });
                };
                Choice::new(name.clone().unwrap_or("None".into()), move || chosen.get() == name, choose)
            });
        block("wide", vec![select(label, choices.collect())])
    }

    /// The counts for the unit itself, or for the leader at `place`.
    fn weapons(&self, sheet: &Sheet, place: Option<usize>) -> AnyView {
        let shared = Arc::new(sheet.clone());
        let steppers = sheet.weapon_names().into_iter().map(|name| {
            let (this, sheet, own) = (self.clone(), shared.clone(), name.to_owned());
            let count = self.watch({
                let (sheet, own) = (sheet.clone(), own.clone());
                move |pick| {
                    place
                        .map_or(Some(pick), |place| pick.leaders.get(place))
                        .map_or(0, |pick| loadout::count_of(&pick.counts(&sheet), &own))
                }
            });
            let step = move |by: i32| {
                this.rebuild(&|pick| {
                    let Some(pick) =
                        (if let Some(place) = place { pick.leaders.get_mut(place) } else { Some(pick) })
                    else {
                        return;
                    };
                    let mut counts = pick.counts(&sheet);
                    loadout::step(&sheet, pick.models, &mut counts, &own, by);
                    pick.weapons = Some(counts);
                });
            };
            stepper(name, count, Arc::new(step))
        });
        group(format!("Weapons of {}", sheet.name), steppers.collect())
    }

    /// Builds the unit again from its datasheet.
    fn rebuild(&self, change: &dyn Fn(&mut Pick)) {
        let (app, who) = (self.app, self.who);
        let Some(mut pick) = app.matchup.read_untracked().side(who).pick.clone() else { return };
        change(&mut pick);
        match pick.build(&self.pack) {
            Ok(side) => app.replace(|matchup| matchup.side_mut(who).renew(side)),
            Err(problem) => return app.notices.warn(problem.message),
        }
        app.set_edition(app.matchup.with_untracked(|matchup| matchup.edition));
    }
}
