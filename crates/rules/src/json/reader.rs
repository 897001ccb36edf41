//! Reads typed values from the tree.
//!
//! A struct is handed to serde as a sequence in the order of its fields, with gaps for those omitted. Names are
//! then matched here, once, and not by code that is generated for each struct.

use std::fmt;

use serde::de::{
    self, DeserializeSeed, Deserializer, EnumAccess, Expected, SeqAccess, Unexpected, VariantAccess, Visitor,
};

use super::tree::Node;
use crate::{Problem, problem::shorten};

/// Boxed, so that a `Result` stays small. With it goes the index of a field that has yet to be named.
#[derive(Debug)]
pub struct Fault(Box<(Problem, Option<usize>)>);

const MOST_FIELDS: usize = 32;
const ABSENT: u8 = u8::MAX;

type Read<T> = Result<T, Fault>;
type Names = &'static [&'static str];

/// The entries of a list, or the fields of a struct.
struct Items<'n> {
    node: &'n Node<'n>,
    names: Names,
    /// For each name, the place of its field in the object.
    places: [u8; MOST_FIELDS],
    next: usize,
}

/// An enum's variant, and what it holds.
struct Variant<'n>(u32, &'n Node<'n>);

impl Fault {
    fn new(problem: Problem) -> Self {
        Self(Box::new((problem, None)))
    }

    fn within(mut self, step: &str) -> Self {
        let path = &mut self.0.0.path;
        *path = format!("{step}{}{path}", if path.is_empty() || path.starts_with('[') { "" } else { "." });
        self
    }
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        fault.0.0
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.0.fmt(f)
    }
}

impl std::error::Error for Fault {}

/// Serde's own messages would bring in float formatting, which is large.
impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(Problem::new("invalid-value", "", message.to_string()))
    }

    fn invalid_type(_: Unexpected<'_>, wanted: &dyn Expected) -> Self {
        Self::custom(format!("expected {wanted}"))
    }

    fn invalid_value(found: Unexpected<'_>, wanted: &dyn Expected) -> Self {
        Self::invalid_type(found, wanted)
    }

    fn invalid_length(index: usize, _: &dyn Expected) -> Self {
        Self(Box::new((Problem::new("missing-field", "", "this field is required"), Some(index))))
    }
}

impl<'n> Node<'n> {
    fn refuse(&self, wanted: &str) -> Fault {
        de::Error::custom(format!("expected {wanted}, not {}", self.describe()))
    }

    fn whole(&self) -> Read<i32> {
        match *self {
            Self::Number(number) if f64::from(number as i32) == number => Ok(number as i32),
            Self::Number(number) if number.fract() == 0.0 => Err(self.refuse("a far smaller number")),
            _ => Err(self.refuse("a whole number")),
        }
    }

    fn entries(&'n self, length: Option<usize>) -> Read<Items<'n>> {
        match self {
            Self::List(items) if length.is_none_or(|length| length == items.len()) => {
                Ok(Items { node: self, names: &[], places: [ABSENT; MOST_FIELDS], next: 0 })
            }
            Self::List(_) => Err(self.refuse("another number of entries")),
            _ => Err(self.refuse("a list")),
        }
    }

    fn fields(&'n self, names: Names) -> Read<Items<'n>> {
        let Self::Object(fields) = self else { return Err(self.refuse("an object")) };
        let mut places = [ABSENT; MOST_FIELDS];
        for (at, (key, _)) in fields.iter().enumerate() {
            let key = key.text();
            let Some(place) =
                names.iter().position(|&name| name == key).and_then(|index| places.get_mut(index))
            else {
                return Err(Fault::new(Problem::unknown("unknown-field", shorten(key), "field", key, names)));
            };
            if std::mem::replace(place, at as u8) != ABSENT {
                return Err(Fault::new(Problem::new("invalid-value", key, "this field is given twice")));
            }
        }
        Ok(Items { node: self, names, places, next: 0 })
    }

    fn variant(&'n self, names: Names) -> Read<Variant<'n>> {
        let (name, held) = match self {
            Self::Text(name) => (&**name, &Self::Null),
            Self::Object(fields) if fields.len() == 1 => (fields[0].0.text(), &fields[0].1),
            _ => return Err(de::Error::custom("expected one of this field's words, in quotes")),
        };
        let index = names.iter().position(|&known| known == name);
        index
            .map(|index| Variant(index as u32, held))
            .ok_or_else(|| Fault::new(Problem::unknown("unknown-value", "", "value", name, names)))
    }
}

impl<'n> Items<'n> {
    fn advance(&mut self) -> Option<&'n Node<'n>> {
        self.next += 1;
        match self.node {
            Node::List(items) => items.get(self.next - 1),
            Node::Object(fields) => fields
                .get(usize::from(*self.places.get(self.next - 1)?))
                .map(|(_, value)| value)
                .filter(|value| !matches!(value, Node::Null)),
            _ => None,
        }
    }

    fn blame(&self, fault: Fault) -> Fault {
        let at = self.next - 1;
        fault.within(&self.names.get(at).map_or_else(|| format!("[{at}]"), |&name| name.into()))
    }
}

fn name_missing(mut fault: Fault, names: Names) -> Fault {
    match fault.0.1.take().and_then(|index| names.get(index)) {
        Some(name) => fault.within(name),
        None => fault,
    }
}

impl<'n> SeqAccess<'n> for Items<'n> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'n>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        self.advance().map(|node| seed.deserialize(node).map_err(|fault| self.blame(fault))).transpose()
    }
}

impl<'n> Deserializer<'n> for &'n Node<'n> {
    type Error = Fault;

