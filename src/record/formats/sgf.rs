//! SGF with `GM[2]`: a tree of `KEY[value]` in brackets, of which the first branch is the game.
//!
//! ```text
//! (;FF[4]GM[2]SZ[8]PB[North]AB[e4][d5]AW[d4][e5]PL[B]RE[W+26];B[f5];W[d6](;B[c3])(;B[c5]))
//! ```
//!
//! A square is its name, or two letters as in Go. A pass is `PA`, `pass` or nothing.

use crate::record::lines::TextReader;
use crate::record::score::score_of_lead;
use crate::record::{Fault, Found, LONGEST_GAME, Moves, Record};
use crate::rules::{Colour, Position, Size, Square, Squares, is_pass_word};
use crate::text::quote;

const FIELDS: [&str; 4] = ["EV", "DT", "PB", "PW"];
const NOT_TAGS: [&str; 8] = ["FF", "GM", "CA", "SZ", "AB", "AW", "PL", "RE"];

struct Property {
    line: u64,
    key: String,
    value: String,
}

/// Collects each game's main line. It goes by characters, as a file may be one long line.
#[derive(Default)]
pub struct Reader {
    properties: Vec<Property>,
    key: String,
    /// Whether a value has followed `key`, so that a letter starts the next one.
    is_key_used: bool,
    value: Option<String>,
    follows_backslash: bool,
    depth: usize,
    /// Whether the open game has been given, at the end of its first branch.
    is_done: bool,
    length: usize,
    lines_ended: u64,
    games: u64,
}

impl Reader {
    fn in_value(&mut self, mut value: String, character: char) {
        let is_escaped = std::mem::take(&mut self.follows_backslash);
        match character {
            ']' if !is_escaped => {
                self.is_key_used = true;
                if !self.is_done {
                    self.properties.push(Property {
                        line: self.lines_ended + 1,
                        key: self.key.clone(),
                        value,
                    });
                }
                return;
            }
            '\\' if !is_escaped => self.follows_backslash = true,
            _ if self.is_done => {}
            _ => value.push(character),
        }
        self.value = Some(value);
    }

    fn between_values(&mut self, character: char, found: &mut Found) {
        match character {
            '(' if self.depth == 0 => (self.depth, self.is_done, self.length) = (1, false, 0),
            _ if self.depth == 0 => {}
            '(' => self.depth += 1,
            ')' => {
                self.depth -= 1;
                // Brackets with no property in them are a remark between games.
                if !self.properties.is_empty() {
                    self.give(game(&self.properties), found);
                }
            }
            '[' => self.value = Some(String::new()),
            'A'..='Z' if !self.is_done => {
                if std::mem::take(&mut self.is_key_used) {
                    self.key.clear();
                }
                self.key.push(character);
            }
            ';' => self.key.clear(),
            _ => {}
        }
    }

    fn give(&mut self, game: Result<Record, (u64, Fault)>, found: &mut Found) {
        self.games += 1;
        found.push(game.map_err(|(line, fault)| fault.on_line(self.games, line)));
        self.properties.clear();
        self.is_done = true;
    }
}

impl TextReader for Reader {
    fn text(&mut self, text: &str, found: &mut Found) {
        for character in text.chars() {
            match self.value.take() {
                Some(value) => self.in_value(value, character),
                None => self.between_values(character, found),
            }
            self.lines_ended += u64::from(character == '\n');
            self.length += character.len_utf8();
            if self.length > LONGEST_GAME && self.depth > 0 && !self.is_done {
                self.give(Err((self.lines_ended + 1, Fault::TooLong("game"))), found);
            }
        }
    }

    fn finish(&mut self, found: &mut Found) {
        if self.depth > 0 && !self.is_done {
            let fault = Fault::new("the game is cut short: its closing ')' is missing");
            self.give(Err((self.lines_ended + 1, fault)), found);
        } else if self.games == 0 && self.length > 0 {
            found.push(Err(Fault::new("this is no SGF: no game starts with '(;'").into()));
        }
    }
}

fn game(properties: &[Property]) -> Result<Record, (u64, Fault)> {
    let start = start(properties).map_err(|fault| (properties[0].line, fault))?;
    let mut record = Record { moves: Moves::new(start), ..Record::default() };
    let mut number = 0;
    for Property { line, key, value } in properties {
        let stored = match key.parse::<Colour>() {
            Ok(side) => {
                number += 1;
                record.moves.make_as(number, side, &move_name(value))
            }
            // What follows a move is a remark on it.
            Err(_) if number > 0 || NOT_TAGS.contains(&key.as_str()) => Ok(()),
            Err(_) => record.store(FIELDS, key, value),
        };
        stored.map_err(|fault| (*line, fault))?;
    }
    if let Some(result) = properties.iter().find(|property| property.key == "RE") {
        record.score = lead(&result.value).and_then(|lead| score_of_lead(lead, record.moves.end()));
        if record.score.is_none() && !matches!(result.value.trim(), "" | "?") {
            record.tags.add("Result", &result.value).map_err(|fault| (result.line, fault))?;
        }
    }
    Ok(record)
}

fn start(properties: &[Property]) -> Result<Position, Fault> {
    let values =
        |key| properties.iter().filter(move |one| one.key == key).map(|one| one.value.trim());
    match values("GM").next().unwrap_or("1") {
        "2" => {}
        "1" => return Err(Fault::OtherGame("Go, in SGF".into())),
        other => return Err(Fault::OtherGame(format!("SGF's kind {}", quote(other)))),
    }
    let side = values("SZ").next().unwrap_or("8");
    let side = side.parse().map_err(|_| Fault::Unexpected(side.into(), "the size of the board"))?;
    let size = Size::new(side).ok_or(Fault::OtherSize(side))?;
    let turn = values("PL").next().map_or(Ok(Colour::Black), str::parse)?;
    let discs = |key| {
        values(key).map(|name| move_name(name).parse::<Square>()).collect::<Result<Squares, _>>()
    };
    match (discs("AB")?.0, discs("AW")?.0) {
        (0, 0) => Ok(Position::start(size).with_turn(turn)),
        (black, white) => Position::new(black, white, turn, size)
            .ok_or_else(|| Fault::new("AB and AW put discs on one square, or off the board")),
    }
}

/// A move as a transcript names it.
fn move_name(value: &str) -> String {
    match *value.trim().as_bytes() {
        [] | [b't', b't'] => "pass".into(),
        [col, row @ b'a'..=b'h'] if !is_pass_word(value) => {
            format!("{}{}", char::from(col), row - b'a' + 1)
        }
        _ => value.into(),
    }
}

/// Black's lead in `B+4`, `W+26`, `0` or `Draw`.
fn lead(result: &str) -> Option<f64> {
    match result.trim().split_once('+') {
        Some(("B", margin)) => margin.parse().ok(),
        Some(("W", margin)) => margin.parse().ok().map(|margin: f64| -margin),
        _ => matches!(result.trim(), "0" | "Draw").then_some(0.0),
    }
}
