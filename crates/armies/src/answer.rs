//! What passes between the page and its worker. Both are of one release, so none of this is versioned.

use serde::{Deserialize, Serialize};

use crate::{
    army::Army,
    matchup::{Matchup, Who},
    settings::Settings,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub matchup: Matchup,
    /// Yours and theirs, for the screens that use them.
    pub lists: Vec<Option<Army>>,
    /// A button that was pressed. The answer is then the matchup that it leads to.
    #[serde(default)]
    pub tap: Option<String>,
    /// Asks for a review of the file that comes with the request, with the player's corrections.
    #[serde(default)]
    pub review: Option<Settings>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub headline: Vec<Figure>,
    pub controls: Vec<Control>,
    pub cards: Vec<Card>,
    /// What a tap leads to.
    #[serde(default)]
    pub matchup: Option<Matchup>,
    /// What a review has read.
    #[serde(default)]
    pub army: Option<Army>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub label: String,
    pub value: String,
    /// The side that it is good for.
    #[serde(default)]
    pub favours: Option<Who>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Control {
    /// The heading that it stands under.
    pub group: String,
    pub key: String,
    pub label: String,
    pub hint: String,
    pub input: Input,
    /// While the player has not set it.
    pub usual: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    Check,
    Number(i32, i32),
    /// Its number is an index.
    Options(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub title: String,
    /// Closed until it is tapped.
    pub folded: bool,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Block {
    Text(Tone, String),
    /// A caption and rows; the first row is the head.
    Table(String, Vec<Vec<String>>),
    Chart(Bars),
    Offer(Offer),
    /// A caption, the columns' names, and each row's name and cells.
    Heat(String, Vec<String>, Vec<(String, Vec<Cell>)>),
    /// A button's label, a file's name and its text.
    Download(String, String, String),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tone {
    Verdict,
    Muted,
    Caution,
    Error,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bars {
    pub noun: String,
    pub who: Who,
    pub chances: Vec<f64>,
    /// Any count within it may be possible, however small its chance.
    pub range: [usize; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub title: String,
    pub figure: String,
    pub detail: String,
    /// Each button's label and tap.
    pub buttons: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub text: String,
    /// From 0 to 5.
    pub heat: u8,
    pub tap: String,
}
