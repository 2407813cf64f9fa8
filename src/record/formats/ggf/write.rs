//! Writes GGF that reads back as an equal record, using only the keys in GGF's specification.

use std::fmt::Write;

use super::{
    FIELDS, OUR_PREFIX, SCORE, WRAPPER, goal_of_type, is_escaped, is_unknown, plain_score,
    plain_type, size_of_type,
};
use crate::record::{Record, lead_of, tags};

/// The standard keys that a tag can be written under directly.
const PLAIN_KEYS: [&str; 9] = ["PC", "RB", "RW", "TI", "TB", "TW", "KB", "KW", "CO"];

fn write_property(text: &mut String, key: &str, value: &str) {
    let has_bracket = value.contains(['(', ')']);
    text.extend([key, "["]);
    for character in value.chars() {
        if is_escaped(character) || (character == ';' && has_bracket) {
            let _ = write!(text, "%{:02X}", u32::from(character));
        } else {
            text.push(character);
        }
    }
    text.push(']');
}

fn write_in_comment(text: &mut String, key: &str, value: &str) {
    write_property(text, "CO", &format!("{OUR_PREFIX}{key}={value}"));
}

/// Whether a tag reads back the same when it is written as a property.
fn is_property(key: &str, value: &str, record: &Record) -> bool {
    let start = record.moves.start();
    match key {
        // The reader looks at the type before unescaping it, so an escape's digits would mislead
        // it.
        "TY" if value.contains(|character| is_escaped(character) || character == ';') => false,
        "TY" => {
            size_of_type(value).is_ok()
                && goal_of_type(value) == start.goal()
                && value != plain_type(start)
        }
        "KM" => !value.contains(is_escaped),
        "RE" => {
            let komi = record.tags.get("KM").filter(|komi| is_property("KM", komi, record));
            let is_score = plain_score(value, komi.as_deref(), &record.moves).is_some();
            record.score.is_none() && !is_unknown(value) && !is_score
        }
        _ => PLAIN_KEYS.contains(&key) && !value.starts_with(OUR_PREFIX),
    }
}

pub fn write(record: &Record) -> String {
    let (start, mut text) = (record.moves.start(), String::from("(;GM[Othello]"));
    let property = |key| record.tags.get(key).filter(|value| is_property(key, value, record));
    for (key, value) in FIELDS.into_iter().zip(record.fields()) {
        match value {
            Some(event) if key == "EV" => write_in_comment(&mut text, key, event),
            Some(value) => write_property(&mut text, key, value),
            None => {}
        }
    }
    for (key, value) in record.tags.iter() {
        if is_property(key, &value, record) {
            write_property(&mut text, key, &value);
        } else {
            write_in_comment(&mut text, WRAPPER, &tags::wrap(key, &value));
        }
    }
    let side = start.size().side();
    if property("TY").is_none() {
        let _ = write!(text, "TY[{}]", plain_type(start));
    }
    if let Some((black, white)) = record.score {
        let result = format!("{:+}.000", lead_of((black, white), start.goal()));
        write_property(&mut text, "RE", &result);
        if plain_score(&result, property("KM").as_deref(), &record.moves) != record.score {
            write_in_comment(&mut text, SCORE, &format!("{black}-{white}"));
        }
    } else if property("RE").is_none() {
        text.push_str("RE[?]");
    }
    let board = format!("{} {}", start.to_text(" "), start.turn().letter());
    let _ = write!(text, "BO[{side} {}]", board.replace('B', "*").replace('W', "O"));
    for (ply, turn) in record.moves.history().zip([start.turn(), !start.turn()].into_iter().cycle())
    {
        let name = ply.map_or("PA".into(), |square| square.to_string());
        let _ = write!(text, "{}[{name}]", turn.letter());
    }
    text + ";)\n"
}
