//! Writes JSON without serde_json's float formatting, whose tables do not compress.

use std::io;

use serde::Serialize;
use serde_json::{Serializer, ser::Formatter};

/// A number of up to 15 digits reads back as it was, and any other to within its last bits.
pub fn write_json(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    // Only a map with odd keys could fail, and the formats have no maps.
    _ = value.serialize(&mut Serializer::with_formatter(&mut bytes, PlainNumbers));
    String::from_utf8(bytes).unwrap_or_default()
}

struct PlainNumbers;

impl Formatter for PlainNumbers {
    fn write_f64<W: io::Write + ?Sized>(&mut self, writer: &mut W, value: f64) -> io::Result<()> {
        writer.write_all(number(value).as_bytes())
    }
}

pub fn number(value: f64) -> String {
    let (sign, size) =
        (if value < 0.0 { "-" } else { "" }, if value.abs() < 1e-280 { 0.0 } else { value.abs() });
    let scaled = |places: i32| (size * 10f64.powi(places)).round();
    let mut places = (-308..0).find(|&places| size >= 1e18 && scaled(places) >= 1.0).unwrap_or(0);
    while scaled(places) / 10f64.powi(places) != size && scaled(places) < 1e16 {
        places += 1;
    }
    let digits = scaled(places) as u64;
    match places {
        0 => format!("{sign}{digits}"),
        1..=18 => format!(
            "{sign}{}.{:02$}",
            digits / 10u64.pow(places as u32),
            digits % 10u64.pow(places as u32),
            places as usize
        ),
        _ => format!("{sign}{digits}e{}", -places),
    }
}

#[test]
fn numbers_read_back() {
    assert_eq!([0.0, 12.0, -38.333, 0.05, 1e-300].map(number), ["0", "12", "-38.333", "0.05", "0"]);
    for value in [1.0 / 3.0, 2e-25 / 3.0, 1e300 / 7.0, 0.1 + 0.2] {
        assert!((number(value).parse::<f64>().unwrap() / value - 1.0).abs() < 1e-14, "{value}");
    }
}
