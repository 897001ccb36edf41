//! Who wins the whole fight.

use leptos::prelude::*;
use plaguetally_format::{Edition, Opening, Plan, Who, bounds};
use plaguetally_game::{Section, settings::MODIFIER};
use plaguetally_rulebook::spread::{Chance, decimal, mean};
use plaguetally_tactics::{
    answers::{
        Question,
        fight::{self, Answer},
    },
    fight::Fate,
    table::usual_gap,
};

use super::frame::{Distribution, SectionCard};
use crate::{
    answer::Detail,
    rules::Switches,
    state::{Asked, GameState},
    widgets::{Checkbox, Figure, Lines, Note, NumberField, Select, Table},
};

#[component]
pub fn WholeFight() -> impl IntoView {
    let (game, asked) =
        (expect_context::<GameState>(), Asked::<Answer>::about_game("fight", || Question::Fight));
    let plan = game.watch(fight::plan);
    let setting = move || {
        let Plan { opener, opening, rounds, distance, .. } = plan.get();
        let gap = distance.map(|inches| format!(" from {inches}\"")).unwrap_or_default();
        format!("{}{gap}, {rounds} round{}", name(opener, opening), if rounds > 1 { "s" } else { "" })
    };
    let figures = Memo::new(move |_| asked.get().as_ref().map(figures).unwrap_or_default());
    let rules = move |who: Who| {
        let toggles = game.watch(move |matchup| matchup.fight_toggles(who));
        view! { <Switches label=who.pick("Your rules for the fight", "Their rules for the fight") toggles explained=true /> }
    };
    view! {
        <SectionCard section=Section::Fight title="Whole fight" setting figures progress=asked.progress error=move || asked.error()>
            <Note class="verdict" text=move || asked.get().as_ref().map(verdict).unwrap_or_default() />
            <FightOpening />
            <Approach plan />
            {Who::BOTH.map(rules)}
            <Detail progress=asked.progress>{move || asked.get().map(|answer| view! { <Ending answer /> })}</Detail>
            <Note text="Every model is in reach, and no one Falls Back. The toggles above count too. Stratagems and help from other units \
                are used in the first turn only, in each phase that they fit. Weapons are chosen once, against the enemy as it starts." />
        </SectionCard>
    }
}

fn name(who: Who, opening: Opening) -> &'static str {
    match opening {
        Opening::Charge => who.pick("You charge", "They charge"),
        Opening::Engaged => who.pick("Engaged, your turn", "Engaged, their turn"),
        Opening::Intervention => {
            who.pick("Your Heroic Intervention (1 CP)", "Their Heroic Intervention (1 CP)")
        }
        Opening::CloseIntervention => who
            .pick("Your Heroic Intervention, any unit (2 CP)", "Their Heroic Intervention, any unit (2 CP)"),
    }
}

/// Who starts the fight, and how long it lasts.
#[component]
pub fn FightOpening() -> impl IntoView {
    let game = expect_context::<GameState>();
    let fight = game.settings().part(|settings| &mut settings.fight);
    let opening = fight.convert(
        |fight| (fight.opener, fight.opening),
        |fight, chosen| (fight.opener, fight.opening) = chosen,
    );
    let options = move || {
        let openings = game.with(|matchup| fight::openings(matchup.game)).iter();
        openings
            .flat_map(|&opening| Who::BOTH.map(|who| ((who, opening), name(who, opening).into())))
            .collect()
    };
    view! {
        <div class="fields">
            <Select label="It starts with" choice=opening.among(options) />
            <NumberField label="Rounds" bounds=bounds::ROUNDS value=fight.part(|fight| &mut fight.rounds) />
        </div>
    }
}

