//! A board among whatever was copied with it.
//!
//! 1. A line is a row if it starts with squares, after any label, row number, brackets or bars.
//!    Column letters, ruled lines and prose are not rows, and are passed over.
//! 2. The side to move is a word or a disc after the last square or on a line of its own, or a
//!    phrase such as `White to move` anywhere.
//! 3. In a diagram with row numbers that writes black as `B` or `X`, `*` is a legal move.
//!
//! A FEN takes the place of all three.

use super::fen::is_fen;
use super::{parse_cell, parse_side};
use crate::rules::{Colour, Position, Size, has_run_of_squares};
use crate::text::{ParseError, plain_text, quote};

const WRAPPING: [char; 10] = ['[', ']', '(', ')', '"', '\'', '`', ',', '|', '>'];

/// The board in a text, and the side to move if the text names one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PastedBoard {
    /// Black is to move if the text does not say.
    pub position: Position,
    /// Whether the text says who is to move.
    pub has_side: bool,
}

impl PastedBoard {
    /// Reads the one board in `text`.
    ///
    /// ```
    /// # use othello::{Colour, Position, Size, rules::PastedBoard};
    /// let board = PastedBoard::parse("Problem 1\n[4 ---- -O*- -*O- ---- O]")?;
    /// assert_eq!(board.position, Position::start(Size::Four).with_turn(Colour::White));
    /// # Ok::<(), othello::text::ParseError>(())
    /// ```
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let text = plain_text(text);
        let (mut rows, mut side) = (Vec::new(), None);
        for (number, line) in (1..).zip(text.lines()) {
            if let Some(fen) = fen_in(line) {
                let position = Position::from_fen(&fen).map_err(|error| error.on_line(number))?;
                return Ok(Self { position, has_side: fen.contains(' ') });
            }
            if has_run_of_squares(line) {
                let message = format!("found moves in {}, where a board belongs", quote(line));
                return Err(ParseError::new(message).on_line(number));
            }
            let (line, named) = split_side(line);
            side = side.or(named);
            rows.extend(line.split('/').filter_map(|part| Row::read(number, part)));
        }
        drop_rules(&mut rows);
        if rows.is_empty() {
            // The plain reader says best what is wrong with it.
            let position = Position::from_text(&text, Colour::Black)?;
            return Ok(Self { position, has_side: false });
        }
        let side = take_side(&mut rows).or(side);
        drop_hints(&mut rows);
        let cells = rows.iter().map(|row| (row.line, row.cells.as_str()));
        let position = Position::from_rows(cells, side.unwrap_or(Colour::Black))?;
        Ok(Self { position, has_side: side.is_some() })
    }

    /// Whether `line` holds squares of a board: a FEN, or a row of four or more.
    ///
    /// ```
    /// # use othello::rules::PastedBoard;
    /// assert!(PastedBoard::is_row("4 . . . O X . . ."));
    /// assert!(!PastedBoard::is_row("  a b c d e f g h"));
    /// ```
    pub fn is_row(line: &str) -> bool {
        let first = split_side(line).0.split('/').next().unwrap_or_default();
        fen_in(line).is_some() || Row::read(0, first).is_some_and(|row| row.len() >= 4)
    }
}

struct Row {
    line: u64,
    cells: String,
    is_numbered: bool,
    /// Whether its last cell stands alone, and so may be the side to move.
    ends_apart: bool,
    /// Whether the cells before that do not, so that it must be.
    ends_in_side: bool,
}

impl Row {
    fn read(line: u64, text: &str) -> Option<Self> {
        let text = without_frame(without_label(text));
        let unnumbered = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_numbered = unnumbered.len() < text.len();
        let body = unnumbered.strip_prefix(':').unwrap_or(unnumbered);
        let before_next_number = body.split(|c: char| c.is_ascii_digit()).next()?;
        let words: Vec<_> = before_next_number.split_whitespace().collect();
        let taken = match words.first() {
            Some(first) if is_cells(first) => {
                words.iter().take_while(|word| is_cells(word) || word.len() == 1).count()
            }
            _ => return None,
        };
        let cells = words[..taken].concat();
        let is_bullet = cells.len() < 4 && (taken < words.len() || is_numbered);
        let ends_apart = taken > 1 && words[taken - 1].len() == 1;
        let ends_in_side = ends_apart && words[taken - 2].len() >= 3;
        (!is_bullet).then_some(Self { line, cells, is_numbered, ends_apart, ends_in_side })
    }

    fn len(&self) -> usize {
        self.cells.chars().count()
    }

    fn has_disc(&self) -> bool {
        self.cells.chars().any(|cell| matches!(parse_cell(cell), Ok(Some(_))))
    }
}

/// Whether `word` is meant as squares, though one in four may be mistyped.
fn is_cells(word: &str) -> bool {
    let odd = word.chars().filter(|cell| parse_cell(*cell).is_err()).count();
    let is_ruled = word.starts_with('+') && word.ends_with('+');
    odd == 0 || (!is_ruled && word.contains(['-', '.']) && 4 * odd <= word.chars().count())
}

