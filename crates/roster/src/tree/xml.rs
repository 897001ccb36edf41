//! A roster's XML, in the shape that New Recruit gives the same roster in JSON.

use plaguetally_format::Problem;
use quick_xml::{
    Reader,
    escape::unescape,
    events::{BytesStart, Event},
};
use serde_json::{Map, Value};

use crate::{invalid, limit};

const MOST_DEPTH: usize = 128;
const MOST_ELEMENTS: usize = 300_000;
const KEPT: [&str; 8] =
    ["name", "type", "number", "typeName", "value", "group", "catalogueName", "gameSystemName"];

struct Element {
    name: String,
    fields: Map<String, Value>,
    children: Vec<Value>,
    text: String,
}

pub fn too_deep() -> Problem {
    limit(format!("the file is nested more than {MOST_DEPTH} levels deep"))
}

pub fn from_xml(text: &str) -> Result<Value, Problem> {
    let (mut reader, mut open) = (Reader::from_str(text), Vec::<Element>::new());
    reader.config_mut().expand_empty_elements = true;
    let mut elements = 0;
    loop {
        let words = match reader.read_event().map_err(broken)? {
            Event::Start(_) if open.len() >= MOST_DEPTH => return Err(too_deep()),
            Event::Start(_) if elements >= MOST_ELEMENTS => {
                return Err(limit(format!("the file has over {MOST_ELEMENTS} XML elements")));
            }
            Event::Start(start) => {
                elements += 1;
                open.push(Element::new(&start)?);
                continue;
            }
            Event::End(_) => {
                let element = open.pop().ok_or_else(|| broken("an element ends twice"))?;
                let Some(parent) = open.last_mut() else { return Ok(element.finish()) };
                parent.adopt(element);
                continue;
            }
            Event::DocType(_) => {
                return Err(invalid(
                    "the file has a DOCTYPE, which could expand XML entities without end; no roster has one",
                ));
            }
            Event::Eof => return Err(broken("it is cut off")),
            Event::Text(words) => words.decode().map_err(broken)?.into_owned(),
            Event::CData(words) => words.decode().map_err(broken)?.into_owned(),
            Event::GeneralRef(name) => {
                unescape(&format!("&{};", name.decode().map_err(broken)?)).map_err(broken)?.into_owned()
            }
            _ => continue,
        };
        open.last_mut().into_iter().for_each(|element| element.text += &words);
    }
}

fn broken(why: impl std::fmt::Display) -> Problem {
    invalid(format!("the file is not valid XML: {}", why.to_string().chars().take(200).collect::<String>()))
}

impl Element {
    fn new(start: &BytesStart<'_>) -> Result<Self, Problem> {
        let mut fields = Map::new();
        // Checking for repeats takes the square of their number.
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(broken)?;
            if let Some(name) = KEPT.iter().find(|name| name.as_bytes() == attribute.key.as_ref()) {
                fields.insert(
                    (*name).into(),
                    unescape(&String::from_utf8_lossy(&attribute.value)).map_err(broken)?.into(),
                );
            }
        }
        Ok(Self {
            name: String::from_utf8_lossy(start.local_name().as_ref()).into(),
            fields,
            children: Vec::new(),
            text: String::new(),
        })
    }

    /// An element with a plural name is a list.
    fn adopt(&mut self, child: Self) {
        if child.name.ends_with('s') {
            self.fields.insert(child.name, child.children.into());
        } else {
            self.children.push(child.finish());
        }
    }

    fn finish(mut self) -> Value {
        if self.name == "characteristic" {
            self.fields.insert("$text".into(), self.text.into());
        }
        self.fields.into()
    }
}
