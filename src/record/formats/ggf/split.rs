//! Finding the games in a GGF file.

use super::read::game;
use crate::record::clues::{OUTSIDE_EVERY_GAME, is_pgn_tag, may_hold_game};
use crate::record::lines::TextReader;
use crate::record::{Fault, Found, LONGEST_GAME};
use crate::rules::{Game, Position};
use crate::text::{quote, trimmed};

/// How a game starts. If this comes inside a value, the game before it was cut short.
const RESTART: &str = "(;GM[";

/// Splits the text into games. It reads one character at a time, because a file may be one long
/// line.
#[derive(Default)]
pub struct Reader {
    /// The text of the current game after its `(;`. Between games, it holds the latest text.
    text: String,
    /// The line that the open game starts on.
    opened: Option<u64>,
    is_in_value: bool,
    is_skipping: bool,
    has_text: bool,
    lines_ended: u64,
    games: u64,
}

impl Reader {
    fn fail(&mut self, fault: Fault, found: &mut Found) {
        self.games += 1;
        let line = self.opened.take().unwrap_or(self.lines_ended + 1);
        found.push(Err(fault.on_line(self.games, line)));
    }

    fn open(&mut self, text: &str, found: &mut Found) {
        if self.opened.is_none() {
            self.text.truncate(self.text.rfind("(;").unwrap_or(0));
            self.check_line_between(found);
        }
        self.cut_short(found);
        (self.opened, self.is_skipping) = (Some(self.lines_ended + 1), false);
        self.is_in_value = text.ends_with('[');
        self.text = text.to_owned();
    }

    fn cut_short(&mut self, found: &mut Found) {
        if self.opened.is_some() {
            self.fail(Fault::new("the game is cut short: its closing ';)' is missing"), found);
        }
    }

    /// Checks a line between games. It is skipped, unless it looks like part of a game.
    fn check_line_between(&mut self, found: &mut Found) {
        if self.opened.is_some() || self.is_skipping {
            return;
        }
        let text = self.text.strip_suffix('\n').unwrap_or(&self.text);
        let line = trimmed(text.rsplit('\n').next().unwrap_or(text));
        if line.is_empty() {
            return;
        }
        let game = Game::from_transcript(line, Position::default());
        if is_pgn_tag(line) || game.is_ok_and(|game| game.transcript().len() > 2) {
            let message =
                format!("found {}, which is not GGF; keep one format a file", quote(line));
            self.fail(Fault::new(message), found);
            self.is_skipping = true;
        } else if may_hold_game(line) {
            self.fail(Fault::ambiguous(line, OUTSIDE_EVERY_GAME), found);
        }
    }

    fn close(&mut self, found: &mut Found) {
        let Some(first_line) = self.opened.take() else { return };
        self.games += 1;
        let body = self.text.trim_end_matches([';', ')']);
        let line = |at: usize| first_line + body[..at].matches('\n').count() as u64;
        found.push(game(body).map_err(|(at, fault)| fault.on_line(self.games, line(at))));
        self.text.clear();
    }
}

impl TextReader for Reader {
    fn text(&mut self, text: &str, found: &mut Found) {
        self.has_text |= !trimmed(text).is_empty();
        for character in text.chars() {
            self.text.push(character);
            let is_open = self.opened.is_some();
            match character {
                '\n' => {
                    self.check_line_between(found);
                    self.lines_ended += 1;
                }
                ';' if !self.is_in_value && self.text.ends_with("(;") => self.open("", found),
                '[' if self.text.ends_with(RESTART) => self.open(&RESTART[2..], found),
                '[' | ']' => self.is_in_value = is_open && character == '[',
                ')' if is_open && !self.is_in_value => self.close(found),
                ')' if !is_open && !self.is_skipping && self.text.ends_with("];)") => {
                    self.fail(
                        Fault::new("a game ends here, but its opening '(;' is missing"),
                        found,
                    );
                    self.text.clear();
                }
                _ => {}
            }
            if self.text.len() > LONGEST_GAME {
                if self.opened.is_some() {
                    self.fail(Fault::TooLong("game"), found);
                    (self.is_in_value, self.is_skipping) = (false, true);
                }
                let kept = self.text.char_indices().nth_back(RESTART.len());
                self.text.drain(..kept.map_or(0, |(at, _)| at));
            }
        }
    }

    fn finish(&mut self, found: &mut Found) {
        if self.games > 0 {
            self.check_line_between(found);
        }
        self.cut_short(found);
        if self.games == 0 && self.has_text {
            found.push(Err(Fault::new("this is no GGF: no game starts with '(;'").into()));
        }
    }
}
