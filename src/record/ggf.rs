//! GGF: each game is a run of `KEY[value]` between `(;` and `;)`.

use std::fmt::Write;

use super::reader::{TextReader, trimmed};
use super::{Fault, Found, LONGEST_GAME, Moves, Record, Score, obf, parse_score, pgn, tags};
use crate::rules::typed::{plain_text, quote};
use crate::rules::{Colour, Game, Position, Size, is_pass_word};

const FIELDS: [&str; 4] = ["EV", "DT", "PB", "PW"];
/// Ours: a tag whose key GGF cannot hold.
const WRAPPED: &str = "TAG";
/// Ours: a score that does not follow from `RE`.
const SCORE: &str = "SCORE";
const RESERVED: [&str; 6] = ["GM", "BO", "B", "W", WRAPPED, SCORE];
/// How a game starts. Inside a value, it shows that the game before was cut short.
const RESTART: &str = "(;GM[";

/// Whether a game starts on this line.
pub(super) fn has_start(line: &str) -> bool {
    line.split_once("(;").is_some_and(|(_, rest)| rest.is_empty() || rest.contains('['))
}

/// Cuts the text into games. It goes by characters, as a file may be one long line.
#[derive(Default)]
pub(super) struct Reader {
    /// The open game after its `(;`, or between games the last few characters.
    text: String,
    /// The line that the open game starts on.
    opened: Option<u64>,
    is_in_value: bool,
    is_skipping: bool,
    has_text: bool,
    lines_ended: u64,
    games: u64,
}

impl Reader {
    fn fail(&mut self, fault: Fault, found: &mut Found) {
        self.games += 1;
        let line = self.opened.take().unwrap_or(self.lines_ended + 1);
        found.push(Err(fault.on_line(self.games, line)));
    }

    fn open(&mut self, text: &str, found: &mut Found) {
        self.cut_short(found);
        (self.opened, self.is_skipping) = (Some(self.lines_ended + 1), false);
        self.is_in_value = text.ends_with('[');
        self.text = text.to_owned();
    }

    fn cut_short(&mut self, found: &mut Found) {
        if self.opened.is_some() {
            self.fail(Fault::new("the game is cut short: its closing ';)' is missing"), found);
        }
    }

    /// Text between games is passed over, unless games would be lost with it.
    fn check_line_between(&mut self, found: &mut Found) {
        if self.opened.is_some() || self.is_skipping {
            return;
        }
        let text = self.text.strip_suffix('\n').unwrap_or(&self.text);
        let line = trimmed(text.rsplit('\n').next().unwrap_or(text));
        let game = Game::from_transcript(line, Position::default());
        if pgn::is_tag(line) || game.is_ok_and(|game| game.transcript().len() > 2) {
            let message =
                format!("found {}, which is not GGF; keep one format a file", quote(line));
            self.fail(Fault::new(message), found);
            self.is_skipping = true;
        }
    }

    fn close(&mut self, found: &mut Found) {
        let Some(first_line) = self.opened.take() else { return };
        self.games += 1;
        let body = self.text.trim_end_matches([';', ')']);
        found.push(game(body).map_err(|(at, fault)| {
            fault.on_line(self.games, first_line + body[..at].matches('\n').count() as u64)
        }));
        self.text.clear();
    }
}

impl TextReader for Reader {
    fn text(&mut self, text: &str, found: &mut Found) {
        self.has_text |= !trimmed(text).is_empty();
        for character in text.chars() {
            self.text.push(character);
            let is_open = self.opened.is_some();
            match character {
                '\n' => {
                    self.check_line_between(found);
                    self.lines_ended += 1;
                }
                ';' if !self.is_in_value && self.text.ends_with("(;") => self.open("", found),
                '[' if self.text.ends_with(RESTART) => self.open(&RESTART[2..], found),
                '[' | ']' => self.is_in_value = is_open && character == '[',
                ')' if is_open && !self.is_in_value => self.close(found),
                ')' if !is_open && !self.is_skipping && self.text.ends_with("];)") => {
                    self.fail(
                        Fault::new("a game ends here, but its opening '(;' is missing"),
                        found,
                    );
                }
                _ => {}
            }
            if self.text.len() > LONGEST_GAME {
                if self.opened.is_some() {
                    self.fail(Fault::too_long("game"), found);
                    (self.is_in_value, self.is_skipping) = (false, true);
                }
                let kept = self.text.char_indices().nth_back(RESTART.len());
                self.text.drain(..kept.map_or(0, |(at, _)| at));
            }
        }
    }

    fn finish(&mut self, found: &mut Found) {
        if self.games > 0 {
            self.check_line_between(found);
        }
        self.cut_short(found);
        if self.games == 0 && self.has_text {
            found.push(Err(Fault::new("this is no GGF: no game starts with '(;'").into()));
        }
    }
}

