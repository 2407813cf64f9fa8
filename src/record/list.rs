//! Files with one entry a line: transcripts, opening lists and OBF.

use super::reader::{LineReader, trimmed};
use super::{Fault, Format, Found, Moves, Record, VERDICTS, obf, parse_score};
use crate::rules::typed::{plain_text, quote};
use crate::rules::{Position, written_moves};

/// The tag for the name that an opening list gives to a line.
const NAME_TAG: &str = "Name";

/// A line without its comment, and without the quotes and empty cells that a spreadsheet adds.
pub(super) fn content(line: &str) -> &str {
    let line = trimmed(line);
    if line.starts_with(['%', '#']) || line.starts_with("```") {
        return "";
    }
    let line = line.split_once("//").map_or(line, |(before, _)| before);
    let line = line.split_once(" # ").map_or(line, |(before, _)| before);
    line.trim_matches([' ', ',', '"', ';'])
}

fn starts_like_square(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b'0'..=b'9', ..])
}

/// Whether a line is meant as a game, though it may be a broken one. A heading is not.
pub(super) fn is_entry(line: &str) -> bool {
    let is_square = |pair: &[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
    let has_run = line.as_bytes().windows(4).any(|four| four.chunks(2).all(is_square));
    let moves = line.rsplit('=').next().unwrap_or(line);
    let words = || moves.split([' ', ',']).filter(|word| word.chars().any(char::is_alphabetic));
    let squares = words().filter(|word| is_square(word.as_bytes())).count();
    let is_mostly_squares = 2 * squares > words().count();
    has_run
        || is_mostly_squares
        || starts_like_square(moves.trim_start_matches(|c: char| !c.is_alphabetic()))
}

pub(super) struct Reader {
    needs_position: bool,
    games: u64,
    /// The first line of a heading, which is an error unless a game follows it.
    heading: Option<(u64, String)>,
}

impl Reader {
    pub fn new(format: Format) -> Self {
        Self { needs_position: format == Format::Obf, games: 0, heading: None }
    }

    fn entry(&self, line: &str) -> Result<Record, Fault> {
        let mut record = Record::default();
        let mut moves = line;
        if self.needs_position || obf::is_like(line) {
            let (start, rest) = obf::split(line)?;
            record.moves = Moves::new(start);
            moves = rest.split('%').next().unwrap_or_default();
            if moves.contains(':') {
                let scores = obf::parse_scores(moves, start)?;
                if !scores.is_empty() {
                    record.tags.add(obf::SCORES_TAG, &obf::scores_text(&scores))?;
                }
                return Ok(record);
            }
        } else if let Some((before, name)) = split_name(line) {
            record.tags.add(NAME_TAG, name.trim())?;
            moves = before;
        }
        if let Some((before, last)) = moves.rsplit_once([' ', ',', ';']) {
            if VERDICTS.contains(&last) {
                record.tags.add("Result", last)?;
                moves = before;
            } else if let Some(score) = parse_score(last) {
                (moves, record.score) = (before, Some(score));
            }
        }
        for (number, written) in (1..).zip(written_moves(moves)) {
            record.moves.make(number, written?.played)?;
        }
        Ok(record)
    }
}

/// The moves and the name in `name = moves`, or in a run of moves with a name after it.
fn split_name(line: &str) -> Option<(&str, &str)> {
    if let Some((name, moves)) = line.rsplit_once('=') {
        return Some((moves, name)).filter(|_| is_entry(moves));
    }
    let (moves, name) = line.split_once(' ')?;
    let word = name.split_whitespace().next()?;
    // Anything that could be a mistyped move stays a move, and so an error.
    let is_word = word.chars().filter(|c| c.is_alphabetic()).count() >= 3 && !is_entry(word);
    let is_moves = written_moves(word).all(|written| written.is_ok());
    (moves.len() >= 4 && is_word && !is_moves).then_some((moves, name))
}

impl LineReader for Reader {
    fn line(&mut self, number: u64, line: Option<&str>, found: &mut Found) {
        let entry = match line.map(plain_text).as_deref().map(content) {
            None => Err(Fault::too_long("line")),
            Some("") => return,
            Some(line) if self.games == 0 && !is_entry(line) && !obf::is_like(line) => {
                self.heading.get_or_insert_with(|| (number, quote(line)));
                return;
            }
            Some(line) if line.chars().all(|c| "-=_*.".contains(c)) => return,
            Some(line) => self.entry(line),
        };
        self.games += 1;
        found.push(entry.map_err(|fault| fault.on_line(self.games, number)));
    }

    fn finish(&mut self, found: &mut Found) {
        if let Some((line, text)) = self.heading.take().filter(|_| self.games == 0) {
            let message = format!("found {text} where moves such as 'f5d6', or a position, belong");
            found.push(Err(Fault::new(message).on_line(1, line)));
        }
    }
}

/// The moves, after the position if that is not the usual start or there are no moves to show.
pub(super) fn write(record: &Record) -> String {
    let (start, moves) = (record.moves.start(), record.moves.transcript());
    if start == Position::default() && !moves.is_empty() {
        return moves + "\n";
    }
    format!("{}{moves}\n", obf::position_text(start))
}
