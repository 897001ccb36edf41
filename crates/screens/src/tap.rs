//! What the screens' buttons do to the matchup.

use plaguetally_armies::{
    answer::Request,
    matchup::{MOST_ALLIES, Matchup, Side, Who},
    settings::Screen,
};
use plaguetally_rules::{Choices, Hold, Phase, Problem, read_json, write_json};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Tap {
    /// These stratagems, in place of those that your unit has.
    Buy(Vec<String>, Option<Hold>),
    Choose(Choices),
    Plague(Who, String),
    /// Whether their unit is Afflicted, and by which plague.
    Afflict(bool, Option<String>),
    CopyToAllies,
    DropAlly(usize),
    SwapPhase(usize),
    /// An ally becomes your unit, where it can be edited.
    Lead(usize),
    /// A unit of your list against one of theirs.
    Open(usize, usize, Phase),
}

impl Tap {
    pub fn write(&self) -> String {
        write_json(self)
    }
}

pub fn follow(tap: &str, request: &Request) -> Result<Matchup, Problem> {
    let mut matchup = request.matchup.clone();
    let gone = || Problem::new("invalid-value", "", "that unit is no longer there");
    match read_json(tap, "tap", 1)? {
        Tap::Buy(rules, hold) => {
            matchup.yours.unit = matchup.yours.unit.without_stratagems().buying(&rules, hold)
        }
        Tap::Choose(choices) => matchup.yours.unit.choices = choices,
        Tap::Plague(who, id) => matchup.side_mut(who).plague = Some(id),
        Tap::Afflict(afflicts, plague) => {
            matchup.yours.afflicts = afflicts;
            matchup.yours.plague = plague.or(matchup.yours.plague.take());
        }
        Tap::CopyToAllies => {
            // A stratagem can be used once in a phase.
            let unit = matchup.yours.unit.without_stratagems();
            let copy = as_ally(Side { unit, ..matchup.yours.clone() }, matchup.phase);
            matchup.allies.extend((matchup.allies.len() < MOST_ALLIES).then_some(copy));
        }
        Tap::DropAlly(at) => _ = (at < matchup.allies.len()).then(|| matchup.allies.remove(at)),
        Tap::SwapPhase(at) => {
            let unit = &mut matchup.allies.get_mut(at).ok_or_else(gone)?.unit;
            let fights = unit.phase.unwrap_or(request.matchup.phase) == Phase::Fight;
            unit.phase = Some(if fights { Phase::Shooting } else { Phase::Fight });
        }
        Tap::Lead(at) => {
            let old = as_ally(matchup.yours.clone(), matchup.phase);
            let mut new = std::mem::replace(matchup.allies.get_mut(at).ok_or_else(gone)?, old);
            matchup.phase = new.unit.phase.take().unwrap_or(matchup.phase);
            matchup.yours = matchup.yours.enlist(&new);
            matchup.screen = Screen::Matchup;
        }
        Tap::Open(yours, theirs, phase) => {
            for (who, at) in Who::BOTH.into_iter().zip([yours, theirs]) {
                let army = request.lists.get(who.index()).and_then(Option::as_ref);
                matchup.field(who, army.and_then(|army| army.units.get(at)).ok_or_else(gone)?.clone());
            }
            (matchup.phase, matchup.screen) = (phase, Screen::Matchup);
        }
    }
    Ok(matchup)
}

fn as_ally(mut side: Side, phase: Phase) -> Side {
    side.unit.phase = Some(phase);
    side
}
