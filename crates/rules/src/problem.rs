//! Errors and warnings, each with the field that caused it.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Problem {
    /// A stable name for the kind of problem, such as `unknown-rule`.
    pub code: &'static str,
    /// The field, such as `attackers[0].models[1].wounds`; empty for the whole input.
    pub path: String,
    pub message: String,
}

impl Problem {
    #[doc(hidden)]
    pub fn new(code: &'static str, path: impl fmt::Display, message: impl Into<String>) -> Self {
        Self { code, path: path.to_string(), message: message.into() }
    }

    /// An unknown name, with the nearest known one.
    #[doc(hidden)]
    pub fn unknown<S: AsRef<str>>(
        code: &'static str,
        path: impl fmt::Display,
        what: &str,
        name: &str,
        known: &[S],
    ) -> Self {
        let name = shorten(name);
        let typed = name.to_lowercase();
        // A fragment of a name is nearer to it than its count of missing letters suggests.
        let distance = |known: &&str| (!known.contains(&typed), strsim::osa_distance(&typed, known));
        let hint = known
            .iter()
            .map(AsRef::as_ref)
            .min_by_key(distance)
            .map(|near| format!("; did you mean \"{near}\"?"));
        Self::new(code, path, format!("unknown {what} \"{name}\"{}", hint.unwrap_or_default()))
    }
}

/// Keeps a pasted novel out of a message.
pub(crate) fn shorten(text: &str) -> String {
    match text.char_indices().nth(120) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.path.is_empty() {
            f.write_str(&self.message)
        } else {
            write!(f, "{}: {}", self.path, self.message)
        }
    }
}

impl std::error::Error for Problem {}

/// A place in the input. It is only turned into text when something is wrong there.
#[derive(Clone, Copy)]
pub(crate) enum Path<'p> {
    Root,
    Field(&'p Path<'p>, &'static str),
    Item(&'p Path<'p>, &'static str, usize),
}

impl Path<'_> {
    pub fn field(&self, name: &'static str) -> Path<'_> {
        Path::Field(self, name)
    }

    pub fn item(&self, list: &'static str, index: usize) -> Path<'_> {
        Path::Item(self, list, index)
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Root => Ok(()),
            Self::Field(Self::Root, name) => f.write_str(name),
            Self::Field(parent, name) => write!(f, "{parent}.{name}"),
            Self::Item(parent, list, index) => write!(f, "{}[{index}]", parent.field(list)),
        }
    }
}
