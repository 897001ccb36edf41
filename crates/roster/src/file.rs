//! From a file's bytes to text, or to a tree of selections.

use std::io::{Cursor, Read};

use encoding_rs::UTF_8;
use plaguetally_format::Problem;
use serde_json::Value;

use crate::{invalid, limit, tree};

pub const MOST_BYTES: usize = 10_000_000;
const MOST_UNPACKED: u64 = 50_000_000;

pub enum Contents {
    Text(String),
    /// A BattleScribe roster, in the shape that New Recruit gives it in JSON.
    Tree(Value),
}

/// The file as text. A byte order mark names its encoding, which is otherwise UTF-8.
pub fn text(bytes: &[u8]) -> Result<String, Problem> {
    if bytes.len() > MOST_BYTES {
        return Err(limit("the file is over the limit of 10 MB"));
    }
    let unzipped = bytes.starts_with(b"PK\x03\x04").then(|| unzip(bytes)).transpose()?;
    let (text, _, is_malformed) = UTF_8.decode(unzipped.as_deref().unwrap_or(bytes));
    if is_malformed || text.matches('\0').nth(2).is_some() || text.trim_start().starts_with("%PDF") {
        return Err(invalid(
            "this is not a text, .ros, .rosz or .json file in UTF-8; save the list as one of those, or paste it",
        ));
    }
    Ok(text.into_owned())
}

pub fn open(bytes: &[u8]) -> Result<Contents, Problem> {
    let text = as_exported(&text(bytes)?);
    // A chat may have put a code fence around it.
    let start = pattern!(r"^\s*(```\w*\s*)?")
        .find(&text)
        .map_or(&*text, |fence| &text[fence.end()..])
        .trim_end()
        .trim_end_matches('`');
    let mut root = match start.as_bytes() {
        [] => return Err(invalid("the list is empty")),
        [b'<', ..] => tree::from_xml(start)?,
        [b'{', ..] | [b'[', b'[' | b'{', ..] => {
            serde_json::from_str(start).map_err(|error| match error.to_string() {
                text if text.starts_with("recursion") => tree::too_deep(),
                text => invalid(format!("the file is cut off, or is not valid JSON: {text}")),
            })?
        }
        _ if start.contains("<roster ") || start.contains("\"roster\":") => {
            return Err(invalid("there is other text before the roster's XML or JSON; remove that text"));
        }
        _ => return Ok(Contents::Text(text)),
    };
    let roster = root.get_mut("roster").map(Value::take).unwrap_or(root);
    if roster.get("forces").is_none() {
        return Err(invalid(
            "this file holds no roster; export the list as text, .ros, .rosz or New Recruit's JSON",
        ));
    }
    Ok(Contents::Tree(roster))
}

/// Undoes what a chat or a word processor does to text: quoting, and special spaces and dashes.
fn as_exported(text: &str) -> String {
    let plain = |letter: char| match letter {
        '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\r' => Some('\n'),
        // A JSON string may hold the last two, but not a line feed.
        '\n' | '\t' | '\u{2028}' | '\u{2029}' => Some(letter),
        _ if letter.is_whitespace() || letter.is_control() => Some(' '),
        _ => Some(letter),
    };
    let text: String = text.replace("\r\n", "\n").chars().filter_map(plain).collect();
    // In XML a line can start with the end of a tag.
    if text.trim_start().starts_with('<') { text } else { text.split_inclusive('\n').map(unquoted).collect() }
}

fn unquoted(mut line: &str) -> &str {
    while let Some(rest) = line.trim_start_matches(' ').strip_prefix('>') {
        line = rest.strip_prefix(' ').unwrap_or(rest);
    }
    line
}

fn unzip(bytes: &[u8]) -> Result<Vec<u8>, Problem> {
    let damaged = |why: &dyn std::fmt::Display| invalid(format!("the zip file cannot be read: {why}"));
    let too_large = || limit("the zip file unpacks to more than the limit of 50 MB");
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    if archive.decompressed_size().is_some_and(|size| size > MOST_UNPACKED.into()) {
        return Err(too_large());
    }
    let names: Vec<&str> =
        archive.file_names().filter(|name| !name.ends_with('/') && !name.starts_with("__MACOSX")).collect();
    let [name] = names[..] else {
        return Err(invalid(format!(
            "a .rosz file holds one roster, and this zip file holds {} files",
            names.len()
        )));
    };
    let (name, mut unpacked) = (name.to_owned(), Vec::new());
    let file = archive.by_name(&name).map_err(|error| damaged(&error))?;
    // The size in the header may be false.
    file.take(MOST_UNPACKED + 1).read_to_end(&mut unpacked).map_err(|error| damaged(&error))?;
    if unpacked.len() as u64 > MOST_UNPACKED { Err(too_large()) } else { Ok(unpacked) }
}
