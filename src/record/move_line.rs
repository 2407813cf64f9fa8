//! A line of moves as people write it: `LABEL MOVES RESULT NOTE`, where only the moves must be there.
//!
//! - The label ends in `:` or `=`, or is a bullet, numbers or prose.
//! - The moves are a transcript. Signs, arrows and marks such as `!` between them mean nothing, and
//!   nor does a remark in brackets.
//! - The result is `34-30`, `1-0`, or after Logistello's moves `: +4 10`.
//! - The note starts at the first word of prose.
//!
//! A word that could be a mistyped move is never taken for a label or a note, so it gives an error.
//! So do moves inside a label, a note or a final remark, and so does a stray number.

use super::score::{VERDICTS, is_possible, parse_score, score_of_lead};
use super::{Fault, Record};
use crate::rules::{Square, has_run_of_squares, is_square_name, written_moves};

/// The tag for a line's label or note.
pub const NAME_TAG: &str = "Name";

/// The message for prose that names a move, with what to do about it.
pub const NAMES_A_MOVE: &str =
    "may hold a move of the game; take the words out, or put // before them if it does not";

/// No game has this many words. The rest of a longer line goes straight to the transcript reader.
const MOST_WORDS: usize = 1000;
const SEPARATORS: [char; 4] = [' ', ',', ';', '|'];
const BRACKETS: [(char, char); 3] = [('(', ')'), ('{', '}'), ('[', ']')];
const DECORATION: &str = "+*!?>\"'`/([{}]→•";

#[derive(Clone, Debug, Default)]
pub struct MoveLine {
    pub name: Option<String>,
    /// Whether a label stands before it, other than an opening list's `name =`.
    pub is_labelled: bool,
    /// The error for text outside the moves that may have been meant as moves.
    ambiguity: Option<Fault>,
    moves: String,
    result: Option<String>,
    lead: Option<f64>,
}

impl MoveLine {
    /// The parts of `line`; `None` if it is not meant as moves, such as a heading.
    pub fn parse(line: &str) -> Option<Self> {
        let (label, rest) = split_label(line);
        if !is_meant_as_moves(rest) {
            return None;
        }
        let mut parsed = Self::of_moves(rest);
        let name = label.strip_suffix([':', '=']).unwrap_or(label).trim();
        let is_bare = ["moves", "transcript"].iter().any(|word| name.eq_ignore_ascii_case(word));
        parsed.is_labelled = !label.ends_with('=') && !is_bare && words(label).any(is_prose);
        if label.ends_with('=') || parsed.is_labelled {
            parsed.name = Some(name.to_owned());
        }
        if has_run_of_squares(label) || squares_in(label).nth(1).is_some() {
            parsed.ambiguity =
                Some(Fault::ambiguous(label, "is a label, but has moves; take it out"));
        }
        if label.to_ascii_lowercase().contains("fewest") && label.contains(';') {
            parsed.ambiguity =
                Some(Fault::ambiguous(label, "names a goal, which must start the line"));
        }
        if label.is_empty() || has_prose(label) {
            parsed.ambiguity =
                parsed.ambiguity.take().or_else(|| check_numbers(&parsed.moves).err());
        }
        Some(parsed)
    }

    /// The parts of `text`, which is known to start with moves if it has any.
    pub fn of_moves(text: &str) -> Self {
        let (mut rest, lead) = split_lead(text);
        let mut parsed = Self { lead, ..Self::default() };
        for _ in 0..MOST_WORDS {
            let Some(word) = words(rest).next() else { return parsed };
            rest = rest.trim_start_matches(SEPARATORS);
            if is_result(word) {
                parsed.result = Some(word.trim_matches(['(', ')', '.']).to_owned());
            } else if let Some(after) = after_remark(rest).filter(|_| parsed.has_square()) {
                let remark = &rest[..rest.len() - after.len()];
                if may_be_moves(remark) {
                    parsed.ambiguity.get_or_insert_with(|| Fault::ambiguous(remark, NAMES_A_MOVE));
                }
                rest = after;
                continue;
            } else if parsed.note_starts(word, rest) {
                parsed.moves.truncate(parsed.moves.trim_end_matches([' ', '-']).len());
                parsed.name = Some(rest.to_owned());
                if words(rest).any(|word| has_square(word) || touches_square(word)) {
                    parsed.ambiguity.get_or_insert_with(|| Fault::ambiguous(rest, NAMES_A_MOVE));
                }
                return parsed;
            } else {
                // More moves follow, so the earlier remarks were only remarks.
                parsed.ambiguity.take_if(|_| has_square(word));
                parsed.moves += &undecorated(word);
                parsed.moves.push(' ');
            }
            rest = &rest[word.len()..];
        }
        parsed.moves += rest;
        parsed
    }

