//! Characters as people type and paste them, and the error for text that cannot be read.

use thiserror::Error;

/// Text that does not say what belongs there.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{message}")]
pub struct ParseError {
    /// What was found, and what belongs there.
    pub message: String,
    /// The line, from 1, where the text has lines.
    pub line: Option<u64>,
}

impl ParseError {
    /// An error that belongs to no line.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), line: None }
    }

    /// The same error, on `line`.
    pub fn on_line(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }
}

/// The ASCII character that `typed` stands for, if it is a look-alike; `None` if it is invisible.
///
/// Every line end becomes `\n`, so the caller must count `\r\n` once. Every other space, and the
/// end-of-file marks of DOS and Unix, become `' '`.
pub fn plain(typed: char) -> Option<char> {
    Some(match typed {
        '!'..='~' => typed,
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\u{4}' | '\u{1a}' => ' ',
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => return None,
        '\u{ad}' | '\u{180e}' | '\u{2060}' | '\u{2066}'..='\u{2069}' => return None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(typed) - 0xfee0) as u8),
        _ if typed.is_whitespace() => ' ',
        _ => typed,
    })
}

/// `text` with every character made [`plain`], and one `\n` for each line end.
pub fn plain_text(text: &str) -> String {
    text.replace("\r\n", "\n").chars().filter_map(plain).collect()
}

/// `found` in quotes for a message: cut short, and with control characters spelled out.
pub fn quote(found: &str) -> String {
    const LONGEST: usize = 24;
    let mut quoted = String::from("'");
    for character in found.chars().take(LONGEST) {
        match character {
            '\'' | '"' | '\\' => quoted.push(character),
            _ => quoted.extend(character.escape_debug()),
        }
    }
    if found.chars().nth(LONGEST).is_some() {
        quoted.push_str("...");
    }
    quoted + "'"
}

/// `1 game`, `2 games`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
