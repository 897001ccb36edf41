//! The format's small values.

use std::{fmt, marker::PhantomData};

use plaguetally_engine::Dice;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{
        self, MapAccess, SeqAccess, Visitor,
        value::{MapAccessDeserializer, SeqAccessDeserializer},
    },
};

use crate::shorten;

pub(crate) fn one() -> i32 {
    1
}

pub(crate) fn is_one(value: &i32) -> bool {
    *value == 1
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i32", into = "i32")]
pub enum Edition {
    Tenth,
    #[default]
    Eleventh,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Shooting,
    #[default]
    Fight,
}

/// A fact about a unit's place on the table. Each is ignored on the side that it does not concern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Flag {
    HalfRange,
    Stationary,
    Charged,
    Overwatch,
    Indirect,
    Spotted,
    Cover,
    Advanced,
    Engaged,
    PlungingFire,
    TargetInCover,
    Disembarked,
}

/// A number, or dice text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount(pub Dice);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Range {
    Melee,
    Inches(f64),
}

/// One object, or a list of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Several<T>(pub Vec<T>);

impl TryFrom<i32> for Edition {
    type Error = String;

    fn try_from(number: i32) -> Result<Self, String> {
        match number {
            10 => Ok(Self::Tenth),
            11 => Ok(Self::Eleventh),
            _ => Err(format!("must be 10 or 11, not {number}")),
        }
    }
}

impl From<Edition> for i32 {
    fn from(edition: Edition) -> i32 {
        match edition {
            Edition::Tenth => 10,
            Edition::Eleventh => 11,
        }
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}th", i32::from(*self))
    }
}

impl Flag {
    /// The phase in which it matters.
    #[doc(hidden)]
    pub fn phase(self) -> Phase {
        if self == Self::Charged { Phase::Fight } else { Phase::Shooting }
    }

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Cover => "In cover",
            Self::TargetInCover => "Target in cover",
            Self::HalfRange => "Within half range",
            Self::Stationary => "Stationary",
            Self::Advanced => "Advanced",
            Self::Engaged => "Engaged",
            Self::Overwatch => "Overwatch",
            Self::Indirect => "Firing indirectly",
            Self::Spotted => "Has a spotter",
            Self::PlungingFire => "Plunging Fire",
            Self::Charged => "Charged",
            Self::Disembarked => "Disembarked",
        }
    }
}

impl Amount {
    #[doc(hidden)]
    pub fn parse(text: &str) -> Result<Self, String> {
        text.parse().map(Self).map_err(|error| format!("cannot read \"{}\": {error}", shorten(text)))
    }
}

impl Range {
    /// Forgives letter case and an inch mark.
    #[doc(hidden)]
    pub fn parse(text: &str) -> Result<Self, String> {
        let bare = text.trim().trim_end_matches(['"', '”', '″']).trim();
        if bare.eq_ignore_ascii_case("melee") {
            return Ok(Self::Melee);
        }
        let inches = bare.parse().ok().filter(|inches: &f64| inches.is_finite()).map(Self::Inches);
        inches.ok_or_else(|| format!("cannot read \"{}\": use inches or \"melee\"", shorten(text)))
    }
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_random() {
            serializer.collect_str(&self.0)
        } else {
            serializer.serialize_u32(self.0.most() as u32)
        }
    }
}

impl Serialize for Range {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Melee => serializer.serialize_str("melee"),
            Self::Inches(inches) if inches.fract() == 0.0 => serializer.serialize_i32(inches as i32),
            Self::Inches(inches) => serializer.serialize_f64(inches),
        }
    }
}

/// Reads a value that may be written as a number or as text.
struct NumberOrText<T> {
    expected: &'static str,
    number: fn(f64) -> Result<T, String>,
    text: fn(&str) -> Result<T, String>,
}

impl<T> Visitor<'_> for NumberOrText<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.expected)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<T, E> {
        self.visit_f64(number as f64)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<T, E> {
        (self.number)(number).map_err(E::custom)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        (self.text)(text).map_err(E::custom)
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = |number: f64| {
            let most = plaguetally_engine::limits::ATTACKS;
            let fits = number.fract() == 0.0 && (0.0..=most as f64).contains(&number);
            fits.then(|| Self(Dice::flat(number as u16))).ok_or_else(|| {
                "must be dice or a positive whole number, within the limit for this field".into()
            })
        };
        deserializer.deserialize_any(NumberOrText {
            expected: "a number or dice text",
            number,
            text: Self::parse,
        })
    }
}

impl<'de> Deserialize<'de> for Range {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = |inches| Ok(Self::Inches(inches));
        deserializer.deserialize_any(NumberOrText {
            expected: "inches or \"melee\"",
            number,
            text: Self::parse,
        })
    }
}

impl<T> Default for Several<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Serialize> Serialize for Several<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0[..] {
            [only] => only.serialize(serializer),
            several => several.serialize(serializer),
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Several<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct OneOrMany<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for OneOrMany<T> {
            type Value = Vec<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object, or a list of them")
            }

            fn visit_map<A: MapAccess<'de>>(self, one: A) -> Result<Vec<T>, A::Error> {
                T::deserialize(MapAccessDeserializer::new(one)).map(|one| vec![one])
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<T>, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list))
            }
        }
        deserializer.deserialize_any(OneOrMany(PhantomData)).map(Self)
    }
}

#[cfg(feature = "schema")]
mod schema {
    use std::borrow::Cow;

    use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

    use super::*;

    macro_rules! written_as {
        ($name:ident, $schema:tt) => {
            impl JsonSchema for $name {
                fn schema_name() -> Cow<'static, str> {
                    stringify!($name).into()
                }

                fn json_schema(_: &mut SchemaGenerator) -> Schema {
                    json_schema!($schema)
                }
            }
        };
    }

    written_as!(Edition, { "enum": [10, 11] });
    written_as!(Amount, { "description": "A number, or dice text such as `D6+2`.", "type": ["integer", "string"] });
    written_as!(Range, { "description": "Inches, or `melee`.", "type": ["number", "string"] });

    impl<T: JsonSchema> JsonSchema for Several<T> {
        fn schema_name() -> Cow<'static, str> {
            format!("{}s", T::schema_name()).into()
        }

        fn json_schema(generator: &mut SchemaGenerator) -> Schema {
            json_schema!({ "anyOf": [generator.subschema_for::<T>(), generator.subschema_for::<Vec<T>>()] })
        }
    }
}
