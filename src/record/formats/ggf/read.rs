//! One game of GGF as a record.

use super::{
    FIELDS, OUR_PREFIX, SCORE, WRAPPER, goal_of_type, is_unknown, plain_score, plain_type,
    size_named, size_of_type, unescape,
};
use crate::record::score::{is_possible, parse_score};
use crate::record::{Fault, Moves, Record, position_line};
use crate::rules::{Colour, Goal, Position, Size, is_pass_word, is_square_name};
use crate::text::{plain_text, quote, trimmed};

struct Property<'a> {
    at: usize,
    key: &'a str,
    value: &'a str,
    /// Whether it was written in one of our comments.
    is_ours: bool,
}

/// A fault, and its offset in the game.
pub type FaultAtOffset = (usize, Fault);

fn properties(body: &str) -> Result<Vec<Property<'_>>, FaultAtOffset> {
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
            return Err((at, Fault::Unexpected(rest.into(), "KEY[value]")));
        };
        let ours = value.strip_prefix(OUR_PREFIX).and_then(|ours| ours.split_once('='));
        let ours = ours.filter(|_| key == "CO");
        let (key, value) = ours.unwrap_or((key, value));
        list.push(Property { at, key, value, is_ours: ours.is_some() && !value.contains('[') });
        rest = tail;
    }
}

/// The keys in GGF's specification, other than the moves and the board, and then our own two.
const KNOWN_KEYS: [&str; 19] = [
    "GM", "PC", "DT", "PB", "PW", "RB", "RW", "TI", "TB", "TW", "TY", "RE", "KB", "KW", "KM", "CO",
    "EV", WRAPPER, SCORE,
];

/// Returns a fault if `property` looks damaged. It may be a move or the board under the wrong key,
/// a repeat, or a value that has run on into the next property.
fn sign_of_damage(property: &Property, earlier: &[Property]) -> Option<FaultAtOffset> {
    let Property { key, value, .. } = *property;
    let is = |name: &str| key.eq_ignore_ascii_case(name);
    let is_move = |key: &str| matches!(key, "B" | "W" | "b" | "w");
    let first = value.split('/').next().unwrap_or_default().trim();
    let is_ply = is_square_name(first.as_bytes()) || is_pass_word(first);
    let problem = if value.contains('[') {
        "may have lost a ']'; write a '[' in a value as %5B"
    } else if is_move(key) {
        return None;
    } else if is("BO") || is("RE") {
        earlier
            .iter()
            .rfind(|other| other.key.eq_ignore_ascii_case(key))
            .is_some_and(|other| other.value != value)
            .then_some("comes a second time; take one out")?
    } else if is_ply
        && (earlier
            .last()
            .is_some_and(|last| is_move(last.key) || (last.key == "BO" && !key.starts_with('K')))
            || !KNOWN_KEYS.into_iter().any(is))
    {
        "may be a move with a damaged key; a move has B or W"
    } else {
        let is_board = value.len() > 16 && !KNOWN_KEYS.into_iter().any(is) && board(value).is_ok();
        is_board.then_some("may be the board with a damaged key; the board has BO")?
    };
    Some((property.at, Fault::ambiguous(&format!("{key}[{value}]"), problem)))
}

/// The game in `body`.
pub fn game(body: &str) -> Result<Record, FaultAtOffset> {
    let list = properties(body)?;
    let mut others = list.iter().enumerate().filter(|(_, property)| !property.is_ours);
    others.find_map(|(n, property)| sign_of_damage(property, &list[..n])).map_or(Ok(()), Err)?;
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
    let start = start.with_goal(find("TY").map_or(Goal::Most, |kind| goal_of_type(kind.value)));
    let mut record = Record::new(Moves::new(start));
    let mut number = 0;
    for Property { at, key, value, .. } in &list {
        let stored = match key.to_ascii_uppercase().as_str() {
            "GM" | "BO" | "RE" => Ok(()),
            "TY" if *value == plain_type(start) => Ok(()),
            SCORE if parse_score(value).is_some() => Ok(()),
            WRAPPER => record.tags.add_wrapped(key, &unescape(value)),
            side @ ("B" | "W") => {
                number += 1;
                let side = if side == "B" { Colour::Black } else { Colour::White };
                record.moves.make_as(number, side, value.split('/').next().unwrap_or_default())
            }
            _ => record.store(FIELDS, key, &unescape(value)),
        };
        stored.map_err(|fault| (*at, fault))?;
    }
    record.score = find(SCORE).and_then(|score| parse_score(score.value));
    record.score.take_if(|score| !is_possible(*score, record.moves.start().size()));
    if let Some(result) =
        find("RE").filter(|result| record.score.is_none() && !is_unknown(result.value))
    {
        record.score = plain_score(result.value, find("KM").map(|komi| komi.value), &record.moves);
        if record.score.is_none() {
            record.tags.add("RE", &unescape(result.value)).map_err(|fault| (result.at, fault))?;
        }
    }
    record.take_goal_from_tags();
    Ok(record)
}

fn check_name(name: &str) -> Result<(), Fault> {
    match name.to_ascii_lowercase().as_str() {
        "othello" | "reversi" => Ok(()),
        "1" | "2" => Err(Fault::OtherFile("SGF; keep one format a file".into())),
        _ => Err(Fault::OtherGame(quote(name))),
    }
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
    position_line::position(&cells, &turn)
}
