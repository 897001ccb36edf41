//! An answer's cards.

use std::sync::Arc;

use leptos::prelude::*;
use plaguetally_armies::answer::{Bars, Block, Card, Cell, Offer, Tone};
use plaguetally_rules::spread::Spread;

use super::inquiry::Inquiry;
use crate::{
    browser,
    results::chart::Chart,
    widgets::{block, button, card, filled_fold, labelled_button, live, paragraph, table},
};

/// With `lead`, they come before the controls on a narrow screen.
pub fn cards(inquiry: Inquiry, lead: bool) -> AnyView {
    let draw = move |Card { title, folded, blocks }: Card| {
        let blocks = blocks.into_iter().map(|block| one(inquiry, block)).collect();
        if folded { block("card folds", vec![filled_fold(title, blocks)]) } else { card(title, blocks) }
    };
    let cards = live(move || block("stack", inquiry.answer.read().cards.iter().cloned().map(draw).collect()));
    view! { <div class="answer" class:lead=lead class:outdated=move || !inquiry.is_current()>{cards}</div> }
        .into_any()
}

fn one(inquiry: Inquiry, part: Block) -> AnyView {
    match part {
        Block::Text(tone, text) => {
            let class = match tone {
                Tone::Verdict => "verdict",
                Tone::Muted => "muted",
                Tone::Caution => "caution",
                Tone::Error => "error",
            };
            paragraph(class, text)
        }
        Block::Table(caption, rows) => {
            let head: Vec<&str> = rows.iter().take(1).flatten().map(String::as_str).collect();
            table(caption, &head, rows.iter().skip(1).cloned().collect())
        }
        Block::Chart(Bars { noun, who, chances, range }) => {
            let chart = Chart::new(&noun, &Spread::new(&chances, Some(range)), range[1], false);
            block(
                who.pick("way you", "way they"),
                vec![chart.view(), filled_fold(format!("{noun}, as a table"), vec![chart.table()])],
            )
        }
        Block::Offer(Offer { title, figure, detail, buttons }) => {
            let buttons = buttons.into_iter().map(|(label, tap)| {
                let (class, name) =
                    (if label == "Applied" { "primary" } else { "quiet" }, format!("{label}: {title}"));
                labelled_button(class, label, Some(name), Arc::new(move || inquiry.tap(tap.clone())))
            });
            let buttons = block("row", buttons.collect());
            block(
                "offer",
                vec![
                    paragraph("source", title),
                    paragraph("amount", figure),
                    paragraph("muted", detail),
                    buttons,
                ],
            )
        }
        Block::Heat(caption, columns, rows) => heat(inquiry, caption, columns, rows),
        Block::Download(label, name, text) => button("quiet", label, move || browser::download(&name, &text)),
    }
}

fn heat(inquiry: Inquiry, caption: String, columns: Vec<String>, rows: Vec<(String, Vec<Cell>)>) -> AnyView {
    const HEATS: [&str; 6] = ["heat0", "heat1", "heat2", "heat3", "heat4", "heat5"];
    let head: Vec<AnyView> = columns
        .iter()
        .map(|name| view! { <th scope="col"><span>{name.clone()}</span></th> }.into_any())
        .collect();
    let rows = rows.into_iter().map(|(name, cells)| {
        let cells = cells.into_iter().zip(&columns).map(|(Cell { text, heat, tap }, target)| {
            let (class, label) = (HEATS[usize::from(heat.min(5))], format!("{text}: {name} against {target}"));
            view! { <td>{labelled_button(class, text, Some(label), Arc::new(move || inquiry.tap(tap.clone())))}</td> }.into_any()
        });
        let cells: Vec<AnyView> = cells.collect();
        view! { <tr><th scope="row">{name}</th> {cells}</tr> }.into_any()
    });
    let rows: Vec<AnyView> = rows.collect();
    view! { <div class="heat"><table><caption>{caption}</caption><thead><tr><td></td>{head}</tr></thead><tbody>{rows}</tbody></table></div> }.into_any()
}