    /// Whether `word`, the first word of `rest`, ends the moves and starts a note.
    fn note_starts(&self, word: &str, rest: &str) -> bool {
        if is_moves(word) || looks_mistyped(word) || !self.has_square() {
            return false;
        }
        // After one unbroken run such as `f5d6c3`, any text is a note. After spaced moves, more
        // moves could follow, so a note must be clearly set apart and name no square.
        let is_one_run = has_run_of_squares(&self.moves)
            && words(&self.moves).filter(|w| has_square(w)).count() == 1;
        let is_text = words(rest).any(is_prose) || !word.contains(char::is_alphabetic);
        let is_set_off = is_prose(word) || (is_text && self.moves.ends_with("- "));
        (is_one_run && is_text) || (is_set_off && !words(rest).any(has_square))
    }

    /// Whether it has a square that is not mistyped.
    pub fn has_square(&self) -> bool {
        has_square(&self.moves)
    }

    /// How many moves can be read.
    pub fn length(&self) -> usize {
        written_moves(&self.moves).flatten().count()
    }

    /// Adds the moves and the result to `record`. `before` is how many written moves it already
    /// has.
    pub fn play(&self, record: &mut Record, before: usize) -> Result<(), Fault> {
        for (number, written) in (before + 1..).zip(written_moves(&self.moves)) {
            record.moves.make(number, written?.played)?;
        }
        self.ambiguity.clone().map_or(Ok(()), Err)?;
        if let Some(result) = &self.result {
            set_result(record, result)?;
        }
        if let Some(lead) = self.lead {
            record.score = score_of_lead(lead, record.moves.end());
            if record.score.is_none() {
                record.tags.add("Result", &format!("{lead:+}"))?;
            }
        }
        Ok(())
    }
}

/// Whether `word` is a score or a verdict.
pub fn is_result(word: &str) -> bool {
    let word = word.trim_matches(['(', ')', '.']);
    VERDICTS.contains(&word) || parse_score(word).is_some()
}

pub fn set_result(record: &mut Record, result: &str) -> Result<(), Fault> {
    let score = parse_score(result);
    let is_too_high = score.is_some_and(|score| !is_possible(score, record.moves.start().size()));
    if VERDICTS.contains(&result) || is_too_high {
        return record.tags.add("Result", result);
    }
    record.score = score;
    Ok(())
}

/// Whether `line` has an ordinary word in it. If such a line is not moves, it is a remark.
pub fn has_prose(line: &str) -> bool {
    words(line).any(is_prose)
}

/// The squares that stand as words in `text`.
pub fn squares_in(text: &str) -> impl Iterator<Item = Square> {
    let parts = text.split(|c: char| !c.is_alphanumeric());
    parts.filter(|part| is_square_name(part.as_bytes())).filter_map(|part| part.parse().ok())
}

/// Refuses a bare number, unless the moves are numbered that way throughout. It is probably a
/// square that lost its letter.
pub fn check_numbers(moves: &str) -> Result<(), Fault> {
    let words = || moves.split([' ', '\n', ',', ';', '-']).filter(|word| !word.is_empty());
    let is_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit());
    let is_bare = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    let Some(stray) = words().skip(1).find(is_bare) else { return Ok(()) };
    let is_numbered_so = words().filter(is_number).all(|word| is_bare(&word))
        && (words().filter(is_bare).count() > 1 || words().count() <= 4);
    let problem = "may be what is left of a move; mend it, or take it out";
    if is_numbered_so { Ok(()) } else { Err(Fault::ambiguous(stray, problem)) }
}

