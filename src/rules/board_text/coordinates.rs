//! The labels of a diagram's rows and columns. They may run backwards, but any other order is an
//! error.

use crate::text::{ParseError, quote};

/// The labels along one edge.
pub(super) struct Labels {
    pub line: u64,
    pub marks: Vec<String>,
}

impl Labels {
    /// If `text` starts with column labels, returns them and the text after them.
    pub fn of_columns(line: u64, text: &str) -> Option<(Self, &str)> {
        let is_gap = |c: char| !c.is_alphanumeric();
        let (mut marks, mut rest) = (Vec::new(), text.trim_start_matches(is_gap));
        while marks.len() < 16 {
            let (word, after) = rest.split_at(rest.find(is_gap).unwrap_or(rest.len()));
            let is_alike =
                |first: &u8| word.starts_with(char::is_numeric) == first.is_ascii_digit();
            if !word.is_ascii()
                || !marks.first().is_none_or(|first| word.len() == 1 && is_alike(first))
            {
                break;
            }
            // After eight labels, accept only the next one in order. A disc or a word could also
            // stand there.
            let letter = word.to_ascii_lowercase().bytes().next();
            if marks.len() >= 8
                && letter.zip(marks.last()).is_none_or(|(next, last)| next.abs_diff(*last) != 1)
            {
                break;
            }
            if word.is_empty() || word.len() > 16 {
                return None;
            }
            marks.extend(word.to_ascii_lowercase().bytes());
            rest = after.trim_start_matches([' ', '|', ',', ';', '"', '-', '+']);
        }
        let steps = marks.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) == 1).count();
        let has_every_letter = (b'a'..).take(marks.len()).all(|letter| marks.contains(&letter));
        let is_in_line = steps == marks.len().saturating_sub(1) && marks.first() != marks.get(2);
        let is_heading = marks.len() >= 4
            && marks.iter().all(|mark| {
                mark.is_ascii_digit() || (b'a'..=b'j').contains(mark) || marks.len() >= 8
            })
            && (has_every_letter
                || (marks.len() > 4 && 2 * steps > marks.len())
                || (is_in_line && is_ordered(&marks)));
        let marks = marks.iter().map(|mark| char::from(*mark).to_string()).collect();
        is_heading.then_some((Self { line, marks }, rest))
    }

    fn refusal(&self, what: &str, problem: &str) -> ParseError {
        let marks = quote(&self.marks.join(" "));
        ParseError::new(format!("the {what} are labelled {marks}, {problem}")).on_line(self.line)
    }

    fn is_reversed(&self, what: &str) -> Result<bool, ParseError> {
        // Compare lengths first, so that 10 comes after 9.
        let keys: Vec<_> = self.marks.iter().map(|mark| (mark.len(), mark)).collect();
        match keys.first() > keys.last() {
            is_reversed if is_ordered(&keys) => Ok(is_reversed),
            _ => Err(self.refusal(what, "which is out of order")),
        }
    }
}

fn is_ordered<T: Ord>(marks: &[T]) -> bool {
    marks.is_sorted_by(|a, b| a < b) || marks.is_sorted_by(|a, b| a > b)
}

/// Whether the labels run backwards. All `edges` must agree. `what` is "rows" or "columns".
pub(super) fn are_reversed(edges: &[Labels], what: &str) -> Result<bool, ParseError> {
    let Some(first) = edges.first() else { return Ok(false) };
    let is_reversed = first.is_reversed(what)?;
    for edge in &edges[1..] {
        if edge.is_reversed(what)? != is_reversed {
            return Err(edge.refusal(what, "but the other way round on another edge"));
        }
    }
    Ok(is_reversed)
}
