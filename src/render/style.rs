//! What all the SVG pictures share: the palette, the frame, captions and escaping.

pub const FRAME: &str = "#22302b";
pub const FELT: &str = "#2f8a5b";
pub const GRID: &str = "#1c5c3b";
pub const CAPTION: &str = "#dfe8e3";
pub const BLACK: &str = "#141414";
pub const WHITE: &str = "#f7f7f2";
pub const LAST_MOVE: &str = "#e8453c";
pub const HIGHLIGHT: &str = "#ffd83d";
pub const WARM: &str = "#ff9a1f";
pub const COLD: &str = "#3a5bff";
pub const FONT: &str = "system-ui, Helvetica, Arial, sans-serif";

/// The dark, rounded background of a whole picture.
pub fn frame(width: u32, height: u32) -> String {
    format!(
        r##"<rect x=".5" y=".5" width="{}" height="{}" rx="8" fill="{FRAME}" stroke="#5c6b65"/>"##,
        width - 1,
        height - 1
    )
}

pub fn caption(x: u32, y: u32, anchor: &str, text: impl std::fmt::Display) -> String {
    format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{CAPTION}">{text}</text>"#)
}

/// `text` as XML character data. What XML cannot hold becomes U+FFFD.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '\t' | '\n' | '\r' => escaped.push(' '),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}
