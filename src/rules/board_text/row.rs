//! One row of a diagram, split into `LABEL NUMBER SQUARES NUMBER REST`. All but the squares are
//! optional.

use super::caption::side_of_phrase;
use super::{parse_cell, parse_side};

const WRAPPING: [char; 10] = ['[', ']', '(', ')', '"', '\'', '`', ',', '|', '>'];

/// What is written for one square, and how many characters stand before it in its line.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub mark: char,
    pub column: usize,
}

pub(super) struct Row {
    pub line: u64,
    pub label: String,
    pub left_number: Option<String>,
    pub cells: Vec<Cell>,
    text: Vec<char>,
}

impl Row {
    pub fn read(line: u64, text: &str) -> Option<Self> {
        let label = label_of(text);
        let body = " ".repeat(label.chars().count()) + &without_frame(&text[label.len()..]);
        let (number, body) = split_number(&body);
        let words = words(&body);
        words.first().filter(|(_, first)| is_cells(first))?;
        // A single odd character among the squares is taken to be a mistyped square.
        let is_square = |word: &str| is_cells(word) || (word.len() == 1 && !starts_number(word));
        let mut taken = words.iter().take_while(|(_, word)| is_square(word)).count();
        // The `O` in `O to move` is not a square.
        let last: Vec<_> = words[taken - 1..].iter().take(3).map(|(_, word)| *word).collect();
        if parse_side(last[0]).is_ok() && side_of_phrase(&last.join(" ")).is_some() {
            taken -= 1;
        }
        let cells = words[..taken].iter().flat_map(|(column, word)| (*column..).zip(word.chars()));
        let cells: Vec<_> = cells.map(|(column, mark)| Cell { mark, column }).collect();
        let is_bullet = cells.len() < 4 && (taken < words.len() || number.is_some());
        let label = label.trim_end_matches([':', '=']).trim();
        let in_label = label.rsplit(|c: char| !c.is_ascii_digit()).next().filter(|n| !n.is_empty());
        let left_number = number.or(in_label.map(String::from));
        let text = text.chars().collect();
        (!is_bullet).then(|| Self { line, label: label.to_owned(), left_number, cells, text })
    }

    pub fn marks(&self) -> String {
        self.cells.iter().map(|cell| cell.mark).collect()
    }

    pub fn has_disc(&self) -> bool {
        self.cells.iter().any(|cell| matches!(parse_cell(cell.mark), Ok(Some(_))))
    }

    /// Takes the last cell out of the row and of its text.
    pub fn take_last_cell(&mut self) {
        if let Some(mark) = self.cells.pop().and_then(|cell| self.text.get_mut(cell.column)) {
            *mark = ' ';
        }
    }

    /// The text from `column` on.
    pub fn text_from(&self, column: usize) -> String {
        self.text.iter().skip(column).collect()
    }

    /// What follows the squares.
    pub fn rest(&self) -> String {
        self.text_from(self.cells.last().map_or(0, |cell| cell.column + 1))
    }

    pub fn right_number(&self) -> Option<String> {
        let rest = without_frame(&self.rest());
        let digits: String = rest.trim_start().chars().take_while(char::is_ascii_digit).collect();
        Some(digits).filter(|digits| !digits.is_empty())
    }

    /// The spaces between cell `index` and the one before it.
    pub fn gap_before(&self, index: usize) -> usize {
        self.cells[index].column - self.cells[index - 1].column - 1
    }

    /// The indices of the cells that follow a gap wide enough to be a square left blank.
    pub fn after_holes(&self) -> impl Iterator<Item = usize> {
        let indices = || 1..self.cells.len();
        let usual = indices().map(|index| self.gap_before(index)).min().unwrap_or(0);
        indices().filter(move |index| self.gap_before(*index) > usual + 1)
    }
}

fn starts_number(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether `word` is meant as squares, though one in four may be mistyped.
fn is_cells(word: &str) -> bool {
    let odd = word.chars().filter(|cell| parse_cell(*cell).is_err()).count();
    let is_ruled = word.starts_with('+') && word.ends_with('+');
    odd == 0 || (!is_ruled && word.contains(['-', '.']) && 4 * odd <= word.chars().count())
}

/// Each word with its column. The first digit starts a word, as it does in `..XO4`.
fn words(text: &str) -> Vec<(usize, &str)> {
    let (squares, rest) =
        text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len()));
    let (mut words, mut column) = (Vec::new(), 0);
    for word in squares.split(' ') {
        words.extend((!word.is_empty()).then_some((column, word)));
        column += word.chars().count() + 1;
    }
    words.extend(rest.get(..1).map(|digit| (column, digit)));
    words
}

/// The label that `text` starts with: GGF's `BO`, or words up to a `:` or `=`. It may be empty.
fn label_of(text: &str) -> &str {
    if let Some((before, _)) = text.split_once("BO[").filter(|(before, _)| before.trim().is_empty())
    {
        return &text[..before.len() + "BO".len()];
    }
    let Some(end) = text.find([':', '=']) else { return "" };
    let label = text[..end].trim();
    let squares: String = label.split(' ').take_while(|word| is_cells(word)).collect();
    let is_squares = squares.chars().count() >= 4 || is_cells(label);
    if label.starts_with(char::is_alphabetic) && !is_squares { &text[..=end] } else { "" }
}

/// The number that `text` starts with, and `text` with spaces in its place.
fn split_number(text: &str) -> (Option<String>, String) {
    let rest = text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    let number = text[..text.len() - rest.len()].trim_start();
    if number.is_empty() {
        return (None, text.to_owned());
    }
    // The first dot in `1. ----` belongs to the number, but in `1. . X .` it is a square.
    let is_before_run =
        |after: &&str| after.split_whitespace().next().is_some_and(|w| w.len() >= 4);
    let rest =
        rest.strip_prefix(':').or(rest.strip_prefix(". ").filter(is_before_run)).unwrap_or(rest);
    let blanked = text[..text.len() - rest.len()].chars().count();
    (Some(number.to_owned()), " ".repeat(blanked) + rest)
}

/// `text` with spaces for its brackets and bars. Between bars, a blank is an empty square.
fn without_frame(text: &str) -> String {
    let text = text.replace('│', "|");
    let mut parts: Vec<String> = text.split('|').map(String::from).collect();
    if let [_, inner @ .., _] = parts.as_mut_slice()
        && inner.len() >= 4
    {
        for part in inner.iter_mut().filter(|part| part.trim().is_empty()) {
            *part = format!("{:^1$}", '-', part.len());
        }
    }
    parts.join(" ").replace(WRAPPING, " ")
}
