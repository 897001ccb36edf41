//! Letter case without Unicode's tables, which would add 8 KB to the download.

/// Lowers the Latin, Greek and Cyrillic alphabets' basic capitals, accented ones included.
pub fn lower(letter: char) -> char {
    let step = match letter {
        'A'..='Z' | 'À'..='Ö' | 'Ø'..='Þ' | 'Α'..='Ω' | 'А'..='Я' => 32,
        'Ā'..='ķ' | 'Ŋ'..='ŷ' => 1 - u32::from(letter) % 2,
        _ => 0,
    };
    char::from_u32(u32::from(letter) + step).unwrap_or(letter)
}

pub fn lowered(text: &str) -> String {
    text.chars().map(lower).collect()
}

pub fn same_word(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.chars().map(lower).eq(b.chars().map(lower))
}

/// With a capital and a full stop.
pub fn sentence(text: &str) -> String {
    let mut sentence = format!("{}.", text.trim().trim_end_matches('.'));
    sentence.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    sentence
}

#[test]
fn it_agrees_with_unicode() {
    let capitals = "KHÂRN ÛTHAR ŌKA ÑØ ΑΩ ЯД ōû×1";
    assert_eq!(lowered(capitals), capitals.to_lowercase());
}
