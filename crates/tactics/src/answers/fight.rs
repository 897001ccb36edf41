//! Who wins the whole fight.

use plaguetally_format::{Edition, Fight, Opening, Plan, Problem, Who};
use plaguetally_game::{Game, matchup::Matchup};
use plaguetally_rulebook::spread::Chance;
use serde::{Deserialize, Serialize};

use crate::{
    fight::{Fate, fight},
    table::{Table, usual_gap},
};

/// Each pair is yours, then theirs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub plan: Plan,
    pub charge: f64,
    pub strikes_first: Who,
    pub fates: [Fate; 2],
    pub wiped: [Chance; 2],
    pub models: [usize; 2],
    /// Each leader's side and name, and the chance that he lives.
    pub leaders: Vec<(Who, String, f64)>,
    pub notes: Vec<String>,
}

/// The ways that a fight can start in this game.
pub fn openings(game: &Game) -> &'static [Opening] {
    let all = &[Opening::Charge, Opening::Engaged, Opening::Intervention, Opening::CloseIntervention];
    match game.edition {
        _ if game.boarding_actions => &all[..2],
        Edition::Tenth => &all[..3],
        Edition::Eleventh => all,
    }
}

/// Who starts the fight, and how long it lasts.
pub fn opening(game: &Game) -> Plan {
    let wanted = &game.settings.fight;
    let plan = Plan { rounds: wanted.rounds, ..Plan::default() };
    if openings(game).contains(&wanted.opening) {
        Plan { opener: wanted.opener, opening: wanted.opening, ..plan }
    } else {
        plan
    }
}

/// The opening, with as much of the approach as it allows.
pub fn plan(matchup: Matchup<'_>) -> Plan {
    let (game, wanted) = (matchup.game, &matchup.game.settings.fight);
    let mut plan = opening(game);
    plan.shoot_first = plan.opening == Opening::Charge && wanted.shoot_first;
    plan.overwatch = plan.opening == Opening::Charge && wanted.overwatch && !game.boarding_actions;
    plan.roll_charge = plan.opening != Opening::Engaged && wanted.roll_charge;
    if plan.roll_charge || plan.shoot_first || plan.overwatch {
        plan.distance = Some(wanted.gap.unwrap_or_else(|| usual_gap(game)).into());
    }
    if plan.roll_charge {
        (plan.charge_modifier, plan.charge_reroll) = Table::new(matchup).own_charge(plan.opener);
    }
    plan
}

pub fn answer(matchup: Matchup<'_>, progress: &mut dyn FnMut(f64)) -> Result<Answer, Problem> {
    let (Matchup { book, game }, [yours, theirs]) = (matchup, Who::BOTH.map(|who| matchup.unit(who)));
    let input = Fight {
        version: 1,
        edition: game.edition,
        yours,
        theirs,
        plan: plan(matchup),
        rulings: game.rulings,
    };
    let report = fight(book, &input, progress)?;
    let fates = [report.yours, report.theirs];
    let leaders = Who::BOTH.into_iter().filter(|&who| input.unit(who).is_attached()).flat_map(|who| {
        let lines =
            input.unit(who).models.iter().zip(&fates[who.index()].lines).filter(|(model, _)| model.character);
        lines.map(move |(model, line)| {
            (who, model.name.clone().unwrap_or("leader".into()), 1.0 - line.survivors[0])
        })
    });
    let wiped = |who: Who| {
        Chance::of_wipe(
            book,
            game.edition,
            fates[who.index()].wiped,
            &fates[who.index()].wounds_lost,
            input.unit(who),
        )
    };
    Ok(Answer {
        plan: input.plan,
        charge: report.charge,
        strikes_first: report.strikes_first,
        wiped: Who::BOTH.map(wiped),
        models: Who::BOTH.map(|who| input.unit(who).model_count() as usize),
        leaders: leaders.collect(),
        notes: super::notes(&report.warnings),
        fates,
    })
}
