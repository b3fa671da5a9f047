//! Names and numbers in the files that other programs read.

/// A string literal that means the same in Python, YAML and Godot.
pub(super) fn quoted(text: &str) -> String {
    let escape = |letter: char| -> String {
        match letter {
            '"' | '\\' => format!("\\{letter}"),
            _ if letter.is_control()
                || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}') =>
            {
                format!("\\u{:04x}", u32::from(letter))
            }
            _ => letter.to_string(),
        }
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// As short as an engine's 32 bits allow, and never with an exponent or as -0.
pub(super) fn number(value: impl Into<f64>) -> String {
    (((value.into() * 1e8).round() / 1e8) as f32 + 0.0).to_string()
}

pub(super) fn list(values: impl IntoIterator<Item = f64>, separator: &str) -> String {
    values.into_iter().map(number).collect::<Vec<String>>().join(separator)
}
