//! Who leads whom.

use plaguetally_format::Problem;

use crate::{
    doubts::{Doubts, Place},
    draft::Draft,
    names::{Name, Names},
};

/// What a list says of a unit's leaders or bodyguards.
#[derive(Clone, Default)]
pub struct Ties {
    /// The heading that it stands under, as a number.
    pub group: usize,
    /// Set when that heading is no section's, and so may name an Attached unit.
    pub heading: Option<Heading>,
    pub is_leader: Option<bool>,
    /// Units that it names, each with its place among those of its name.
    pub partners: Vec<(Place, String, Option<usize>)>,
}

#[derive(Clone)]
pub enum Heading {
    Attached,
    Unknown(Place, String),
}

/// For each unit, the one that it leads.
pub fn bodyguards(drafts: &[Draft], doubts: &mut Doubts<'_>) -> Result<Vec<Option<usize>>, Problem> {
    let mut leads = vec![None; drafts.len()];
    let indexes: Vec<usize> = (0..drafts.len()).collect();
    for group in indexes.chunk_by(|&a, &b| drafts[a].ties.group == drafts[b].ties.group) {
        let is_joined = join(drafts, group, &mut leads);
        if let (Some(Heading::Unknown(place, words)), false) = (&drafts[group[0]].ties.heading, is_joined) {
            doubts.raise(place, words, Vec::new(), false)?;
        }
    }
    // Those that say which of several they mean go first.
    for is_numbered in [true, false] {
        for (own, draft) in drafts.iter().enumerate() {
            for (place, name, number) in
                draft.ties.partners.iter().filter(|(.., number)| number.is_some() == is_numbered)
            {
                match partner(drafts, own, name, *number, &leads) {
                    Some((leader, bodyguard)) => leads[leader] = Some(bodyguard),
                    None => _ = doubts.raise(place, name, Vec::new(), false)?,
                }
            }
        }
    }
    Ok(leads)
}

/// Returns whether the group holds an Attached unit.
fn join(drafts: &[Draft], group: &[usize], leads: &mut [Option<usize>]) -> bool {
    let heading = &drafts[group[0]].ties.heading;
    let role = |at: usize| drafts[at].ties.is_leader.or(heading.as_ref().map(|_| drafts[at].is_character()));
    let guards: Vec<usize> = group.iter().copied().filter(|&at| role(at) == Some(false)).collect();
    let mut is_joined = false;
    for &leader in group.iter().filter(|&&at| role(at) == Some(true)) {
        let is_stated = drafts[leader].ties.is_leader.is_some() || matches!(heading, Some(Heading::Attached));
        leads[leader] = match guards[..] {
            [only] if is_stated || drafts[leader].sheet.leads.contains(&drafts[only].sheet.name) => {
                Some(only)
            }
            // Where the headings are lost, leaders stand before their bodyguards.
            _ if is_stated => guards.iter().copied().find(|&guard| guard > leader).or(guards.last().copied()),
            _ => None,
        };
        is_joined |= leads[leader].is_some();
    }
    is_joined
}

/// The leader and the bodyguard, of a unit and the one that it names.
fn partner(
    drafts: &[Draft],
    own: usize,
    name: &str,
    number: Option<usize>,
    leads: &[Option<usize>],
) -> Option<(usize, usize)> {
    let (names, name) = (Names::new(drafts.iter().map(|draft| &draft.sheet.name)), Name::new(name));
    let key = &names.0[names.find(&name).or_else(|| names.guess(&name))?].key;
    let is_leader = drafts[own].is_character();
    let named = (0..drafts.len()).filter(|&at| at != own && names.0[at].key == *key);
    let mut pairs = named.map(|other| if is_leader { (own, other) } else { (other, own) });
    match number {
        Some(number) => pairs.nth(number.checked_sub(1)?),
        None => pairs.min_by_key(|&(leader, guard)| {
            (leads[leader] != Some(guard), leads[leader].is_some(), leads.contains(&Some(guard)))
        }),
    }
}
