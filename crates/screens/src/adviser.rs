//! What is worth a Command Point.

use plaguetally_armies::{answer::Tone, matchup::Who, settings::BOARDING_ACTIONS};
use plaguetally_rules::{
    Edition, Goal, HeldFor, Hold, Phase, Problem, Question,
    advice::{Advice, Purchase, Score, Tip, TipKind, advise, candidates},
    book,
    spread::decimal,
};

use crate::{
    desk::{Desk, counted, likelihood},
    fight,
    tap::Tap,
};

/// Purchases on show; the rest are folded away.
const SHOWN: usize = 4;

pub fn show(desk: &mut Desk<'_>) -> Result<(), Problem> {
    let question = ask(desk);
    let advice = advise(&question, &mut desk.begin())?;
    let goal = question.goal;
    let useful = advice.purchases.iter().filter(|purchase| !purchase.wasteful && purchase.gain > 0.0);
    let mut useful: Vec<&Purchase> = useful.collect();

    desk.figure(format!("{} for 0 CP", subject(goal)), figure(goal, advice.baseline), None);
    match useful.first() {
        Some(best) if advice.worth_buying => {
            desk.figure(format!("At best, for {} CP", best.cp), figure(goal, best.score), Some(Who::You))
        }
        _ => desk.figure("Worth buying", "Nothing", None),
    }
    desk.card("Stratagems");
    verdict(desk, &question, &advice, &useful);
    if desk.pick("adviser.order", "Rank by", &[("Gain", false), ("Gain for each CP", true)]) {
        useful.sort_by(|a, b| b.gain_per_cp.total_cmp(&a.gain_per_cp));
    }
    useful.iter().take(SHOWN).for_each(|purchase| offer(desk, &question, purchase));
    if question.yours != question.yours.without_stratagems() {
        let buy_nothing = [("Apply", Tap::Buy(Vec::new(), None))];
        desk.offer(
            "No stratagem".into(),
            figure(goal, advice.baseline),
            "Keeps your CP.".into(),
            &buy_nothing,
        );
    }
    if !advice.tips.is_empty() {
        desk.card("Free choices");
        as_it_stands(desk, &question);
        advice.tips.iter().for_each(|tip| self::tip(desk, goal, tip));
    }
    plagues(desk, &question, &advice);
    let rest: Vec<&Purchase> = advice
        .purchases
        .iter()
        .filter(|purchase| !useful.iter().take(SHOWN).any(|shown| shown == purchase))
        .collect();
    if !rest.is_empty() {
        desk.fold(format!("Other legal combinations ({})", rest.len()));
        rest.into_iter().for_each(|purchase| offer(desk, &question, purchase));
    }
    desk.notes(&advice.warnings);
    for search in &advice.not_exhaustive {
        desk.text(
            Tone::Caution,
            format!("The search of {} was not exhaustive; a better one may exist.", search.replace('-', " ")),
        );
    }
    Ok(())
}

fn ask(desk: &mut Desk<'_>) -> Question {
    let matchup = desk.matchup;
    desk.group("Your aim");
    let goal = desk.pick(
        "adviser.goal",
        "Goal",
        &[("Most damage", Goal::Damage), ("Wipe it", Goal::Wipe), ("Survive", Goal::Survive)],
    );
    let cp = desk.number("adviser.cp", "Command Points", 0..=12, 2);
    let is_whole =
        matchup.phase == Phase::Fight && desk.check("adviser.whole", "Judge by the whole fight", false);
    let boarding_actions = desk.check(BOARDING_ACTIONS, "Boarding Actions", false);
    let mut question = Question {
        version: 1,
        edition: matchup.edition,
        phase: matchup.phase,
        yours: matchup.unit(Who::You),
        theirs: matchup.unit(Who::They),
        cp,
        goal,
        plan: is_whole.then(|| fight::opening(desk)),
        without: Vec::new(),
        boarding_actions,
        distance: matchup.distance,
        rulings: matchup.rulings,
    };
    desk.group("Stratagems that the table allows");
    for rule in candidates(&question) {
        let is_allowed = desk.check(&format!("adviser.allow.{}", rule.id()), rule.name, true);
        question.without.extend((!is_allowed).then(|| rule.id()));
    }
    desk.group("The ranking");
    question
}

fn verdict(desk: &mut Desk<'_>, question: &Question, advice: &Advice, useful: &[&Purchase]) {
    let least = gain(question.goal, question.goal.worth_a_cp());
    let thrifty = useful.iter().rev().max_by(|a, b| a.gain_per_cp.total_cmp(&b.gain_per_cp));
    let text = match (useful.first(), thrifty) {
        (Some(best), Some(thrifty)) if advice.worth_buying && best == thrifty => {
            format!("Buy {}.", names(question.edition, best))
        }
        (Some(best), Some(thrifty)) if advice.worth_buying => {
            format!(
                "Most gain: {}. Most for each CP: {}.",
                names(question.edition, best),
                names(question.edition, thrifty)
            )
        }
        _ if advice.purchases.is_empty() => {
            "Nothing is worth buying: no legal stratagem fits your CP.".into()
        }
        _ => format!("Nothing is worth buying: no stratagem gives {least} for each CP."),
    };
    desk.text(Tone::Verdict, text);
    if question.yours.detachments.is_empty() && !desk.matchup.yours.is_foreign() {
        desk.text(Tone::Caution, "No detachment is chosen, so every detachment's stratagems are tried.");
    }
    if question.edition == Edition::Eleventh {
        desk.text(
            Tone::Muted,
            "In 11th edition a unit takes one stratagem in a phase, Command Re-roll included.",
        );
    }
}

