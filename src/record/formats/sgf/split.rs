//! Finding each game's main line in an SGF file.

use std::mem::take;

use super::Property;
use super::read::game;
use crate::record::clues::{OUTSIDE_EVERY_GAME, may_hold_game};
use crate::record::lines::TextReader;
use crate::record::move_line::has_square;
use crate::record::{Fault, Found, LONGEST_GAME, Record};
use crate::rules::Colour;
use crate::text::trimmed;

const CUT_SHORT: &str = "the game is cut short: its closing ')' is missing";

/// Splits the text into games. It reads one character at a time, because a file may be one long
/// line.
#[derive(Default)]
pub struct Reader {
    properties: Vec<Property>,
    /// The latest key. One key may have several values, as in `AB[e4][d5]`.
    key: String,
    /// The text since the last value, bracket or `;`. In a good file, it is a key.
    loose: String,
    value: Option<String>,
    follows_backslash: bool,
    /// Whether the last value had a `[`, so that its `]` may not have been meant to end it.
    may_go_on: bool,
    /// Whether a branch has just ended, so that only another may follow.
    follows_branch: bool,
    node: usize,
    depth: usize,
    /// Whether the current game has been output, which happens at the end of its first branch.
    is_done: bool,
    length: usize,
    lines_ended: u64,
    games: u64,
    turn: Option<Colour>,
    /// Whether an error has been given for the open game.
    is_refused: bool,
}

impl Reader {
    /// `turn` is who moves on a board that does not say.
    pub fn new(turn: Option<Colour>) -> Self {
        Self { turn, ..Self::default() }
    }

    fn line(&self) -> u64 {
        self.lines_ended + 1
    }

    fn in_value(&mut self, mut value: String, character: char, found: &mut Found) {
        let is_escaped = take(&mut self.follows_backslash);
        match character {
            ']' if !is_escaped => return self.end_value(value, found),
            '\\' if !is_escaped => self.follows_backslash = true,
            '\n' if is_escaped => {}
            _ if value.len() > LONGEST_GAME => {}
            _ => value.push(character),
        }
        self.value = Some(value);
    }

    fn end_value(&mut self, value: String, found: &mut Found) {
        self.may_go_on = value.contains('[');
        let written = || format!("{}[{value}]", self.key);
        if self.key.is_empty() || take(&mut self.follows_branch) {
            self.refuse(Fault::ambiguous(&written(), "belongs to no key or no branch"), found);
        } else if !self.is_done {
            let (line, node, key) = (self.line(), self.node, self.key.clone());
            self.properties.push(Property { line, node, key, value });
        } else if self.key == "GM" && self.length <= LONGEST_GAME {
            let fault = Fault::new("a game starts inside the one before, whose ')' is missing");
            self.give(Err((self.line(), fault)), found);
        }
    }

    fn between_values(&mut self, character: char, found: &mut Found) {
        let is_in_remark = self.may_go_on && !trimmed(&self.loose).is_empty();
        match character {
            '(' | ')' | ';' if is_in_remark => self.keep(character),
            '[' => self.start_value(found),
            '(' | ')' | ';' => self.mark(character, found),
            _ => {
                self.may_go_on &= character != ']';
                self.keep(character);
            }
        }
    }

    fn keep(&mut self, character: char) {
        if self.loose.len() < LONGEST_GAME {
            self.loose.push(character);
        }
    }

    fn start_value(&mut self, found: &mut Found) {
        let loose = take(&mut self.loose);
        let text = trimmed(&loose);
        if !text.is_empty() {
            let before = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
            self.pass_over(before, found);
            let word = &text[before.len()..];
            self.key = word.chars().filter(char::is_ascii_uppercase).collect();
            if self.key.is_empty() {
                word.clone_into(&mut self.key);
            }
        }
        self.value = Some(String::new());
    }

    fn mark(&mut self, mark: char, found: &mut Found) {
        let loose = take(&mut self.loose);
        self.key.clear();
        self.may_go_on = false;
        // Brackets with no property in them are a remark between games.
        if self.properties.is_empty() && !self.is_done && self.node == 0 {
            self.between_games(&loose, found);
        } else {
            self.pass_over(&loose, found);
        }
        match mark {
            ';' => self.node += 1,
            '(' => (self.depth, self.follows_branch) = (self.depth + 1, false),
            _ => {
                self.depth -= 1;
                self.follows_branch =
                    self.depth > 0 && (self.is_done || !self.properties.is_empty());
                if !self.properties.is_empty() {
                    let game = game(&self.properties, self.turn);
                    self.give(game, found);
                }
            }
        }
    }

    fn outside(&mut self, character: char, found: &mut Found) {
        if !matches!(character, '(' | '\n') {
            return self.keep(character);
        }
        let loose = take(&mut self.loose);
        self.between_games(&loose, found);
        if character == '(' {
            (self.depth, self.node, self.is_done, self.length) = (1, 0, false, 0);
            self.is_refused = false;
        }
    }

    fn between_games(&mut self, text: &str, found: &mut Found) {
        if may_hold_game(text) {
            self.refuse(Fault::ambiguous(text, OUTSIDE_EVERY_GAME), found);
        }
    }

    /// Skips text between properties, unless it names a square. Such text is allowed only after the
    /// first branch, or after a comment, whose writer may have forgotten to escape a `]`.
    fn pass_over(&mut self, text: &str, found: &mut Found) {
        let follows_comment = self.is_done || self.properties.last().is_some_and(|p| p.key == "C");
        if !trimmed(text).is_empty() && (!follows_comment || has_square(text)) {
            self.refuse(Fault::Unexpected(trimmed(text).into(), "KEY[value]"), found);
        }
    }

    /// Gives one error for a game, however much is wrong with it.
    fn refuse(&mut self, fault: Fault, found: &mut Found) {
        if !self.is_refused {
            self.give(Err((self.line(), fault)), found);
        }
    }

    fn give(&mut self, game: Result<Record, (u64, Fault)>, found: &mut Found) {
        self.games += 1;
        self.is_refused = game.is_err();
        found.push(game.map_err(|(line, fault)| fault.on_line(self.games, line)));
        self.properties.clear();
        self.is_done = true;
    }
}

impl TextReader for Reader {
    fn text(&mut self, text: &str, found: &mut Found) {
        for character in text.chars() {
            match self.value.take() {
                Some(value) => self.in_value(value, character, found),
                None if self.depth == 0 => self.outside(character, found),
                None => self.between_values(character, found),
            }
            self.lines_ended += u64::from(character == '\n');
            self.length += character.len_utf8();
            if self.length > LONGEST_GAME && self.depth > 0 && !self.is_done {
                self.give(Err((self.line(), Fault::TooLong("game"))), found);
            }
        }
    }

    fn finish(&mut self, found: &mut Found) {
        if self.depth > 0 {
            self.refuse(Fault::new(CUT_SHORT), found);
        } else if self.games == 0 && self.length > 0 {
            found.push(Err(Fault::new("this is no SGF: no game starts with '(;'").into()));
        } else {
            self.outside('\n', found);
        }
    }
}