struct Property<'a> {
    at: usize,
    key: &'a str,
    value: &'a str,
}

/// A fault, and the offset in its game to blame.
type Placed = (usize, Fault);

fn properties(body: &str) -> Result<Vec<Property<'_>>, Placed> {
    let mut list = Vec::new();
    let mut rest = body;
    loop {
        rest = rest.trim_start_matches(|c: char| {
            c == ';' || trimmed(c.encode_utf8(&mut [0; 4])).is_empty()
        });
        let at = body.len() - rest.len();
        if rest.is_empty() {
            return Ok(list);
        }
        let parts = rest
            .split_once('[')
            .and_then(|(key, tail)| Some((key.trim_end(), tail.split_once(']')?)));
        let is_key =
            |key: &str| !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let Some((key, (value, tail))) = parts.filter(|(key, _)| is_key(key)) else {
            return Err((
                at,
                Fault::new(format!("found {} where KEY[value] belongs", quote(rest))),
            ));
        };
        list.push(Property { at, key, value });
        rest = tail;
    }
}

fn game(body: &str) -> Result<Record, Placed> {
    let list = properties(body)?;
    let find = |key: &str| list.iter().find(|property| property.key.eq_ignore_ascii_case(key));
    let mut size = Size::Eight;
    if let Some(name) = find("GM") {
        check_name(name.value.trim()).map_err(|fault| (name.at, fault))?;
    }
    if let Some(kind) = find("TY") {
        size = size_of_type(kind.value).map_err(|fault| (kind.at, fault))?.unwrap_or(size);
    }
    let start = match find("BO") {
        Some(board) => self::board(board.value).map_err(|fault| (board.at, fault))?,
        None => Position::start(size),
    };
    let mut record = Record { moves: Moves::new(start), ..Record::default() };
    let mut number = 0;
    for Property { at, key, value } in &list {
        let stored = match key.to_ascii_uppercase().as_str() {
            "GM" | "BO" | "RE" => Ok(()),
            "TY" if *value == start.size().side().to_string() => Ok(()),
            SCORE if parse_score(value).is_some() => Ok(()),
            WRAPPED => record.tags.add_wrapped(key, &unescape(value)),
            side @ ("B" | "W") => {
                number += 1;
                let side = if side == "B" { Colour::Black } else { Colour::White };
                play(&mut record.moves, number, side, value)
            }
            _ => record.store(FIELDS, key, &unescape(value)),
        };
        stored.map_err(|fault| (*at, fault))?;
    }
    record.score = find(SCORE).and_then(|score| parse_score(score.value));
    if let Some(result) =
        find("RE").filter(|result| record.score.is_none() && !is_unknown(result.value))
    {
        record.score = plain_score(result.value, find("KM").map(|komi| komi.value), &record.moves);
        if record.score.is_none() {
            record.tags.add("RE", &unescape(result.value)).map_err(|fault| (result.at, fault))?;
        }
    }
    Ok(record)
}

fn check_name(name: &str) -> Result<(), Fault> {
    match name.to_ascii_lowercase().as_str() {
        "othello" | "reversi" => Ok(()),
        "1" => Err(Fault::other_game("Go, in SGF")),
        "2" => Err(Fault::new("this is SGF, which is not read")),
        _ => Err(Fault::other_game(quote(name))),
    }
}

fn size_named(side: usize) -> Result<Size, Fault> {
    Size::new(side).ok_or_else(|| match side {
        88 => Fault::new("the board is the octagon of 88 squares; only 4x4, 6x6 and 8x8 are read"),
        _ => Fault::other_size(side),
    })
}

/// The size in a type such as `s8r18`, if it has one.
fn size_of_type(kind: &str) -> Result<Option<Size>, Fault> {
    let kind = kind.to_ascii_lowercase();
    if kind.len() <= 8 && kind.contains('a') && kind.contains(|c: char| c.is_ascii_digit()) {
        return Err(Fault::other_game("anti-Othello, where the fewest discs win"));
    }
    let digits = kind.trim_start_matches('s').split(|c: char| !c.is_ascii_digit()).next();
    digits.and_then(|side| side.parse().ok()).filter(|side| *side > 0).map(size_named).transpose()
}