fn offer(desk: &mut Desk<'_>, question: &Question, purchase: &Purchase) {
    let goal = question.goal;
    let rules = purchase
        .rules
        .iter()
        .filter_map(|id| book::find(question.edition, id))
        .filter(|rule| !rule.has_id(book::COMMAND_REROLL));
    let mut detail =
        vec![format!("{}, or {} for each CP.", gain(goal, purchase.gain), gain(goal, purchase.gain_per_cp))];
    detail.extend(
        rules
            .map(|rule| rule.summary.to_owned())
            .chain(purchase.command_reroll.iter().map(|hold| policy(question.edition, hold))),
    );
    detail.extend(purchase.wasteful.then(|| "You would do as well for less.".into()));
    let tap = Tap::Buy(purchase.rules.clone(), purchase.command_reroll.clone());
    let title = format!("{} ({} CP)", names(question.edition, purchase), purchase.cp);
    let is_on = question.yours
        == question.yours.without_stratagems().buying(&purchase.rules, purchase.command_reroll.clone())
        || (purchase.rules.iter().all(|id| question.yours.has_rule(id)) && purchase.command_reroll.is_none());
    desk.offer(
        title,
        figure(goal, purchase.score),
        detail.join(" "),
        &[(if is_on { "Applied" } else { "Apply" }, tap)],
    );
}

fn policy(edition: Edition, hold: &Hold) -> String {
    let roll = match hold.roll {
        HeldFor::Attacks => "Attacks roll below the average",
        HeldFor::Hit => "failed hit roll",
        HeldFor::Wound => "failed wound roll",
        HeldFor::Save if edition == Edition::Eleventh => "save die that every model would fail",
        HeldFor::Save => "failed save",
        HeldFor::Damage => "Damage roll below the average",
    };
    let link = if hold.roll == HeldFor::Save { "against" } else { "of" };
    let weapon = hold.weapon.as_ref().map(|name| format!(" {link} the {name}")).unwrap_or_default();
    format!("Hold the re-roll for the first {roll}{weapon}; if none comes, you keep the CP.")
}

fn tip(desk: &mut Desk<'_>, goal: Goal, tip: &Tip) {
    let fishing = |roll: &str, weapons: &[String]| match weapons {
        [] => (format!("Stop fishing for critical {roll}s"), "Re-roll failures only.".into()),
        _ => (
            format!("Fish for critical {roll}s"),
            format!("Re-roll every {roll} roll that is not critical: {}.", weapons.join(", ")),
        ),
    };
    let (title, detail) = match tip.kind {
        TipKind::FishHits => fishing("hit", &tip.choices.fish_hits),
        TipKind::FishWounds => fishing("wound", &tip.choices.fish_wounds),
        TipKind::LethalHits if tip.choices.decline_lethal_hits => {
            ("Decline Lethal Hits".into(), "Roll for Devastating Wounds instead.".into())
        }
        TipKind::LethalHits => {
            ("Take Lethal Hits".into(), "They beat rolling for Devastating Wounds.".into())
        }
        TipKind::FiringOrder => {
            ("Change the order of attacks".into(), format!("{}.", tip.choices.firing_order.join(", then ")))
        }
    };
    let detail = format!("{}. {detail}", gain(goal, tip.gain));
    desk.offer(title, figure(goal, tip.score), detail, &[("Apply", Tap::Choose(tip.choices.clone()))]);
}

fn as_it_stands(desk: &mut Desk<'_>, question: &Question) {
    if question.yours != question.yours.without_stratagems() {
        desk.text(Tone::Muted, "These figures include the stratagems that are now switched on.");
    }
}

fn plagues(desk: &mut Desk<'_>, question: &Question, advice: &Advice) {
    if advice.plagues.is_empty() {
        return;
    }
    desk.card("Plagues");
    as_it_stands(desk, question);
    for entry in &advice.plagues {
        let Some(rule) = book::find(question.edition, &entry.plague) else { continue };
        let label =
            if desk.matchup.yours.plague.as_ref() == Some(&entry.plague) { "Applied" } else { "Apply" };
        desk.offer(
            rule.name.into(),
            figure(question.goal, entry.score),
            rule.summary.into(),
            &[(label, Tap::Plague(Who::You, rule.id()))],
        );
    }
}

fn names(edition: Edition, purchase: &Purchase) -> String {
    purchase
        .rules
        .iter()
        .filter_map(|id| book::find(edition, id))
        .map(|rule| rule.name)
        .collect::<Vec<_>>()
        .join(" + ")
}

fn subject(goal: Goal) -> &'static str {
    match goal {
        Goal::Wipe => "Wipe",
        Goal::Damage => "Wounds",
        Goal::Survive => "Survive",
    }
}

fn figure(goal: Goal, score: Score) -> String {
    match goal {
        Goal::Damage => decimal(score.wounds, 2),
        _ if score.is_sure => counted(score.chance),
        _ => likelihood(score.chance),
    }
}

fn gain(goal: Goal, gain: f64) -> String {
    let (amount, places, unit) =
        if goal == Goal::Damage { (gain, 2, "wounds") } else { (100.0 * gain, 1, "percentage points") };
    format!("{}{} {unit}", if amount < 0.0 { "" } else { "+" }, decimal(amount, places))
}