fn without_label(text: &str) -> &str {
    let text = text.trim().trim_start_matches("BO[");
    match text.split_once([':', '=']) {
        Some((label, rest)) if label.starts_with(char::is_alphabetic) && !is_cells(label) => rest,
        _ => text,
    }
}

/// `text` with spaces for its brackets and bars. Between bars, a blank is an empty square.
fn without_frame(text: &str) -> String {
    let text = text.replace('│', "|");
    let mut parts: Vec<&str> = text.split('|').collect();
    if let [_, inner @ .., _] = parts.as_mut_slice()
        && inner.len() >= 4
    {
        inner.iter_mut().filter(|part| part.trim().is_empty()).for_each(|part| *part = "-");
    }
    parts.join(" ").replace(WRAPPING, " ").trim().to_owned()
}

fn fen_in(line: &str) -> Option<String> {
    let words = line.split([' ', '"', '\'', ':', '=', ']', ';']).filter(|word| !word.is_empty());
    let mut words = words.skip_while(|word| !is_fen(word));
    let rows = words.next()?;
    Some(match words.next().filter(|side| parse_side(side).is_ok()) {
        Some(side) => format!("{rows} {side}"),
        None => rows.to_owned(),
    })
}

/// The line up to where it names the side to move, and that side. Notes after `;` are dropped.
fn split_side(line: &str) -> (&str, Option<Colour>) {
    const AFTER: [&str; 7] =
        [" to move", " to play", " must pass", " has no move", "'s turn", "'s move", " moves next"];
    const BEFORE: [&str; 6] = ["turn", "to move", "to play", "side", "next", "player"];
    let side =
        |word: &str| parse_side(word.trim().trim_matches(WRAPPING).trim_end_matches('.')).ok();
    let line = line.split(';').next().unwrap_or_default().trim();
    let lower = line.to_ascii_lowercase();
    if let Some((label, value)) = lower.split_once([':', '='])
        && BEFORE.iter().any(|ending| label.trim_end().ends_with(ending))
        && let Some(named) = side(value.split_whitespace().next().unwrap_or_default())
    {
        return ("", Some(named));
    }
    let phrase = AFTER.iter().find_map(|phrase| lower.find(phrase));
    let said = &line[..phrase.unwrap_or(line.len())];
    let (before, word) = said.rsplit_once([' ', '/']).unwrap_or(("", said));
    // A lone disc after squares may be one of them, and a name after prose may be the winner's.
    let is_side = phrase.is_some()
        || before.is_empty()
        || (word.len() > 4 && before.rsplit([' ', '/']).next().is_some_and(is_cells));
    match side(word) {
        Some(named) if is_side => (before, Some(named)),
        _ => (line, None),
    }
}

/// Drops the lines of dashes that frame a diagram or underline its title.
fn drop_rules(rows: &mut Vec<Row>) {
    let is_whole = |count: usize| count == 1 || Size::new(count).is_some();
    if Size::new(rows.iter().filter(|row| row.is_numbered).count()).is_some() {
        rows.retain(|row| row.is_numbered);
    } else if rows.iter().any(|row| row.is_numbered) {
        rows.retain(|row| row.is_numbered || row.has_disc());
    }
    if let Some(width) = rows.iter().find(|row| row.has_disc()).map(Row::len) {
        let is_rule = |row: &Row| row.len() != width && !row.has_disc();
        if !is_whole(rows.len()) && rows.first().is_some_and(is_rule) {
            rows.remove(0);
        }
        if !is_whole(rows.len()) {
            rows.pop_if(|row| is_rule(row));
        }
    }
}

/// Takes the side to move from the end of the last row, if that has one cell too many.
fn take_side(rows: &mut Vec<Row>) -> Option<Colour> {
    if let Some(alone) = rows.pop_if(|row| parse_side(&row.cells).is_ok()) {
        return parse_side(&alone.cells).ok();
    }
    let count = rows.len();
    let last = rows.last_mut()?;
    let has_extra = match count {
        _ if last.ends_in_side && (count == 1 || !last.is_numbered) => true,
        1 => Size::ALL.iter().any(|size| last.len() == usize::from(size.area()) + 1),
        _ => last.ends_apart && !last.is_numbered && last.len() == count + 1,
    };
    let side = parse_cell(last.cells.chars().last()?).ok()?.filter(|_| has_extra)?;
    last.cells.pop();
    Some(side)
}

fn drop_hints(rows: &mut [Row]) {
    let is_diagram = rows.len() > 1 && rows.iter().all(|row| row.is_numbered);
    if is_diagram && rows.iter().any(|row| row.cells.contains(['B', 'b', 'X', 'x', '●'])) {
        rows.iter_mut().for_each(|row| row.cells = row.cells.replace('*', "-"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cases::{multiline, table};

    #[test]
    fn pasted_boards() {
        for case in table("pasted-boards.tsv") {
            match PastedBoard::parse(&multiline(&case["text"])) {
                Ok(board) => assert_eq!(board.position.obf(), case["obf"], "{}", case["name"]),
                Err(error) => {
                    assert!(case["obf"].is_empty(), "{}: {error}", case["name"]);
                    assert!(error.message.contains(&case["error"]), "{}: {error}", case["name"]);
                }
            }
        }
    }
}
