//! A whole matchup as text for an address's fragment: `v1.` and then base64url of zlib of shortened JSON.
//!
//! zlib's checksum is what reveals a cut-off or altered link.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use miniz_oxide::{deflate::compress_to_vec_zlib, inflate};
use plaguetally_rules::{Problem, Scenario, read_json, write_json};

use crate::matchup::Matchup;

/// Each is written as the control byte at its index, which JSON never holds. Part of version 1: frozen.
const COMMON: [&str; 32] = [
    "{\"version\":1,\"edition\":",
    ",\"phase\":\"",
    "\"yours\":{\"unit\":",
    "\"theirs\":{\"unit\":",
    "{\"name\":\"",
    "\",\"models\":[",
    "\"count\":",
    ",\"toughness\":",
    ",\"save\":",
    ",\"wounds\":",
    ",\"invulnerable\":",
    ",\"feel_no_pain\":",
    ",\"character\":true",
    ",\"deadly_demise\":",
    ",\"weapons\":[",
    ",\"range\":",
    "\"melee\"",
    ",\"attacks\":",
    ",\"skill\":",
    ",\"strength\":",
    ",\"ap\":",
    ",\"damage\":",
    ",\"abilities\":[\"",
    ",\"keywords\":[\"",
    ",\"rules\":[\"",
    "\"faction\":\"",
    "death-guard",
    ",\"detachments\":[\"",
    ",\"afflicts\":true,\"plague\":\"",
    "Lethal Hits",
    "Infantry",
    "\",\"",
];

const MOST_BYTES: usize = 500_000;

pub fn write(matchup: &Matchup) -> String {
    let mut json = write_json(matchup);
    for (byte, phrase) in (0u8..).zip(COMMON) {
        json = json.replace(phrase, char::from(byte).encode_utf8(&mut [0]));
    }
    format!("v1.{}", BASE64_URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(json.as_bytes(), 9)))
}

/// Reads a fragment, a whole address, or a scenario in JSON.
pub fn read(text: &str) -> Result<Matchup, Problem> {
    let text = text.trim();
    if text.starts_with('{') {
        return Matchup::from_scenario(Scenario::from_json(text)?);
    }
    // Chat programs take in the punctuation after a link.
    let fragment =
        text.rsplit('#').next().unwrap_or_default().trim_end_matches(['.', ',', ')', '>', '!', '?']);
    let damaged = || Problem::new("damaged-link", "", "the link is cut off or altered; ask for it again");
    let too_large = || Problem::new("limit", "", "the link unpacks to more than the limit of 500 KB");
    let (version, packed) =
        fragment.strip_prefix('v').and_then(|rest| rest.split_once('.')).ok_or_else(damaged)?;
    match version.parse::<u32>() {
        Ok(1) if packed.len() > MOST_BYTES => return Err(too_large()),
        Ok(1) => {}
        Ok(2..) => return Err(newer("")),
        _ => return Err(damaged()),
    }
    let bytes = BASE64_URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?;
    let short = inflate::decompress_to_vec_zlib_with_limit(&bytes, MOST_BYTES).map_err(|error| {
        if error.status == inflate::TINFLStatus::HasMoreOutput { too_large() } else { damaged() }
    })?;
    let mut json = String::new();
    for character in String::from_utf8(short).map_err(|_| damaged())?.chars() {
        match COMMON.get(character as usize) {
            Some(phrase) => json.push_str(phrase),
            None => json.push(character),
        }
    }
    // The checksum held, so what this release does not know was written by a later one.
    let checked = read_json(&json, "link", 2).and_then(|matchup: Matchup| {
        matchup.check()?;
        crate::duel::Duel::new(&matchup).map(|_| matchup)
    });
    checked.map_err(
        |problem| if problem.code.starts_with("un") { newer(&format!(" ({problem})")) } else { problem },
    )
}

fn newer(detail: &str) -> Problem {
    Problem::new(
        "unsupported-version",
        "",
        format!("the link is from a newer release of Plaguetally; update and try again{detail}"),
    )
}