    /// For values that are written as a number or as text.
    fn deserialize_any<V: Visitor<'n>>(self, visitor: V) -> Read<V::Value> {
        match self {
            Node::Number(number) => visitor.visit_f64(*number),
            Node::Text(text) => visitor.visit_str(text),
            _ => Err(self.refuse(&(&visitor as &dyn Expected).to_string())),
        }
    }

    fn deserialize_bool<V: Visitor<'n>>(self, visitor: V) -> Read<V::Value> {
        if let Node::Bool(value) = self {
            visitor.visit_bool(*value)
        } else {
            Err(self.refuse("true or false"))
        }
    }

    fn deserialize_i32<V: Visitor<'n>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_i32(self.whole()?)
    }

    fn deserialize_u8<V: Visitor<'n>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_i32(visitor)
    }

    fn deserialize_u64<V: Visitor<'n>>(self, visitor: V) -> Read<V::Value> {
        self.deserialize_i32(visitor)
    }

    fn deserialize_f64<V: Visitor<'n>>(self, visitor: V) -> Read<V::Value> {
        if let Node::Number(number) = self {
            visitor.visit_f64(*number)
        } else {
            Err(self.refuse("a number"))
        }
    }

    fn deserialize_string<V: Visitor<'n>>(self, visitor: V) -> Read<V::Value> {
        if let Node::Text(text) = self { visitor.visit_str(text) } else { Err(self.refuse("text")) }
    }

    fn deserialize_option<V: Visitor<'n>>(self, visitor: V) -> Read<V::Value> {
        if let Node::Null = self { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    /// A newtype around a list can also be written as that list's one entry.
    fn deserialize_newtype_struct<V: Visitor<'n>>(self, _: &str, visitor: V) -> Read<V::Value> {
        if let Node::Object(_) = self { visitor.visit_some(self) } else { visitor.visit_newtype_struct(self) }
    }

    fn deserialize_seq<V: Visitor<'n>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_seq(&mut self.entries(None)?)
    }

    fn deserialize_tuple<V: Visitor<'n>>(self, length: usize, visitor: V) -> Read<V::Value> {
        visitor.visit_seq(&mut self.entries(Some(length))?)
    }

    fn deserialize_struct<V: Visitor<'n>>(self, _: &str, names: Names, visitor: V) -> Read<V::Value> {
        visitor.visit_seq(&mut self.fields(names)?).map_err(|fault| name_missing(fault, names))
    }

    fn deserialize_enum<V: Visitor<'n>>(self, _: &str, names: Names, visitor: V) -> Read<V::Value> {
        visitor.visit_enum(self.variant(names)?)
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'n>>
        i8 i16 i64 u16 u32 f32 char str bytes byte_buf unit unit_struct tuple_struct map identifier ignored_any
    }
}

impl<'n> EnumAccess<'n> for Variant<'n> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'n>>(self, seed: S) -> Read<(S::Value, Self)> {
        Ok((seed.deserialize(de::value::U32Deserializer::<Fault>::new(self.0))?, self))
    }
}

impl<'n> VariantAccess<'n> for Variant<'n> {
    type Error = Fault;

    fn unit_variant(self) -> Read<()> {
        if let Node::Null = self.1 {
            Ok(())
        } else {
            Err(de::Error::custom("expected one of this field's words, in quotes"))
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'n>>(self, seed: S) -> Read<S::Value> {
        seed.deserialize(self.1)
    }

    fn tuple_variant<V: Visitor<'n>>(self, length: usize, visitor: V) -> Read<V::Value> {
        self.1.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'n>>(self, names: Names, visitor: V) -> Read<V::Value> {
        self.1.deserialize_struct("", names, visitor)
    }
}
