//! Army against army.

mod csv;
mod map;
mod plagues;
mod targets;
mod trade;

use plaguetally_armies::{
    answer::Tone,
    army::numbered,
    matchup::{Side, Who},
    settings::{FLAGS, toggle_key},
    toggle::{Switch, Toggle},
};
use plaguetally_rules::{
    Problem,
    book::{self, Kind},
};

use self::trade::Attacks;
use crate::desk::Desk;

/// Both lists' units, each as the main screen would have it.
struct Armies {
    sides: [Vec<Side>; 2],
    names: [Vec<String>; 2],
}

type View = fn(&mut Desk<'_>, &Armies, Attacks) -> Result<(), Problem>;

pub fn show(desk: &mut Desk<'_>) -> Result<(), Problem> {
    const VIEWS: [(&str, View); 3] = [
        ("Every unit against every unit", map::show),
        ("Which plague against this army?", plagues::show),
        ("Against the stock targets", targets::show),
    ];
    let armies = Armies::new(desk);
    desk.group("Compare");
    let view = desk.pick("armies.view", "Question", &VIEWS);
    let attacks = desk.pick(
        "armies.attacks",
        "Attacks",
        &[
            ("Shooting, then melee", Attacks::Both),
            ("Shooting", Attacks::Shooting),
            ("Melee", Attacks::Melee),
        ],
    );
    view(desk, &armies, attacks)
}

impl Armies {
    fn new(desk: &Desk<'_>) -> Self {
        let sides = Who::BOTH.map(|who| {
            let units =
                desk.request.lists.get(who.index()).into_iter().flatten().flat_map(|army| &army.units);
            let fielded = units.map(|unit| {
                let mut side = desk.matchup.side(who).clone();
                side.field(unit.clone());
                side
            });
            fielded.collect::<Vec<_>>()
        });
        Self { names: [0, 1].map(|at| numbered(sides[at].iter().map(Side::title).collect())), sides }
    }

    /// Says so if a list is missing.
    fn are_loaded(&self, desk: &mut Desk<'_>) -> bool {
        let are_loaded = self.sides.iter().all(|sides| !sides.is_empty());
        if !are_loaded {
            desk.card("Two lists are needed");
            desk.text(Tone::Muted, "Paste each from any list app, open its file, or type it: “10 plague marines”. Lists stay on this device, and are not part of a link.");
        }
        are_loaded
    }

    /// The switches that hold for a whole army.
    fn ask(&self, desk: &mut Desk<'_>, attacks: Attacks) {
        for who in Who::BOTH {
            desk.group(who.pick("Your whole army", "Their whole army"));
            let side = desk.matchup.side(who);
            let gift = book::rules(desk.matchup.edition)
                .filter(|rule| matches!(rule.kind, Kind::Affliction | Kind::Plague));
            gift.filter(|_| side.afflicts || side.is_death_guard()).for_each(|rule| desk.toggle(who, rule));
            for (id, flag) in FLAGS.into_iter().filter(|&(_, flag)| attacks.heeds(flag)) {
                desk.check(&toggle_key(who, id), Toggle { who, switch: Switch::Flag(flag) }.name(), false);
            }
        }
    }

    /// What the numbers leave out.
    fn notes(&self, desk: &mut Desk<'_>) {
        let edition = desk.matchup.edition;
        desk.card("Notes");
        // What every unit has: the switches that outlast a change of unit.
        let mut shared = desk.matchup.clone();
        Who::BOTH.into_iter().for_each(|who| shared.field(who, Side::default()));
        desk.switched_on(&shared);
        desk.text(Tone::Muted, "Each unit attacks at full strength, with every model in reach. Points traded are those of the models slain, less the share of its own that the attacker loses in attacking.");
        for army in desk.request.lists.iter().flatten().filter(|army| army.edition != edition) {
            desk.text(Tone::Caution, format!("{} keeps its {}-edition numbers.", army.name, army.edition));
        }
        let mut doubts: Vec<String> = Vec::new();
        for side in self.sides.iter().flatten() {
            let unmodelled = (!side.unit.unmodelled.is_empty())
                .then(|| format!("not modelled: {}.", side.unit.unmodelled.join(", ")));
            for note in unmodelled.iter().chain(&side.notes).map(|note| format!("{}: {note}", side.name())) {
                doubts.extend((!doubts.contains(&note)).then_some(note));
            }
        }
        if !doubts.is_empty() {
            desk.fold(format!("Not modelled, and doubts about the data ({})", doubts.len()));
            doubts.into_iter().for_each(|note| desk.text(Tone::Caution, note));
        }
    }
}
