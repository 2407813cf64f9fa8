//! Finds the side to move in the words around a board.
//!
//! Only two things name a side: a clause that is exactly one of the [`PHRASES`], and a colour or a
//! disc that stands alone. No other words are understood.

use super::parse_side;
use crate::rules::{Colour, Goal};
use crate::text::{ParseError, quote};

/// The phrases that name the side to move. `_` stands for a colour or a disc, and `s` for `'s`. The
/// word `is` is ignored wherever it stands.
const PHRASES: [&str; 18] = [
    "_ to move",
    "_ to play",
    "_ to win",
    "_ to draw",
    "_ to move and win",
    "_ to play and win",
    "_ s turn",
    "_ s move",
    "it _ s turn",
    "it _ s move",
    "what should _ play",
    "_ must pass",
    "_ has no move",
    "turn _",
    "side _",
    "to move _",
    "side to move _",
    "next player _",
];
/// The words that end our own pictures of a game for the fewest discs.
const GOAL_IN_PICTURES: &str = "Fewest discs win.";
/// Words that only say what follows them.
const LABELS: [&str; 8] = ["board", "position", "fen", "obf", "bo", "row", "rank", "text"];

/// A side to move, with the text that names it and the line of that text.
#[derive(Clone, Debug)]
pub struct NamedSide {
    pub side: Colour,
    pub line: u64,
    pub text: String,
}

/// What the words around one board have said so far.
#[derive(Default)]
pub struct Caption {
    phrases: Vec<NamedSide>,
    lone_words: Vec<NamedSide>,
    /// The error for the first words that were not understood.
    pub(super) not_understood: Option<ParseError>,
    /// The error for a key that swaps the usual discs, such as `X = White`.
    swapped_key: Option<ParseError>,
    pub(super) goal: Goal,
}

impl Caption {
    /// Adds text from `line`.
    pub fn add(&mut self, line: u64, text: &str) {
        let mut text = text.trim();
        // In OBF, the bare word follows only the side to move.
        let in_obf = text.strip_suffix("fewest").filter(|side| side.trim().len() <= 1);
        if let Some(before) = text.strip_suffix(GOAL_IN_PICTURES).or(in_obf) {
            (text, self.goal) = (before.trim(), Goal::Fewest);
        }
        let named_before = self.phrases.len() + self.lone_words.len();
        let named = |side| NamedSide { side, line, text: text.chars().take(80).collect() };
        for clause in text.replace("  ", ",").replace(" - ", ",").split(['.', ',', ';', '!', '?']) {
            let parts = clause.split([':', '(', ')']).chain([clause]);
            self.phrases.extend(parts.filter_map(side_of_phrase).map(named));
            // The `b` in HTML's `<b>` is not a black disc.
            if !clause.contains('<') && words(clause).windows(2).any(is_swapped_key) {
                let problem = "gives the discs other colours; write black as X and white as O";
                let error = ParseError::new(format!("{} {problem}", quote(text)));
                self.swapped_key.get_or_insert(error.on_line(line));
            }
        }
        // A disc in brackets, or a colour before a colon, is part of a score panel.
        if let [word] = words(text).as_slice()
            && !text.contains([':', '('])
        {
            self.lone_words.extend(parse_side(word).map(named));
        }
        if named_before == self.phrases.len() + self.lone_words.len() && !is_harmless(text) {
            self.add_not_understood(line, text);
        }
    }

    /// Notes text that was not understood, and so might have named a side.
    pub(super) fn add_not_understood(&mut self, line: u64, text: &str) {
        let problem = format!("{} is not understood, so the side to move is in doubt", quote(text));
        self.not_understood.get_or_insert_with(|| ask_for_side(&problem).on_line(line));
    }

    /// Adds the side that the board's own notation gives.
    pub(super) fn add_side(&mut self, line: u64, side: Colour, text: &str) {
        self.phrases.push(NamedSide { side, line, text: text.to_owned() });
    }

    /// The first phrase that names a side.
    pub fn first_phrase(&self) -> Option<&NamedSide> {
        self.phrases.first()
    }

    /// The side to move, if one is named.
    pub fn side(&self) -> Result<Option<Colour>, ParseError> {
        self.swapped_key.clone().map_or(Ok(()), Err)?;
        // If both colours stand alone, they are the headings of a score panel. A lone `*` after a
        // phrase is the end of a PGN game, and not a black disc.
        let is_panel = self.lone_words.iter().any(|named| named.side != self.lone_words[0].side);
        let counts =
            |named: &&NamedSide| !is_panel && (named.text != "*" || self.phrases.is_empty());
        let mut all_named = self.phrases.iter().chain(self.lone_words.iter().filter(counts));
        let Some(first) = all_named.next() else { return Ok(None) };
        let Some(rival) = all_named.find(|named| named.side != first.side) else {
            return Ok(Some(first.side));
        };
        let (one, other) = (quote(&first.text), quote(&rival.text));
        Err(ParseError::new(format!("{one} and {other} name different sides to move"))
            .on_line(rival.line))
    }
}

/// The error for a board whose side to move is unknown. `problem` says why it is.
pub(super) fn ask_for_side(problem: &str) -> ParseError {
    let advice = "write 'Black to move' or 'White to move' beside the board, or give the turn";
    ParseError::new(format!("{problem}; {advice}"))
}

/// The side that `text` names, if all of it is one of the phrases.
pub(super) fn side_of_phrase(text: &str) -> Option<Colour> {
    let mut words = words(text);
    let at = words.iter().position(|word| parse_side(word).is_ok())?;
    let side = parse_side(&words[at]).ok()?;
    // The disc in `White (O) to move` only repeats the name.
    let repeats = words.get(at + 1).is_some_and(|next| parse_side(next) == Ok(side));
    words.splice(at..=at + usize::from(repeats), ["_".to_owned()]);
    PHRASES.contains(&words.join(" ").as_str()).then_some(side)
}

/// Numbers, punctuation, ruled lines and bare labels say nothing about the side.
fn is_harmless(text: &str) -> bool {
    let is_filler =
        |c: char| (c.is_ascii() && !c.is_ascii_alphabetic()) || ('─'..='╿').contains(&c);
    text.to_lowercase().split(is_filler).all(|word| word.is_empty() || LABELS.contains(&word))
}

/// The words in lower case. A star is a disc only where it stands by itself.
fn words(text: &str) -> Vec<String> {
    let parts = text.split(|c: char| !c.is_alphanumeric() && !"*●○".contains(c));
    let words = parts.map(|part| if part == "*" { part } else { part.trim_matches('*') });
    words.filter(|word| !word.is_empty() && *word != "is").map(str::to_lowercase).collect()
}

/// Whether two words pair one colour's name with the other colour's disc. A star before a name does
/// not count, because it is a bullet.
fn is_swapped_key(pair: &[String]) -> bool {
    let is_name = |word: &str| word.chars().count() > 1;
    let sides = (parse_side(&pair[0]), parse_side(&pair[1]));
    matches!(sides, (Ok(one), Ok(other)) if one != other)
        && is_name(&pair[0]) != is_name(&pair[1])
        && pair[0] != "*"
}
