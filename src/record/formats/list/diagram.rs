//! Collects the lines of a board that is drawn over several lines, with the words around it.

use crate::rules::{Caption, Colour, PastedBoard, Position};
use crate::text::{ParseError, quote};

/// The most lines that are kept while a board is looked for in them.
const LONGEST: usize = 64;
/// A line of dashes that is further above a board than this is no part of it.
const LONGEST_HEADING: u64 = 10;

#[derive(Default)]
pub struct Diagram {
    /// The lines that are not blank, with their numbers.
    lines: Vec<(u64, String)>,
    pub has_rows: bool,
    /// Words between this board and the one before, which could belong to either.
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

    /// Handles a blank line above the board. If the heading began long before line `number`, its
    /// ruled lines cannot be rows, so they are dropped.
    pub fn end_paragraph(&mut self, number: u64) {
        if self.lines.first().is_some_and(|(first, _)| number - first > LONGEST_HEADING) {
            self.lines.retain(|(_, line)| !PastedBoard::is_row(line));
        }
    }

    pub fn has_side(&self) -> bool {
        board_of(&self.lines).is_ok_and(|board| board.side.is_some())
    }

    /// The position. `turn` is the side to move if the lines do not say.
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

    /// Starts the next diagram at the row on line `number`, if this board is already complete. Any
    /// lines that are the next board's heading move to it.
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

    /// Checks a phrase such as `White to move` in lines that have no board. It is an error if there
    /// are positions next to it and none has that side to move.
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
