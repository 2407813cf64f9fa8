//! The parts of a message that hold a user's text or a number.

/// `found` in quotes for a message: cut short, and with control characters spelled out.
pub fn quote(found: &str) -> String {
    let (mut quoted, longest) = (String::from("'"), 24);
    for character in found.chars().take(longest) {
        match character {
            '\'' | '"' | '\\' => quoted.push(character),
            _ => quoted.extend(character.escape_debug()),
        }
    }
    if found.chars().nth(longest).is_some() {
        quoted.push_str("...");
    }
    quoted + "'"
}

/// A number with its noun, as in `1 game` or `2 games`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quotation_is_short_and_harmless_in_a_terminal() {
        assert_eq!(quote("\u{1b}[2J"), "'\\u{1b}[2J'");
        assert_eq!(quote(&"x".repeat(99)), format!("'{}...'", "x".repeat(24)));
    }
}
