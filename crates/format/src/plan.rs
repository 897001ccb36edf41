//! What follows from the way that a fight comes about.

use crate::{
    Edition, Fight, Opening, Path, Phase, Plan, Problem, Rule, Scenario, Unit, Who, bounds,
    check::{inches, within},
    rule::Condition,
};

impl Fight {
    pub fn unit(&self, who: Who) -> &Unit {
        who.pick(&self.yours, &self.theirs)
    }

    pub fn scenario(&self, phase: Phase, attacker: Unit, defender: Unit) -> Scenario {
        let distance = self.plan.distance.filter(|_| phase == Phase::Shooting);
        Scenario {
            distance,
            rulings: self.rulings,
            ..Scenario::new(self.edition, phase, vec![attacker], defender)
        }
    }
}

impl Plan {
    pub fn check(&self, edition: Edition) -> Result<(), Problem> {
        let path = Path::Root.field("plan");
        within(Some(self.rounds), bounds::ROUNDS, &path, "rounds")?;
        within(Some(self.charge_modifier), bounds::CHANGE, &path, "charge_modifier")?;
        inches(self.distance, &path, "distance")?;
        let conflicts = [
            (
                self.opening != Opening::Charge && (self.shoot_first || self.overwatch),
                "opening",
                "only a charge can follow shooting or face Overwatch",
            ),
            (
                self.opening == Opening::CloseIntervention && edition == Edition::Tenth,
                "opening",
                "close-intervention is in 11th edition only",
            ),
            (
                self.roll_charge && self.opening == Opening::Engaged,
                "roll_charge",
                "engaged units do not charge",
            ),
            (self.roll_charge && self.distance.is_none(), "distance", "a charge roll needs the distance"),
        ];
        let conflict = conflicts.into_iter().find(|&(applies, ..)| applies);
        conflict.map_or(Ok(()), |(_, field, why)| Err(Problem::new("conflict", path.field(field), why)))
    }

    /// Whose turn the first round is in.
    pub fn active(&self) -> Who {
        if matches!(self.opening, Opening::Charge | Opening::Engaged) {
            self.opener
        } else {
            self.opener.other()
        }
    }

    /// Whether this side makes a charge move in that turn.
    pub fn charges(&self, who: Who) -> bool {
        self.opening == Opening::Intervention || (who == self.opener && self.opening != Opening::Engaged)
    }

    /// Whether this side's charge is a Heroic Intervention.
    pub fn intervenes(&self, who: Who) -> bool {
        who == self.opener && matches!(self.opening, Opening::Intervention | Opening::CloseIntervention)
    }

    /// False for a rule that is used before the charge, at a shorter range than the gap.
    pub fn reaches(&self, rule: &Rule) -> bool {
        let gap = self.distance.filter(|_| self.opening == Opening::Charge).unwrap_or(0.0);
        let test = |leaf: &Condition| {
            if let Condition::Within(inches) = leaf { Some(gap <= f64::from(*inches)) } else { None }
        };
        rule.does.is_empty() || rule.does.iter().any(|clause| clause.may_hold(&test))
    }
}
