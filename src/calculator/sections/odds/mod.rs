//! Quick tools for the rolls around a fight, filled in from the two units.

mod fields;
mod harm;
mod movement;
mod rounds;
mod shock;

use leptos::prelude::*;
use plaguetally_format::Who;
use plaguetally_game::{Section, matchup::Matchup, settings::Tool};
use plaguetally_tactics::table::{RuleTool, Table};

use self::fields::OddsFields;
use super::frame::SectionCard;
use crate::{
    rules::BoardingActions,
    state::GameState,
    widgets::{Figure, Lines, Select},
};

#[derive(Clone, Copy, PartialEq)]
enum Roll {
    Charge,
    Threat,
    BattleShock,
    Escape,
    Hazardous,
    Demise,
    Rule,
    Aura,
    Arrivals,
}

#[component]
pub fn TableOdds() -> impl IntoView {
    let game = expect_context::<GameState>();
    let tools = game.watch(|matchup| Table::new(matchup).tools());
    let shown = game.watch(|matchup| {
        let table = Table::new(matchup);
        (roll(&matchup.game.settings.odds.tool, &table), table.who())
    });
    let odds = game.settings().part(|settings| &mut settings.odds);
    // Each tool starts from the side that usually rolls it.
    let tool = odds.convert(
        |odds| odds.tool.clone(),
        |odds, tool| (odds.tool, odds.who, odds.count) = (tool, None, None),
    );
    let side = odds.part(|odds| &mut odds.who).or(move || shown.get().1);
    let answer = game.watch(move |matchup| figures(shown.get().0, &Table::new(matchup)));
    let setting = game.watch(move |matchup| {
        let name = tools
            .get()
            .into_iter()
            .find(|(own, _)| *own == matchup.game.settings.odds.tool)
            .map_or("Charge".into(), |(_, name)| name);
        let gap = (shown.get().0 == Roll::Charge).then(|| Table::new(matchup).charge().gap).flatten();
        format!(
            "{name}{}, {} unit",
            gap.map(|gap| format!(" from {gap}\"")).unwrap_or_default(),
            shown.get().1.whose()
        )
    });
    let body = move || {
        let (roll, who) = shown.get();
        let fields = OddsFields::new(game, who);
        match roll {
            Roll::Charge => view! { <movement::Charge fields /> }.into_any(),
            Roll::Threat => view! { <movement::ThreatRange fields /> }.into_any(),
            Roll::BattleShock => view! { <shock::BattleShock fields /> }.into_any(),
            Roll::Escape => view! { <harm::DesperateEscape fields /> }.into_any(),
            Roll::Hazardous => view! { <harm::Hazardous fields /> }.into_any(),
            Roll::Demise => view! { <harm::DeadlyDemise fields /> }.into_any(),
            Roll::Rule => view! { <harm::RuleDice fields /> }.into_any(),
            Roll::Aura => view! { <rounds::Aura fields /> }.into_any(),
            Roll::Arrivals => view! { <rounds::Reinforcements fields /> }.into_any(),
        }
    };
    let boarding = game.watch(|Matchup { book, game }| {
        let rules = book
            .rules(game.edition)
            .filter(|rule| game.boarding_actions && rule.faction.is_none() && rule.is_in_mode(true));
        rules
            .filter_map(|rule| Some(format!("{} ({} CP): {}", rule.name, rule.cp?, book.summary(rule))))
            .collect::<Vec<_>>()
    });
    let (figures, error) = (Memo::new(move |_| answer.get().unwrap_or_default()), move || {
        answer.get().err().unwrap_or_default()
    });
    view! {
        <SectionCard section=Section::Odds title="Table odds" setting figures error>
            <div class="fields">
                <Select label="Roll" choice=tool.among(move || tools.get()) />
                <Select label="Unit" choice=side.one_of(&[(Who::You, "Yours"), (Who::They, "Theirs")]) />
            </div>
            {body}
            <BoardingActions />
            {move || view! { <Lines lines=boarding.get() /> }}
        </SectionCard>
    }
}

/// A rule's tool gives way to the charge in an edition without that rule.
fn roll(tool: &Tool, table: &Table<'_>) -> Roll {
    match (tool, table.rule_tool()) {
        (Tool::Charge, _) | (Tool::Rule(_), None) => Roll::Charge,
        (Tool::Threat, _) => Roll::Threat,
        (Tool::BattleShock, _) => Roll::BattleShock,
        (Tool::DesperateEscape, _) => Roll::Escape,
        (Tool::Hazardous, _) => Roll::Hazardous,
        (Tool::DeadlyDemise, _) => Roll::Demise,
        (_, Some(RuleTool::Roll)) => Roll::Rule,
        (_, Some(RuleTool::Aura)) => Roll::Aura,
        (_, Some(RuleTool::Arrivals)) => Roll::Arrivals,
    }
}

fn figures(roll: Roll, table: &Table<'_>) -> Result<Vec<Figure>, String> {
    let who = table.who();
    let figures = match roll {
        Roll::Charge => Ok(movement::charge_figures(&table.charge(), who)),
        Roll::Threat => Ok(movement::threat_figures(&table.threat(), who)),
        Roll::BattleShock => Ok(shock::figures(&table.battle_shock(), who)),
        Roll::Escape => table.desperate_escape().map(|escape| harm::escape_figures(&escape, who)),
        Roll::Hazardous => table.hazardous().map(|hazards| harm::figures("A test fails", &hazards.harm)),
        Roll::Demise => table.deadly_demise().map(|demise| harm::figures(harm::ANY, &demise.harm)),
        Roll::Rule => table.rule_roll().map(|roll| harm::rule_figures(&roll, who)),
        Roll::Aura => Ok(table.aura().map(|aura| rounds::aura_figures(&aura, who)).unwrap_or_default()),
        Roll::Arrivals => Ok(vec![Figure::new(
            "Free models",
            table.arrivals().unwrap_or_default().by_round.iter().sum::<i32>(),
            who,
        )]),
    };
    figures.map_err(|problem| plaguetally_format::sentence(&problem.message))
}
