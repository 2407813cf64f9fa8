//! One game of SGF as a record.

use super::Property;
use crate::record::score::score_of_lead;
use crate::record::{Fault, Moves, Record};
use crate::rules::{
    Caption, Colour, PastedBoard, Position, Size, Square, Squares, Wide, is_pass_word,
    is_square_name,
};
use crate::text::quote;

const FIELDS: [&str; 4] = ["EV", "DT", "PB", "PW"];
const NOT_TAGS: [&str; 5] = ["FF", "GM", "CA", "SZ", "RE"];
const SET_UP: [&str; 4] = ["AB", "AW", "AE", "PL"];
/// The keys that draw on squares, or choose which to show.
const MARKS: [&str; 7] = ["CR", "TR", "SQ", "MA", "SL", "DD", "VW"];

/// A fault, and its line.
type FaultOnLine = (u64, Fault);

/// Reads one game. `turn` is the side to move on a board that does not say.
pub fn game(properties: &[Property], turn: Option<Colour>) -> Result<Record, FaultOnLine> {
    let first_move = properties.iter().position(|one| one.side().is_some());
    let (before, after) = properties.split_at(first_move.unwrap_or(properties.len()));
    let mut start = start(before, size(properties)?)?;
    if after.is_empty() && !before.iter().any(|one| one.key == "PL") {
        start = with_side(start, before, turn)?;
    }
    let mut record = Record::new(Moves::new(start));
    let (mut number, mut node_of_move) = (0, None);
    for property in properties {
        let (key, value) = (property.key.as_str(), property.value.as_str());
        check(property, node_of_move == Some(property.node))?;
        let stored = match property.side() {
            Some(side) => {
                (number, node_of_move) = (number + 1, Some(property.node));
                record.moves.make_as(number, side, &move_name(value))
            }
            None if SET_UP.contains(&key) && number > 0 => {
                refuse_change(property, &record.moves, number)
            }
            None if SET_UP.contains(&key) || NOT_TAGS.contains(&key) => Ok(()),
            // What follows a move is a remark on it.
            None if number > 0 && !FIELDS.contains(&key) => Ok(()),
            None => record.store(FIELDS, key, value),
        };
        stored.map_err(|fault| (property.line, fault))?;
    }
    if let Some(result) = properties.iter().find(|property| property.key == "RE") {
        record.score = lead(&result.value).and_then(|lead| score_of_lead(lead, record.moves.end()));
        if record.score.is_none() && !matches!(result.value.trim(), "" | "?") {
            record.tags.add("Result", &result.value).map_err(|fault| (result.line, fault))?;
        }
    }
    Ok(record)
}

impl Property {
    /// Whose move it is, if it is one.
    fn side(&self) -> Option<Colour> {
        self.key.parse().ok()
    }

    fn written(&self) -> String {
        format!("{}[{}]", self.key, self.value)
    }

    fn ambiguous(&self, problem: &str) -> FaultOnLine {
        (self.line, Fault::ambiguous(&self.written(), problem))
    }
}

/// Refuses a property that may be a move with a damaged key, or has run on into the next one.
fn check(property: &Property, is_beside_move: bool) -> Result<(), FaultOnLine> {
    let (key, value) = (property.key.as_str(), property.value.as_str());
    if let Some((before, _)) = value.rsplit_once('[')
        && before.ends_with(|c: char| c.is_ascii_uppercase())
    {
        return Err(property.ambiguous("may have lost a ']'"));
    }
    let is_expected = property.side().is_some()
        || [&SET_UP[..], &MARKS, &FIELDS].iter().any(|keys| keys.contains(&key))
        || (is_beside_move && matches!(key, "C" | "N" | "PV"));
    if !is_expected && (is_square_name(move_name(value).as_bytes()) || is_pass_word(value)) {
        return Err(property.ambiguous("may be a move or a disc with a damaged key"));
    }
    Ok(())
}

/// A board that has neither moves nor `PL` takes its side to move from a comment, or from `turn`.
fn with_side(
    board: Position,
    properties: &[Property],
    turn: Option<Colour>,
) -> Result<Position, FaultOnLine> {
    let mut caption = Caption::default();
    for comment in properties.iter().filter(|one| matches!(one.key.as_str(), "C" | "GN" | "N")) {
        caption.add(comment.line, &comment.value);
    }
    let side = caption.side().map(|side| side.or(turn));
    let position = side.and_then(|side| PastedBoard::bare(board).position(side));
    position.map_err(|error| (properties[0].line, error.into()))
}

