//! What a toggle would change, before it is tapped.

use plaguetally_rules::{
    Flag,
    book::{self, Rule},
    idle::{self, Attempt},
    spread::decimal,
};

use crate::{
    duel::Duel,
    matchup::{Matchup, Who},
    toggle::{Switch, Toggle},
};

/// Differences below this are rounding.
const SAME: f64 = 1e-9;

/// What a toggle is worth to its side, on against off.
#[derive(Clone, Debug, PartialEq)]
pub enum Preview {
    /// In average wounds: more dealt, and fewer suffered.
    Changes {
        dealt: f64,
        saved: f64,
    },
    Idle(String),
    Unknown(String),
}

impl Toggle {
    /// `now` is the matchup's own outcome, which is one half of the comparison. An unchosen plague is measured against
    /// the chosen one, which a tap would replace.
    pub fn preview(self, matchup: &Matchup, now: &Duel) -> Preview {
        if now.is_heavy() {
            return Preview::Unknown("the matchup is too large".into());
        }
        let (is_on, mut changed) = (self.is_on(matchup), matchup.clone());
        self.set(&mut changed, !is_on);
        let flipped = match now.after(&changed, self.touches(matchup)) {
            Ok(flipped) => flipped,
            Err(problem) => return Preview::Unknown(problem.message),
        };
        let (off, on) = if is_on { (&flipped, now) } else { (now, &flipped) };
        self.compare(off, on).unwrap_or_else(|| Preview::Idle(self.why_idle(matchup, off, on)))
    }

    /// Whose attacks the toggle could change: yours, then theirs. The others are not calculated again.
    fn touches(self, matchup: &Matchup) -> [bool; 2] {
        let of = |rule: &Rule, holder: Who| {
            let [own, other] = rule.touches(matchup.phase);
            holder.pick([own, other], [other, own])
        };
        match self.switch {
            Switch::Rule(rule) => of(rule, self.who),
            Switch::Plague(rule) => {
                let chosen =
                    matchup.side(self.who).plague.as_deref().and_then(|id| book::find(matchup.edition, id));
                let [new, old] = [rule, chosen.unwrap_or(rule)].map(|rule| of(rule, self.who.other()));
                [new[0] || old[0], new[1] || old[1]]
            }
            Switch::Flag(Flag::Cover) => self.who.pick([false, true], [true, false]),
            Switch::Flag(Flag::Engaged) | Switch::Afflicts(_) | Switch::ReduceDevastatingWounds => {
                [true, true]
            }
            Switch::Flag(_) | Switch::DeclineLethalHits | Switch::Tactics => {
                self.who.pick([true, false], [false, true])
            }
        }
    }

    fn compare(self, off: &Duel, on: &Duel) -> Option<Preview> {
        // A side suffers from the other's attacks, and from what its own attacks bring back on it.
        let suffered =
            |duel: &Duel, who: Who| duel.strike(who.other()).wounds.mean() + duel.strike(who).back();
        let gain = |who: Who| on.strike(who).wounds.mean() - off.strike(who).wounds.mean();
        let (who, enemy) = (self.who, self.who.other());
        let measures = [
            (gain(who), -gain(enemy)),
            (suffered(on, enemy) - suffered(off, enemy), suffered(off, who) - suffered(on, who)),
        ];
        let moved = measures.into_iter().find(|(dealt, saved)| dealt.abs() >= SAME || saved.abs() >= SAME);
        moved.map(|(dealt, saved)| Preview::Changes { dealt, saved })
    }

    fn why_idle(self, matchup: &Matchup, off: &Duel, on: &Duel) -> String {
        let attempt = |who: Who| Attempt {
            scenario: &on.strike(who).scenario,
            reports: [&off.strike(who).report, &on.strike(who).report],
            whose: who.whose(),
        };
        let (own, enemy) = (attempt(self.who), attempt(self.who.other()));
        match self.switch {
            Switch::Plague(_) if !matchup.side(self.who).afflicts => "it needs Afflicted".into(),
            Switch::Afflicts(rule) | Switch::Plague(rule) => idle::why_idle(rule, enemy, own),
            Switch::Rule(rule) => idle::why_idle(rule, own, enemy),
            Switch::Flag(flag) => idle::why_flag_is_idle(flag, own, enemy),
            Switch::DeclineLethalHits => "no weapon has both abilities".into(),
            Switch::Tactics => "the adviser sets these".into(),
            Switch::ReduceDevastatingWounds => "no Devastating Wounds meet a reduction".into(),
        }
    }
}

impl Preview {
    pub fn text(&self) -> String {
        let (dealt, saved) = match self {
            Self::Idle(why) => return format!("No change: {why}"),
            Self::Unknown(why) => return format!("No preview: {why}"),
            Self::Changes { dealt, saved } => (*dealt, *saved),
        };
        let amount = |value: f64| match value.abs() {
            value if value < 0.005 => "<0.01".to_owned(),
            value => decimal(value, if value < 0.95 { 2 } else { 1 }),
        };
        let parts = [
            (dealt > SAME, format!("deals {} more", amount(dealt))),
            (dealt < -SAME, format!("deals {} fewer", amount(dealt))),
            (saved > SAME, format!("saves {}", amount(saved))),
            (saved < -SAME, format!("costs {}", amount(saved))),
        ];
        let parts: Vec<String> =
            parts.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text).collect();
        format!("{} wounds", parts.join(", "))
    }

    /// Positive when the toggle helps its side.
    pub fn worth(&self) -> f64 {
        if let Self::Changes { dealt, saved } = self { dealt + saved } else { 0.0 }
    }
}
