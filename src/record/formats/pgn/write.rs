//! Writing PGN that reads back as an equal record.

use std::fmt::Write;

use super::{FIELDS, WRAPPER, is_unknown, score_of};
use crate::record::clues::is_key_character;
use crate::record::score::VERDICTS;
use crate::record::{Moves, Record, VARIANT, tags};
use crate::rules::{Colour, Goal, Position};

const RESERVED: [&str; 3] = ["Result", "FEN", WRAPPER];
const LINE_WIDTH: usize = 79;

fn write_tag(text: &mut String, key: &str, value: &str) {
    text.extend(["[", key, " \""]);
    for character in value.chars() {
        match character {
            '"' | '\\' => text.extend(['\\', character]),
            _ if character.is_ascii_control() => {
                let _ = write!(text, "\\u{:04x}", u32::from(character));
            }
            _ => text.push(character),
        }
    }
    text.push_str("\"]\n");
}

pub fn write(record: &Record) -> String {
    let (tags, closing) = tags_and_closing(record);
    format!("{tags}\n{}\n\n", move_text(&record.moves, &closing))
}

/// Writes each ply on a line of its own, followed by its comment. No comment may have a `}`.
pub fn write_annotated(record: &Record, comments: &[String]) -> String {
    let (tags, closing) = tags_and_closing(record);
    let lines = plies(&record.moves).zip(comments).map(|((place, name), comment)| {
        let dots = if place % 2 == 0 { "." } else { "..." };
        format!("{}{dots} {name} {{{comment}}}\n", place / 2 + 1)
    });
    format!("{tags}\n{}{closing}\n", lines.collect::<String>())
}

/// The tag lines that go above the moves, and the result that goes after them.
fn tags_and_closing(record: &Record) -> (String, String) {
    let mut text = String::new();
    for (key, value) in FIELDS.into_iter().zip(record.fields()) {
        if let Some(value) = value {
            write_tag(&mut text, key, value);
        }
    }
    let verdict = record.tags.get("Result").filter(|result| {
        record.score.is_none() && score_of(result).is_none() && !is_unknown(result)
    });
    let result = match record.score {
        // Write `01-00`, because `1-0` would mean only that Black won.
        Some((black, white)) if black + white == 1 => format!("{black:02}-{white:02}"),
        Some((black, white)) => format!("{black}-{white}"),
        None => verdict.as_deref().unwrap_or("*").to_owned(),
    };
    write_tag(&mut text, "Result", &result);
    if record.moves.start().goal() == Goal::Fewest {
        write_tag(&mut text, VARIANT, "fewest discs wins");
    }
    if record.moves.start().with_goal(Goal::Most) != Position::default() {
        write_tag(&mut text, "FEN", &record.moves.start().fen());
    }
    for (key, value) in record.tags.iter().filter(|(key, _)| *key != "Result" || verdict.is_none())
    {
        let is_taken = FIELDS.iter().chain(&RESERVED).any(|name| name.eq_ignore_ascii_case(key));
        if is_taken || key.is_empty() || !key.chars().all(is_key_character) {
            write_tag(&mut text, WRAPPER, &tags::wrap(key, &value));
        } else {
            write_tag(&mut text, key, &value);
        }
    }
    let is_closing = record.score.is_some() || VERDICTS.contains(&result.as_str());
    (text, if is_closing { result } else { "*".into() })
}

/// The name of each ply, and its place. Black's places are even, even if White starts.
fn plies(moves: &Moves) -> impl Iterator<Item = (usize, String)> {
    let skipped = usize::from(moves.start().turn() == Colour::White);
    let names = moves.history().map(|ply| ply.map_or("--".into(), |square| square.to_string()));
    (skipped..).zip(names)
}

fn move_text(moves: &Moves, closing: &str) -> String {
    let words = plies(moves).enumerate().map(|(index, (place, name))| match place % 2 {
        0 => format!("{}. {name}", place / 2 + 1),
        _ if index == 0 => format!("1... {name}"),
        _ => name,
    });
    let (mut text, mut line_start) = (String::new(), 0);
    for word in words.chain([closing.to_owned()]) {
        if text.len() - line_start + 1 + word.len() > LINE_WIDTH {
            text.push('\n');
            line_start = text.len();
        } else if !text.is_empty() {
            text.push(' ');
        }
        text.push_str(&word);
    }
    text
}
