//! Lines as people type them: "2 rhinos, 10 plague marines with 2 plasma guns led by a tallyman".

use plaguetally_rules::Problem;

use super::{items, line::Line};
use crate::{catalogue::Catalogue, doubts::Place, draft::Draft};

pub struct Part {
    pub line: Line,
    pub unit: usize,
    pub is_guess: bool,
    /// It makes an Attached unit with the part before.
    pub is_joined: bool,
}

pub fn starts_with_unit(line: &Line, catalogue: &Catalogue<'_>) -> bool {
    unit_at(&line.head, &items::phrases(&line.head), catalogue).is_some()
}

/// Empty unless the line starts with a unit.
pub fn units(line: &Line, catalogue: &Catalogue<'_>) -> Result<Vec<Part>, Problem> {
    let (text, mut parts) = (&line.head, Vec::<(Part, Draft)>::new());
    let (phrases, mut at) = (items::phrases(text), 0);
    while let Some(phrase) = phrases.get(at) {
        let link = text[phrases[at.saturating_sub(1)].end.min(phrase.start)..phrase.start].trim();
        let words = &text[phrase.clone()];
        let is_item = parts.last().is_some_and(|(_, draft)| items::names_any(words, draft, catalogue));
        match (
            unit_at(text, &phrases[at..], catalogue).filter(|_| !is_item && parts.len() < 40),
            parts.last_mut(),
        ) {
            (Some((length, mut part)), last) => {
                let draft = Draft::new(Place::default(), "", Some(catalogue.load(part.unit)?));
                let leads = |a: &Draft, b: &Draft| a.sheet.leads.contains(&b.sheet.name);
                let is_stated = pattern!(r"(?i)led|lead|join|attach").is_match(link);
                let is_pair = |other: &(Part, Draft)| leads(&draft, &other.1) || leads(&other.1, &draft);
                let was_joined = last.is_some_and(|(last, _)| last.is_joined);
                part.is_joined = is_stated
                    || (![",", ";"].contains(&link)
                        && parts.iter().rev().take(1 + usize::from(was_joined)).any(is_pair));
                part.line = Line { number: line.number, depth: line.depth, ..part.line };
                parts.push((part, draft));
                at += length;
            }
            (None, Some((last, _))) => {
                last.line.tail += &if last.line.tail.is_empty() {
                    words.to_owned()
                } else {
                    format!("{}{words}", if link == "," { ", " } else { " and " })
                };
                at += 1;
            }
            (None, None) => return Ok(Vec::new()),
        }
    }
    let is_alone = parts.len() == 1;
    if let Some((Part { line: first, .. }, _)) = parts.first_mut() {
        (first.count, first.copies) = (line.count.or(first.count), line.copies);
        first.points = line.points.filter(|_| is_alone);
    }
    if let Some((last, _)) = parts.last_mut().filter(|_| !line.tail.is_empty()) {
        last.line.tail = format!("{}, {}", last.line.tail, line.tail);
    }
    Ok(parts.into_iter().map(|(part, _)| part).collect())
}

/// The unit that the longest run of phrases names, and that run's length.
fn unit_at(
    text: &str,
    phrases: &[std::ops::Range<usize>],
    catalogue: &Catalogue<'_>,
) -> Option<(usize, Part)> {
    (1..=phrases.len().min(3)).rev().find_map(|length| {
        let line = Line::of(&text[phrases[0].start..phrases[length - 1].end]);
        let exact = catalogue.exact(&line.head, None);
        let unit = exact.or_else(|| catalogue.guess(&line.head))?;
        Some((length, Part { line, unit, is_guess: exact.is_none(), is_joined: false }))
    })
}
