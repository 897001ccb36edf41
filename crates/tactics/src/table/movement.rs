//! Charges, and how far a unit threatens.

use plaguetally_format::{Edition, Who, rule::Traits};
use plaguetally_game::settings::{ChargeFrom, Transport};

use super::{RuleSwitch, Table, usual_gap};
use crate::{
    odds::{Charge, two_dice},
    traits,
};

/// "More than" a distance, by less than any roll can tell.
const JUST_OVER: f64 = 0.01;

#[derive(Clone, Debug, PartialEq)]
pub struct ChargeRules {
    /// The unit's own.
    pub modifier: i32,
    pub reroll: bool,
    pub enemy_rules: Vec<RuleSwitch>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChargeOdds {
    pub origins: Vec<ChargeFrom>,
    pub from: ChargeFrom,
    /// In whole inches, where the player gives it.
    pub gap: Option<i32>,
    pub movement: i32,
    pub rules: ChargeRules,
    pub chance: f64,
    /// `None` if the target is too far to charge.
    pub need: Option<i32>,
    /// `None` where a Command Re-roll cannot be bought.
    pub with_reroll: Option<f64>,
    /// Each gap, with its roll, and its chance without and with a re-roll.
    pub by_gap: Vec<(i32, Option<i32>, f64, f64)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Threat {
    pub scouts: i32,
    /// A Scouts move must end further than this from enemies.
    pub scouts_keep_off: i32,
    pub movement: i32,
    pub transport_move: i32,
    /// The rules that let passengers charge after their transport has moved.
    pub ramps: Vec<RuleSwitch>,
    pub reroll_advance: bool,
    pub rules: ChargeRules,
    /// The inches that need no roll.
    pub base: i32,
    /// `None` if the unit cannot charge.
    pub reach: Option<Reach>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reach {
    pub even_odds: i32,
    pub longest: i32,
    /// Inches, and the chance of them.
    pub charges: Vec<(i32, f64)>,
    /// Empty if the unit cannot Advance.
    pub advances: Vec<(i32, f64)>,
}

impl Table<'_> {
    pub fn charge(&self) -> ChargeOdds {
        use ChargeFrom::*;
        let (game, who) = (self.matchup.game, self.who());
        let tenth = game.edition == Edition::Tenth;
        let all = [Table, DeepStrike, CloseDeepStrike, RapidIngress, Intervention, CloseIntervention];
        let origins = all[..if game.boarding_actions { 3 } else { 6 - usize::from(tenth) }].to_vec();
        let from = Some(self.settings.from).filter(|from| origins.contains(from)).unwrap_or_default();
        let (arrival, movement) = (f64::from(keep_off(game.edition)) + JUST_OVER, self.movement(who));
        let given = self.settings.gap.unwrap_or_else(|| usual_gap(game)).clamp(1, 13);
        let gap = match from {
            DeepStrike => arrival,
            CloseDeepStrike => {
                f64::from(Some(self.own_traits(who).deep_strike).filter(|&own| own > 0).unwrap_or(6))
                    + JUST_OVER
            }
            // A move must end outside Engagement Range.
            RapidIngress => (arrival + f64::from(self.settings.further - movement))
                .max(if tenth { 1.0 } else { 2.0 } + JUST_OVER),
            _ => given.into(),
        };
        let (rules, mut charge) = self.charge_of(who);
        let intervenes = matches!(from, Intervention | CloseIntervention);
        if intervenes {
            charge = charge.intervening(from == CloseIntervention);
        }
        let again = Charge { reroll: true, ..charge };
        let row = |gap: i32| {
            let need = charge.need(gap.into());
            (gap, need, two_dice(need.unwrap_or(13), false), again.chance(gap.into()))
        };
        ChargeOdds {
            gap: (from == Table || intervenes).then_some(given),
            chance: charge.chance(gap),
            need: charge.need(gap),
            // In 11th edition Heroic Intervention is the unit's one stratagem for the phase.
            with_reroll: (tenth || !intervenes).then(|| again.chance(gap)),
            by_gap: (3..=charge.limit as i32).map(row).collect(),
            origins,
            from,
            movement,
            rules,
        }
    }

    pub fn threat(&self) -> Threat {
        let (game, who) = (self.matchup.game, self.who());
        let (own, given, transport) = (self.own_traits(who), self.overrides(who), self.settings.transport);
        let scouts = given.scouts.unwrap_or(game.chosen(who).makeup.scouts.max(own.scouts).clamp(0, 30));
        let (movement, transport_move) = (self.movement(who), self.settings.transport_move.unwrap_or(12));
        let base = scouts
            + match transport {
                Transport::None => movement,
                Transport::DisembarkFirst => 3 + movement,
                Transport::MoveFirst => transport_move + 3,
            };
        let ramps = self.switches(who, |_, clause| clause.unit.filter(|traits| traits.passengers_charge));
        let ramps: Vec<RuleSwitch> = ramps.into_iter().map(|(switch, _)| switch).collect();
        let (is_carried, reroll_advance) =
            (transport == Transport::MoveFirst, given.reroll_advance.unwrap_or(own.reroll_advance));
        let (rules, charge) = self.charge_of(who);
        let reach = (!is_carried || ramps.iter().any(|ramp| ramp.is_on)).then(|| {
            let reach = reach(base, charge, reroll_advance, given.advance_and_charge && !is_carried);
            if is_carried { Reach { advances: Vec::new(), ..reach } } else { reach }
        });
        Threat {
            scouts,
            scouts_keep_off: keep_off(game.edition),
            movement,
            transport_move,
            ramps,
            reroll_advance,
            rules,
            base,
            reach,
        }
    }

    /// What the unit itself adds to a charge, and whether it re-rolls one.
    pub fn own_charge(&self, who: Who) -> (i32, bool) {
        let (own, given) = (self.own_traits(who), self.overrides(who));
        (given.charge.unwrap_or(own.charge.clamp(-6, 6)), given.reroll_charge.unwrap_or(own.reroll_charge))
    }

    fn charge_of(&self, who: Who) -> (ChargeRules, Charge) {
        let ((modifier, reroll), (enemy_rules, hindered)) =
            (self.own_charge(who), self.hindrances(who, |traits| traits.charge != 0));
        let all = traits::sum([Traits { charge: modifier, ..Traits::default() }, hindered]);
        (
            ChargeRules { modifier, reroll, enemy_rules },
            Charge { modifier: all.charge, reroll, ..Charge::new(self.matchup.game.edition) },
        )
    }

    /// Its slowest model's, with its own rules and what it suffers.
    fn movement(&self, who: Who) -> i32 {
        let printed = self.unit(who).models.iter().filter_map(|model| model.movement).min().unwrap_or(6);
        let changed =
            self.own_traits(who).movement + self.hindrances(who, |traits| traits.movement != 0).1.movement;
        self.overrides(who).movement.unwrap_or((printed + changed).clamp(1, 30))
    }
}

/// Deep Strike and a Scouts move end further than this from enemies.
fn keep_off(edition: Edition) -> i32 {
    if edition == Edition::Tenth { 9 } else { 8 }
}

fn reach(base: i32, charge: Charge, rerolls: bool, advances_first: bool) -> Reach {
    // An Advance is re-rolled whenever a fresh one is likelier to do.
    let advancing = |chance: &dyn Fn(i32) -> f64| {
        let fresh = (1..=6).map(chance).sum::<f64>() / 6.0;
        if rerolls { (1..=6).map(|roll| chance(roll).max(fresh)).sum::<f64>() / 6.0 } else { fresh }
    };
    let reaches = |gap: i32| {
        if advances_first {
            advancing(&|roll| charge.chance((gap - base - roll).into()))
        } else {
            charge.chance((gap - base).into())
        }
    };
    let furthest = |least: f64| (base..=base + 18).rfind(|&gap| reaches(gap) >= least).unwrap_or(base);
    let longest = furthest(f64::MIN_POSITIVE);
    Reach {
        even_odds: furthest(0.5),
        longest,
        charges: (base + 3..=longest).map(|gap| (gap, reaches(gap))).collect(),
        advances: (1..=6).map(|extra| (base + extra, advancing(&|roll| f64::from(roll >= extra)))).collect(),
    }
}