fn board(value: &str) -> Result<Position, Fault> {
    let text = plain_text(value);
    let text = text.trim();
    let (side, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let size = size_named(side.parse().map_err(|_| {
        Fault::new(format!("found {} where BO has the size of the board", quote(value)))
    })?)?;
    let mut cells: String = rest.split_whitespace().collect();
    let (found, wanted) = (cells.chars().count(), usize::from(size.area()));
    if found != wanted + 1 {
        return Err(Fault::new(format!(
            "BO has {found} marks where {wanted} squares and the side to move belong"
        )));
    }
    let turn = cells.pop().map(String::from).unwrap_or_default();
    obf::position(&cells, &turn)
}

fn play(moves: &mut Moves, number: usize, side: Colour, value: &str) -> Result<(), Fault> {
    let name = value.split('/').next().unwrap_or_default().trim();
    let square = || name.parse().map_err(|error| Fault::new(format!("move {number}: {error}")));
    let ply = if is_pass_word(name) { None } else { Some(square()?) };
    let before = moves.end();
    if side != before.turn() && !before.legal_moves().is_empty() {
        let turn = before.turn();
        let message =
            format!("move {number}: {side} plays {}, but it is {turn}'s turn", quote(name));
        return Err(Fault::new(message));
    }
    // The colour is written, so a side that must pass cannot be taken to mean its opponent.
    if side == before.turn() && ply.is_some() && before.must_pass() {
        return before.after(ply).map(drop).map_err(|illegal| Fault::Illegal { number, illegal });
    }
    moves.make(number, ply)
}

fn is_unknown(result: &str) -> bool {
    matches!(result.trim(), "" | "?")
}

/// The score behind a result that is a disc difference and no more: no komi, and no flag.
fn plain_score(result: &str, komi: Option<&str>, moves: &Moves) -> Option<Score> {
    let number = |text: &str| plain_text(text).trim().parse::<f64>().ok();
    let (lead, area) = (number(result)?, f64::from(moves.end().size().area()));
    if komi.is_some_and(|komi| number(komi) != Some(0.0)) || lead.abs() > area {
        return None;
    }
    if lead % 2.0 == 0.0 {
        return Some((((area + lead) / 2.0) as u8, ((area - lead) / 2.0) as u8));
    }
    // An odd difference leaves the empty squares out, so only the board can tell the two counts.
    Some(moves.end().counts())
        .filter(|(black, white)| f64::from(*black) - f64::from(*white) == lead)
}

/// GGF has no escapes of its own. These keep the brackets whole for other readers too.
fn is_escaped(character: char) -> bool {
    character.is_ascii_control() || "%[]".contains(character)
}

fn unescape(value: &str) -> String {
    let mut parts = value.split('%');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let digits = part.get(..2).filter(|digits| !digits.starts_with('+'));
        let code = digits.and_then(|digits| u8::from_str_radix(digits, 16).ok()).map(char::from);
        match code.filter(|code| is_escaped(*code) || *code == ';') {
            Some(code) => text.extend([code].into_iter().chain(part[2..].chars())),
            None => text.extend(['%'].into_iter().chain(part.chars())),
        }
    }
    text
}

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

/// Whether a tag reads back the same when it is written as a property.
fn is_property(key: &str, value: &str, record: &Record) -> bool {
    let size = record.moves.start().size();
    match key {
        // The type is judged as it stands in the file, where an escape would add digits to it.
        "TY" if value.contains(|character| is_escaped(character) || character == ';') => false,
        "TY" => size_of_type(value).is_ok() && value != size.side().to_string(),
        "KM" => !value.contains(is_escaped),
        "RE" => {
            let komi = record.tags.get("KM").filter(|komi| is_property("KM", komi, record));
            let is_score = plain_score(value, komi.as_deref(), &record.moves).is_some();
            record.score.is_none() && !is_unknown(value) && !is_score
        }
        _ if FIELDS.contains(&key) || RESERVED.contains(&key) => false,
        _ => !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_uppercase()),
    }
}

pub(super) fn write(record: &Record) -> String {
    let (start, mut text) = (record.moves.start(), String::from("(;GM[Othello]"));
    let property = |key| record.tags.get(key).filter(|value| is_property(key, value, record));
    for (key, value) in FIELDS.into_iter().zip(record.fields()) {
        value.inspect(|value| write_property(&mut text, key, value));
    }
    for (key, value) in record.tags.iter() {
        match is_property(key, &value, record) {
            true => write_property(&mut text, key, &value),
            false => write_property(&mut text, WRAPPED, &tags::wrap(key, &value)),
        }
    }
    let side = start.size().side();
    if property("TY").is_none() {
        let _ = write!(text, "TY[{side}]");
    }
    if let Some((black, white)) = record.score {
        let result = format!("{:+}.000", i16::from(black) - i16::from(white));
        write_property(&mut text, "RE", &result);
        if plain_score(&result, property("KM").as_deref(), &record.moves) != record.score {
            let _ = write!(text, "{SCORE}[{black}-{white}]");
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
