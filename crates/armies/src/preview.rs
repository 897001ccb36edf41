//! What a toggle would change, before it is tapped.

use std::sync::OnceLock;

use plaguetally_rules::{
    Flag, Problem,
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

/// What all the previews of one matchup share.
pub struct Previews {
    matchup: Matchup,
    /// The matchup's own outcome, which is one half of most comparisons.
    now: Duel,
    /// The outcome if a side had no plague. Each of its plagues is measured against this.
    plagueless: [OnceLock<Result<Duel, Problem>>; 2],
}

impl Previews {
    pub fn new(matchup: Matchup, now: Duel) -> Self {
        Self { matchup, now, plagueless: Default::default() }
    }

    pub fn of(&self, toggle: Toggle) -> Preview {
        if self.now.is_heavy() {
            return Preview::Unknown("the matchup is too large".into());
        }
        match self.off_and_on(toggle) {
            Ok([off, on]) => toggle
                .compare(&off, &on)
                .unwrap_or_else(|| Preview::Idle(toggle.why_idle(&self.matchup, &off, &on))),
            Err(problem) => Preview::Unknown(problem.message),
        }
    }

    fn off_and_on(&self, toggle: Toggle) -> Result<[Duel; 2], Problem> {
        let is_on = toggle.is_on(&self.matchup);
        let off = match toggle.switch {
            Switch::Plague(_) => self.without_plague(toggle.who)?,
            _ if is_on => self.flip(toggle, &self.now, false)?,
            _ => self.now.clone(),
        };
        let on = if is_on { self.now.clone() } else { self.flip(toggle, &off, true)? };
        Ok([off, on])
    }

    fn without_plague(&self, who: Who) -> Result<Duel, Problem> {
        let chosen = self.matchup.side(who).plague.as_deref();
        let Some(rule) = chosen.and_then(|id| book::find(self.matchup.edition, id)) else {
            return Ok(self.now.clone());
        };
        let chosen = Toggle { who, switch: Switch::Plague(rule) };
        self.plagueless[who.index()].get_or_init(|| self.flip(chosen, &self.now, false)).clone()
    }

    fn flip(&self, toggle: Toggle, from: &Duel, on: bool) -> Result<Duel, Problem> {
        let touched = toggle.touches(&self.matchup);
        if touched == [false; 2] {
            return Ok(from.clone());
        }
        let mut changed = self.matchup.clone();
        toggle.set(&mut changed, on);
        from.after(&changed, touched)
    }
}

impl Toggle {
    /// Whose attacks the toggle could change: yours, then theirs. The others are not calculated again.
    fn touches(self, matchup: &Matchup) -> [bool; 2] {
        let of = |rule: &Rule, holder: Who| {
            let [own, other] = rule.touches(matchup.phase);
            holder.pick([own, other], [other, own])
        };
        match self.switch {
            Switch::Rule(rule) => of(rule, self.who),
            Switch::Plague(rule) => of(rule, self.who.other()),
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