/// The one value of `key`. A second is refused, since it shows that two games ran together.
fn only<'a>(properties: &'a [Property], key: &str) -> Result<Option<&'a str>, FaultOnLine> {
    let mut found = properties.iter().filter(|one| one.key == key);
    let Some(first) = found.next() else { return Ok(None) };
    match found.find(|other| other.value != first.value || other.node != first.node) {
        Some(other) => Err((
            other.line,
            Fault::new(format!("found a second {key}; a ')' may be missing before it")),
        )),
        None => Ok(Some(first.value.trim())),
    }
}

fn size(properties: &[Property]) -> Result<Size, FaultOnLine> {
    let (kind, side) = (only(properties, "GM")?, only(properties, "SZ")?.unwrap_or("8"));
    let size = match (kind.unwrap_or("1"), side.parse()) {
        ("2", Ok(side)) => Size::new(side).filter(|size| size.is_small()).ok_or_else(|| {
            Fault::new(format!(
                "the board is {side}x{side}; in SGF, only 4x4, 6x6 and 8x8 are read"
            ))
        }),
        ("2", Err(_)) => Err(Fault::Unexpected(side.into(), "the size of the board")),
        ("1", _) => Err(Fault::OtherGame("Go, in SGF".into())),
        (other, _) => Err(Fault::OtherGame(format!("SGF's kind {}", quote(other)))),
    };
    size.map_err(|fault| (properties[0].line, fault))
}

/// The position before the first move. With `AB` or `AW`, the board starts empty.
fn start(properties: &[Property], size: Size) -> Result<Position, FaultOnLine> {
    let usual = Position::start(size);
    let first_disc = properties.iter().find(|one| matches!(one.key.as_str(), "AB" | "AW"));
    let empty = Position::from_valid_bits(Wide::default(), Wide::default(), Colour::Black, size);
    let mut position = if first_disc.is_some() { empty } else { usual };
    let steps: Vec<_> =
        properties.iter().filter(|one| SET_UP.contains(&one.key.as_str())).collect();
    for node in steps.chunk_by(|one, next| one.node == next.node) {
        let mut added = [Wide::default(); 2];
        for step in node {
            position = set_up(position, step).map_err(|fault| (step.line, fault))?;
            if let Some(at) = ["AB", "AW"].iter().position(|key| *key == step.key) {
                added[at] = added[at] | squares(&step.value).map_err(|fault| (step.line, fault))?;
            }
            if added[0] & added[1] != Wide::default() {
                return Err((step.line, Fault::new("AB and AW put discs on one square")));
            }
        }
    }
    let discs = |position: Position| position.sides().0 | position.sides().1;
    if let Some(disc) = first_disc.filter(|_| discs(position) & discs(usual) == Wide::default()) {
        return Err(disc.ambiguous("may add to the usual start; list the discs in the centre too"));
    }
    Ok(position)
}

/// `position` after one of [`SET_UP`].
fn set_up(position: Position, step: &Property) -> Result<Position, Fault> {
    if step.key == "PL" {
        return Ok(position.with_turn(step.value.parse()?));
    }
    let (black, white) = position.bitboards();
    let (black, white) = match (step.key.as_str(), squares(&step.value)?) {
        ("AB", squares) => (black | squares, white & !squares),
        ("AW", squares) => (black & !squares, white | squares),
        (_, squares) => (black & !squares, white & !squares),
    };
    Position::new(black, white, position.turn(), position.size())
        .ok_or_else(|| Fault::new(format!("{} is off the board", quote(&step.written()))))
}

/// Refuses a set-up property that changes the position after a move. A record has only one start.
fn refuse_change(step: &Property, moves: &Moves, number: usize) -> Result<(), Fault> {
    let (end, changed) = (moves.end(), set_up(moves.end(), step)?);
    if changed == end || changed == end.after_forced_pass() || (step.key == "PL" && end.is_over()) {
        return Ok(());
    }
    Err(Fault::new(format!(
        "{} changes the position after move {number}; only a set-up before the first move is read",
        quote(&step.written())
    )))
}

/// The bits of one square, or of the rectangle between two, as in `aa:bc`.
fn squares(value: &str) -> Result<Wide, Fault> {
    if value.trim().is_empty() {
        return Ok(Wide::default());
    }
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let (from, to): (Square, Square) = (move_name(from).parse()?, move_name(to).parse()?);
    let is_between = |at: u8, one: u8, other: u8| (one.min(other)..=one.max(other)).contains(&at);
    let inside = Size::Sixteen.squares().filter(|at| {
        is_between(at.row(), from.row(), to.row()) && is_between(at.col(), from.col(), to.col())
    });
    Ok(inside.collect::<Squares<Wide>>().0)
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
