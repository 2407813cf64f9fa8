//! The lines around a board that is written over several.

use crate::rules::{Caption, Colour, PastedBoard, Position};
use crate::text::{ParseError, quote};

/// The most lines that are kept while a board is looked for in them.
const LONGEST: usize = 64;
/// A line of dashes that is further above a board than this is no part of it.
const LONGEST_HEADING: u64 = 10;

#[derive(Default)]
pub struct Diagram {
    /// Those that are not blank, with their numbers.
    lines: Vec<(u64, String)>,
    pub has_rows: bool,
    /// The words just above it, if the board before has them as its own.
    shared: Option<(u64, String)>,
}

impl Diagram {
    pub fn add(&mut self, number: u64, line: &str, has_disc: bool) {
        // A long heading must leave room for the rows.
        if !self.has_rows && self.lines.len() >= LONGEST / 2 {
            self.lines.remove(0);
        }
        self.lines.push((number, line.to_owned()));
        self.has_rows |= has_disc;
    }

    pub fn is_full(&self) -> bool {
        self.lines.len() >= LONGEST
    }

    /// Forgets the ruled lines of a heading that has gone on until line `number`.
    pub fn end_paragraph(&mut self, number: u64) {
        if self.lines.first().is_some_and(|(first, _)| number - first > LONGEST_HEADING) {
            self.lines.retain(|(_, line)| !PastedBoard::is_row(line));
        }
    }

    pub fn has_side(&self) -> bool {
        board_of(&self.lines).is_ok_and(|board| board.side.is_some())
    }

    /// `turn` is who moves if the lines do not say.
    pub fn position(&self, turn: Option<Colour>) -> Result<Position, ParseError> {
        if let Some((number, text)) = self.shared.as_ref().filter(|_| !self.has_side()) {
            let problem = "stands between two boards; put a blank line before it or after it";
            return Err(ParseError::new(format!("{} {problem}", quote(text))).on_line(*number));
        }
        let first_row = self.lines.iter().find(|(_, line)| PastedBoard::is_row(line));
        board_of(&self.lines).and_then(|board| board.position(turn)).map_err(|error| ParseError {
            line: error.line.or(first_row.map(|(number, _)| *number)),
            ..error
        })
    }

    /// If the board is whole, takes away the lines that head another, whose first row is `number`.
    pub fn split_off_next(&mut self, number: u64) -> Option<Self> {
        let end = self.lines.iter().rposition(|(_, line)| PastedBoard::is_row(line))? + 1;
        let has_side = board_of(&self.lines[..end]).ok()?.side.is_some();
        let after_blank =
            (end..self.lines.len()).rfind(|at| self.lines[*at].0 > self.lines[at - 1].0 + 1);
        let touches = self.lines.last().is_some_and(|(last, _)| last + 1 == number);
        let is_words = |at: &usize| !PastedBoard::is_heading(&self.lines[*at].1);
        let words = (end..self.lines.len()).find(is_words);
        let start = match (after_blank, words) {
            (Some(start), _) if touches || has_side => start,
            (None, Some(start)) if touches && has_side => start,
            _ => {
                let shared = words.filter(|_| touches).map(|at| self.lines[at].clone());
                return Some(Self { shared, ..Self::default() });
            }
        };
        Some(Self { lines: self.lines.split_off(start), ..Self::default() })
    }

    /// Refuses a phrase such as `White to move` among lines with no board, unless one of the
    /// positions beside them has that side to move.
    pub fn contradiction(&self, neighbours: [Option<Colour>; 2]) -> Option<ParseError> {
        neighbours.into_iter().flatten().next().filter(|_| !self.has_rows)?;
        let mut caption = Caption::default();
        self.lines.iter().for_each(|(number, line)| caption.add(*number, line));
        let named =
            caption.first_phrase().filter(|named| !neighbours.contains(&Some(named.side)))?;
        let message = format!("{} disagrees with the position beside it", quote(&named.text));
        Some(ParseError::new(message).on_line(named.line))
    }
}

fn board_of(lines: &[(u64, String)]) -> Result<PastedBoard, ParseError> {
    PastedBoard::from_lines(lines.iter().map(|(number, line)| (*number, line.as_str())))
}