/// If `line` may have been wrapped in the middle of a square or a move number, the length of the
/// part at its end. Otherwise 0.
pub fn cut_end_length(line: &str) -> usize {
    let is_boundary = |byte: &u8| byte.is_ascii_digit() || b" ,-+.".contains(byte);
    match line.as_bytes() {
        [b'a'..=b'h' | b'A'..=b'H'] => 1,
        [.., before, b'a'..=b'h' | b'A'..=b'H'] if is_boundary(before) => 1,
        [.., b'1'..=b'8', b' ', b'0'..=b'9'] => 1,
        [.., b'1'..=b'8', b' ', b'0'..=b'9', b'0'..=b'9'] => 2,
        _ => 0,
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(SEPARATORS).filter(|word| !word.is_empty())
}

fn undecorated(word: &str) -> String {
    // `)` also ends a move number, which the transcript's reader knows.
    let is_numbered = word.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(')');
    let word = word.replace(|c| DECORATION.contains(c) || (c == ')' && !is_numbered), " ");
    word.trim_start_matches(|c: char| !c.is_ascii()).to_owned()
}

fn is_moves(word: &str) -> bool {
    written_moves(&undecorated(word)).all(|written| written.is_ok())
}

/// Whether `word` names a square, alone or in a run.
pub fn has_square(word: &str) -> bool {
    has_run_of_squares(word) || squares_in(word).next().is_some()
}

/// Whether `word` is a square that has run into something else, as in `a8xg7` or `xxg7`.
fn touches_square(word: &str) -> bool {
    let mut pairs = word.as_bytes().windows(2).take(if word.len() <= 4 { 3 } else { 1 });
    pairs.any(is_square_name)
}

/// Whether `word` looks like squares with a typing mistake, as in `z9`, `5f`, `f5d` or `bl`.
fn looks_mistyped(word: &str) -> bool {
    let marks = word.trim_matches(|c: char| !c.is_alphanumeric()).as_bytes();
    let is_near = |pair: &[u8]| match pair {
        [letter, digit] if digit.is_ascii_digit() => letter.is_ascii_alphabetic(),
        [b'a'..=b'h' | b'A'..=b'H', b'l' | b'I'] | [b'1'..=b'8', b'a'..=b'h' | b'A'..=b'H'] => true,
        _ => false,
    };
    let near = marks.chunks(2).filter(|pair| is_near(pair)).count();
    has_run_of_squares(word) || (near > 0 && 3 * near >= marks.len())
}

fn is_prose(word: &str) -> bool {
    let letters = word.chars().filter(|c| c.is_alphabetic());
    let is_long = letters.clone().count() >= 3 || letters.into_iter().any(|c| !c.is_ascii());
    is_long && !looks_mistyped(word) && !is_moves(word)
}

fn is_meant_as_moves(text: &str) -> bool {
    let lettered = || words(text).filter(|word| word.contains(char::is_alphabetic));
    let like_squares = lettered().filter(|word| has_square(word) || looks_mistyped(word)).count();
    let starts_with_square = lettered().next().is_some_and(has_square);
    has_run_of_squares(text)
        || starts_with_square
        || 2 * like_squares > lettered().count()
        || (like_squares > 0 && !has_prose(text))
}

/// The label with its `:` or `=`, and the rest.
fn split_label(line: &str) -> (&str, &str) {
    let marked = line.rmatch_indices([':', '=']).map(|(at, _)| line.split_at(at + 1)).take(4).find(
        |(label, rest)| {
            let is_name = label.ends_with('=') || (has_prose(label) && !is_meant_as_moves(label));
            is_name && is_meant_as_moves(rest)
        },
    );
    if let Some(parts) = marked {
        return parts;
    }
    // With no mark to end it, a label needs a run of squares after it, or several single ones.
    let Some(first) = words(line).find(|word| has_square(word)) else { return ("", line) };
    let (label, rest) = line.split_at(first.as_ptr().addr() - line.as_ptr().addr());
    let is_sure =
        has_run_of_squares(first) || words(rest).filter(|word| has_square(word)).count() > 2;
    let is_harmless = has_prose(label) || !label.contains(char::is_alphabetic);
    if is_sure && is_harmless && !words(label).any(looks_mistyped) {
        (label, rest)
    } else {
        ("", line)
    }
}

/// Logistello's moves, and Black's lead after their `:`.
fn split_lead(text: &str) -> (&str, Option<f64>) {
    let signed = text
        .split_once(':')
        .filter(|(moves, rest)| moves.starts_with(['+', '-']) && !has_square(rest));
    match signed.map(|(moves, rest)| (moves, words(rest).next().unwrap_or_default().parse())) {
        Some((moves, Ok(lead))) => (moves, Some(lead)),
        _ => (text, None),
    }
}

/// Whether a remark may really be moves. `(c4)`, `(then c4f4)` and JSON's `{"move":"c4"}` may be,
/// but `(better was c4)` is not.
fn may_be_moves(remark: &str) -> bool {
    let is_sentence = has_prose(remark) && !remark.contains("\":");
    has_run_of_squares(remark) || (has_square(remark) && !is_sentence)
}

/// What follows the remark in brackets that `text` starts with.
fn after_remark(text: &str) -> Option<&str> {
    let (_, close) = BRACKETS.into_iter().find(|(open, _)| text.starts_with(*open))?;
    Some(text.split_once(close)?.1)
}
