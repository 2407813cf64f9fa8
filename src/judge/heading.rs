//! Finding the game count under whatever heading was pasted with it.

use super::error::Fault;
use super::words::is_cells;

/// The most characters, spaces aside, that may stand before the first board.
const LONGEST: usize = 4096;

/// A fault, and its line.
pub type FaultOnLine = (Fault, u64);

/// The game count, with the words of the first board that came on its line.
pub struct Count {
    pub games: u64,
    pub rest: Vec<String>,
}

/// The text above the first board.
#[derive(Debug, Default)]
pub struct Heading {
    /// The words of the current line.
    words: Vec<String>,
    length: usize,
    /// The latest line of text.
    above: String,
    /// The line to report if no count comes, and its text.
    to_report: Option<(u64, String)>,
    /// A line like a board row, which may yet turn out to be the underline of a title.
    row: Option<(u64, String)>,
}

impl Heading {
    /// Takes the next word. If a number and then a board row share a line, this returns the count
    /// without waiting for the line to end.
    pub fn word(&mut self, word: &str, line: u64) -> Result<Option<Count>, FaultOnLine> {
        self.length += word.chars().count();
        self.words.push(word.to_owned());
        if self.length > LONGEST {
            return Err((Fault::LongHeading(LONGEST), line));
        }
        let cells = self.words.iter().rev().take_while(|word| is_cells(word)).count();
        let (before, board) = self.words.split_at(self.words.len() - cells);
        match before.last() {
            Some(number) if is_number(number) && board.concat().len() >= 8 => {
                Ok(Some(Count { games: parse_count(number, line)?, rest: board.to_vec() }))
            }
            _ => Ok(None),
        }
    }

    /// Ends a line, which is the count if it holds a number and nothing else.
    pub fn end_line(&mut self, line: u64) -> Result<Option<Count>, FaultOnLine> {
        let words = std::mem::take(&mut self.words);
        let (text, joined) = (words.join(" "), words.concat());
        if is_number(&text) {
            return Ok(Some(Count { games: parse_count(&text, line)?, rest: Vec::new() }));
        }
        if is_cells(&joined) && (joined.len() == 8 || joined.len() > 64) {
            if let Some((_, first_row)) = &self.row {
                let number = labelled_number(&self.above).ok_or_else(|| self.missing_count())?;
                let rest = first_row.split(' ').map(String::from).chain(words).collect();
                return Ok(Some(Count { games: parse_count(number, line)?, rest }));
            }
            self.row = Some((line, text));
        } else if !text.is_empty() {
            self.row = None;
            self.above.clone_from(&text);
            if self.to_report.is_none() || is_mistyped_number(&text) {
                self.to_report = Some((line, text));
            }
        }
        Ok(None)
    }

    /// The error for a heading that has ended without a count.
    pub fn missing_count(&self) -> FaultOnLine {
        match (&self.to_report, &self.row) {
            (Some((line, text)), row) if row.is_none() || is_mistyped_number(text) => {
                (Fault::NoCount(text.clone()), *line)
            }
            (_, Some((line, text))) => (Fault::RowForCount(text.clone()), *line),
            _ => (Fault::Empty, 1),
        }
    }
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix('+').unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// The number that ends a line such as `Games: 2`.
fn labelled_number(text: &str) -> Option<&str> {
    let label = text.trim_end_matches(|last: char| last.is_ascii_digit());
    let is_label = !is_mistyped_number(text) && !label.ends_with(['-', '.', ',']);
    Some(&text[label.len()..]).filter(|number| is_label && is_number(number))
}

/// Whether `text` starts like a number, as `-1`, `2.5` and `2 games` do.
fn is_mistyped_number(text: &str) -> bool {
    text.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit())
}

fn parse_count(number: &str, line: u64) -> Result<u64, FaultOnLine> {
    number.parse::<u32>().map(u64::from).map_err(|_| (Fault::HugeCount(number.into()), line))
}
