//! Choices that hold for a whole army, or the whole game.

use leptos::prelude::*;
use plaguetally_format::{
    Edition, Who,
    rule::{Detachment, Kind},
};
use plaguetally_game::{
    Edit, Toggle,
    matchup::{Label, Matchup},
};

use crate::{
    state::GameState,
    widgets::{Button, Checkbox, Group, InchesField, Note, Select},
};

/// Empty if the army has none.
pub fn detachment_names(matchup: Matchup<'_>, who: Who) -> String {
    let detachments = matchup.unit(who).detachments;
    detachments
        .iter()
        .filter_map(|id| Some(matchup.book.detachment(id)?.name.as_str()))
        .collect::<Vec<_>>()
        .join(", ")
}

#[component]
pub fn ArmyChoices(who: Who) -> impl IntoView {
    let game = expect_context::<GameState>();
    let offered = game.watch(move |matchup| {
        let (Matchup { book, game }, faction) = (matchup, matchup.faction_offered(who));
        let is_listed =
            |own: &Detachment| own.is_in(game.edition) || game.army(who).detachments.contains(&own.id);
        let name = |own: &Detachment| {
            if game.edition == Edition::Tenth {
                own.name.clone()
            } else {
                format!("{} ({} DP)", own.name, own.points)
            }
        };
        let detachments = book
            .detachments()
            .filter(|(own, detachment)| faction.as_deref() == Some(own) && is_listed(detachment));
        detachments.map(|(_, own)| (own.id.clone(), name(own))).collect::<Vec<_>>()
    });
    let row = move |(id, name): (String, String)| {
        let own = id.clone();
        let value = game.bind(
            move |matchup| matchup.game.army(who).detachments.contains(&own),
            move |_, on| Edit::Detachment(who, id.clone(), on),
        );
        view! { <Checkbox name value /> }
    };
    let excess = game.watch(move |matchup| match matchup.game.edition {
        edition if matchup.book.detachments_fit(edition, &matchup.unit(who).detachments) => String::new(),
        Edition::Tenth => "An army has one detachment.".into(),
        Edition::Eleventh => {
            format!("That is over the {} Detachment Points of a 2,000-point army.", Detachment::BUDGET)
        }
    });
    view! {
        <Group label="Detachments">
            <div class="fields roomy">{move || offered.get().into_iter().map(row).collect_view()}</div>
            <Note class="caution" text=excess />
        </Group>
        <SecondChoice who />
    }
}

#[component]
fn SecondChoice(who: Who) -> impl IntoView {
    let game = expect_context::<GameState>();
    let rules = game.watch(move |matchup| {
        let faction = matchup.faction_offered(who);
        let rules = || matchup.book.rules(matchup.game.edition).filter(|rule| rule.faction == faction);
        let sources = rules().filter(|rule| {
            rule.does.iter().any(|clause| clause.unit.is_some_and(|traits| traits.second_choice))
        });
        let sources: Vec<&str> = sources.map(|rule| rule.name.as_str()).collect();
        let choices: Vec<_> = rules().filter(|rule| rule.kind == Kind::Choice).collect();
        let group = choices.first()?.group.clone().filter(|_| !sources.is_empty())?;
        let options = choices.iter().map(|rule| (Some(rule.id.clone()), rule.name.clone()));
        Some((
            group,
            sources.join(", "),
            [(None, "None".to_owned())].into_iter().chain(options).collect::<Vec<_>>(),
        ))
    });
    let value = game.bind(
        move |matchup| matchup.game.army(who).second_choice.clone(),
        move |_, id| Edit::SecondChoice(who, id),
    );
    move || {
        let (group, sources, _) = rules.get()?;
        Some(view! {
            <Select label=format!("Second {group}") choice=value.among(move || rules.get().unwrap_or_default().2) />
            <Note text=format!("From {sources}.") />
        })
    }
}

/// Toggles without previews, for where the outcome is not what they change. Nothing is drawn for none.
#[component]
pub fn Switches(
    label: &'static str,
    toggles: Memo<Vec<Toggle>>,
    #[prop(optional)] explained: bool,
) -> impl IntoView {
    let rows =
        move || toggles.get().into_iter().map(|toggle| view! { <Switch toggle explained /> }).collect_view();
    view! {
        <Show when=move || !toggles.read().is_empty()>
            <Group label><div class="fields" class:roomy=explained>{rows}</div></Group>
        </Show>
    }
}

#[component]
pub fn Switch(toggle: Toggle, #[prop(optional)] explained: bool) -> impl IntoView {
    let game = expect_context::<GameState>();
    let (Label { name, summary, cost, .. }, value) =
        (game.peek(|matchup| matchup.label(&toggle)), game.toggle(toggle.clone()));
    let objection = game.watch(move |matchup| {
        matchup.objections(&toggle).first().map(|why| format!("What-if: {why}")).unwrap_or_default()
    });
    view! {
        <div class="hinted">
            <Checkbox name=cost.map_or(name.clone(), |cost| format!("{name} ({cost})")) value />
            <Note text=if explained { summary } else { String::new() } />
            <Note class="caution" text=objection />
        </div>
    }
}

/// A button that makes an edit, and says so when the game is already as it would leave it.
#[component]
pub fn Apply(#[prop(into)] about: String, edit: Edit) -> impl IntoView {
    let (game, own) = (expect_context::<GameState>(), edit.clone());
    let is_applied = game.watch(move |Matchup { book, game }| {
        let mut edited = game.clone();
        edited.apply(book, own.clone());
        edited == *game
    });
    let text = move || if is_applied.get() { "Applied" } else { "Apply" };
    view! { <span class:applied=is_applied><Button text about on_press=move || game.edit(edit.clone()) /></span> }
}

#[component]
pub fn Distance() -> impl IntoView {
    let value = expect_context::<GameState>()
        .bind(|matchup| matchup.game.distance, |_, inches| Edit::Distance(inches));
    view! { <InchesField label="Distance in inches (optional)" value /> }
}

#[component]
pub fn BoardingActions() -> impl IntoView {
    let value = expect_context::<GameState>()
        .bind(|matchup| matchup.game.boarding_actions, |_, on| Edit::BoardingActions(on));
    view! { <Checkbox name="Boarding Actions" value /> }
}