#[component]
fn Approach(plan: Memo<Plan>) -> impl IntoView {
    let game = expect_context::<GameState>();
    let (fight, opener) =
        (game.settings().part(|settings| &mut settings.fight), Memo::new(move |_| plan.get().opener));
    let is_charge = move || plan.get().opening == Opening::Charge;
    let charge = move || {
        let given = game.unit_state(opener.get()).part(|state| &mut state.overrides);
        view! {
            <NumberField label="Added to the charge" bounds=MODIFIER value=given.part(|given| &mut given.charge).or(move || plan.get().charge_modifier) />
            <Checkbox name="Re-roll a failed charge" value=given.part(|given| &mut given.reroll_charge).or(move || plan.get().charge_reroll) />
        }
    };
    view! {
        <div class="fields">
            <Show when=is_charge>
                <Checkbox name=move || opener.get().pick("You shoot first", "They shoot first") value=fight.part(|fight| &mut fight.shoot_first) />
            </Show>
            <Show when=move || is_charge() && !game.with(|matchup| matchup.game.boarding_actions)>
                <Checkbox
                    name=move || opener.get().pick("They fire Overwatch (1 CP)", "You fire Overwatch (1 CP)")
                    value=fight.part(|fight| &mut fight.overwatch)
                />
            </Show>
            <Show when=move || plan.get().opening != Opening::Engaged>
                <Checkbox name="Roll the charge" value=fight.part(|fight| &mut fight.roll_charge) />
            </Show>
            <Show when=move || plan.get().distance.is_some()>
                <NumberField
                    label="Gap in inches"
                    bounds=1..=48
                    value=fight.part(|fight| &mut fight.gap).or(move || game.with(|matchup| usual_gap(matchup.game)))
                />
            </Show>
            <Show when=move || plan.get().roll_charge>{charge}</Show>
        </div>
    }
}

fn figures(answer: &Answer) -> Vec<Figure> {
    let traded = answer.fates[1].points_lost.zip(answer.fates[0].points_lost).map(|(won, lost)| {
        let sign = if won - lost >= 0.5 { "+" } else { "" };
        Figure::new(
            "Points traded",
            format!("{sign}{}", decimal(won - lost, 0)),
            if won < lost { Who::They } else { Who::You },
        )
    });
    let wipes = [
        Figure::new("You wipe them", answer.wiped[1], Who::You),
        Figure::new("They wipe you", answer.wiped[0], Who::They),
    ];
    wipes.into_iter().chain(traded).collect()
}

fn verdict(answer: &Answer) -> String {
    let charge = answer
        .plan
        .roll_charge
        .then(|| format!("The charge succeeds {} of the time. ", Chance::counted(answer.charge)));
    let [yours, theirs] = [0, 1]
        .map(|at| format!("{} of {}", decimal(mean(&answer.fates[at].survivors), 1), answer.models[at]));
    let first = answer.strikes_first.pick("You", "They");
    format!(
        "{}{first} strike first. On average you keep {yours} models, and they keep {theirs}.",
        charge.unwrap_or_default()
    )
}

#[component]
fn Ending(answer: Answer) -> impl IntoView {
    let Answer { plan, fates, wiped, models, leaders, notes, .. } = answer;
    let is_tenth = expect_context::<GameState>().peek(|matchup| matchup.game.edition == Edition::Tenth);
    let row = |name: &str, cell: &dyn Fn(&Fate) -> Option<String>| {
        [name.to_owned()]
            .into_iter()
            .chain(fates.iter().map(|fate| cell(fate).unwrap_or("not known".into())))
            .collect::<Vec<_>>()
    };
    let chance = |chance: f64| Some(Chance::Some(chance).to_string());
    let rows = vec![
        vec!["Wiped out".into(), wiped[0].to_string(), wiped[1].to_string()],
        row("Models left", &|fate| Some(decimal(mean(&fate.survivors), 1))),
        row("Wounds lost", &|fate| Some(decimal(mean(&fate.wounds_lost), 1))),
        row(if is_tenth { "Left below half strength" } else { "Left at half strength or less" }, &|fate| {
            chance(fate.below_half)
        }),
        row("Battle-shocked next", &|fate| chance(fate.battle_shocked?)),
        row("Points slain", &|fate| Some(decimal(fate.points_lost?, 0))),
    ];
    let by_round: Vec<_> = (0..plan.rounds as usize)
        .map(|round| row(&(round + 1).to_string(), &|fate| chance(*fate.wiped_after.get(round)?)))
        .collect();
    let lives = leaders.iter().map(|(who, name, lives)| {
        format!("{} {name} lives: {}", who.pick("Your", "Their"), Chance::Some(*lives))
    });
    let survivors = Who::BOTH.map(|who| {
        let (chances, at) = (fates[who.index()].survivors.clone(), who.index());
        let least = chances.iter().position(|&chance| chance > 0.0).filter(|_| wiped[at] == Chance::Impossible);
        view! { <Distribution noun=who.pick("Your models left", "Their models left") who chances range=[least.unwrap_or(0), models[at]] /> }
    });
    view! {
        <Lines class="cautions" lines=notes />
        <Table caption="How it ends" columns=&["At the end", "Your unit", "Their unit"] rows />
        <Lines lines=lives.collect() />
        {(plan.rounds > 1).then(|| view! { <Table caption="Wiped out by each round" columns=&["Round", "Your unit", "Their unit"] rows=by_round /> })}
        {survivors}
    }
}
