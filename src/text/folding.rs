//! Replaces the look-alike characters that editors, chat programs and keyboards put in for ASCII.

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

/// `line` without the spaces, invisible marks and padding that editors leave around it.
pub fn trimmed(line: &str) -> &str {
    line.trim_matches(|c: char| c == '\0' || matches!(plain(c), None | Some(' ' | '\n')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn look_alikes_become_ascii_and_each_line_end_one_line_feed() {
        assert_eq!(plain_text("\u{feff}ｆ５\u{a0}–\r\n\ré"), "f5 -\n\né");
    }
}
