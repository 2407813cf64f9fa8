//! Finding the game count under whatever heading was pasted with it.

use super::words::is_cells;
use crate::rules::typed::quote;

/// The most characters, spaces aside, that may stand before the first board.
const LONGEST: usize = 4096;
const WANTED: &str = "the input must start with the number of games";

/// A message, and the line that it blames.
pub type Blame = (String, u64);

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
    /// The line to blame if no count comes, and its text.
    suspect: Option<(u64, String)>,
    /// A line like a board row, which may yet turn out to be the underline of a title.
    row: Option<(u64, String)>,
}

impl Heading {
    /// Takes a word. The count is known before its line ends when a board row follows it there.
    pub fn word(&mut self, word: &str, line: u64) -> Result<Option<Count>, Blame> {
        self.length += word.chars().count();
        // A byte-order mark that some program has decoded as Latin-1.
        self.words.push(word.strip_prefix("ï»¿").unwrap_or(word).to_owned());
        if self.length > LONGEST {
            let message = format!("no game count in the first {LONGEST} characters; {WANTED}");
            return Err((message, line));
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
    pub fn end_line(&mut self, line: u64) -> Result<Option<Count>, Blame> {
        let words = std::mem::take(&mut self.words);
        let (text, joined) = (words.join(" "), words.concat());
        if is_number(&text) {
            return Ok(Some(Count { games: parse_count(&text, line)?, rest: Vec::new() }));
        }
        if is_cells(&joined) && (joined.len() == 8 || joined.len() > 64) {
            if self.row.is_some() {
                return Err(self.missing_count());
            }
            self.row = Some((line, text));
        } else if !text.is_empty() {
            self.row = None;
            if self.suspect.is_none() || is_mistyped_number(&text) {
                self.suspect = Some((line, text));
            }
        }
        Ok(None)
    }

    /// The complaint when the heading has ended without a count.
    pub fn missing_count(&self) -> Blame {
        match (&self.suspect, &self.row) {
            (Some((line, text)), row) if row.is_none() || is_mistyped_number(text) => {
                (format!("found {} and no game count; {WANTED}, such as 2", quote(text)), *line)
            }
            (_, Some((line, text))) => {
                let row = quote(text);
                (format!("found the board row {row} where the game count belongs; {WANTED}"), *line)
            }
            _ => (format!("the input is empty, so there is no game count; {WANTED}"), 1),
        }
    }
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix('+').unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// `-1`, `2.5` or `2 games`.
fn is_mistyped_number(text: &str) -> bool {
    text.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit())
}

fn parse_count(number: &str, line: u64) -> Result<u64, Blame> {
    let too_large = || {
        let most = u32::MAX;
        (format!("the game count {} is too large; the most is {most}", quote(number)), line)
    };
    number.parse::<u32>().map(u64::from).map_err(|_| too_large())
}
