//! The two kinds of reader for text formats: one takes whole lines, and the other pieces of text.

use super::{Found, LONGEST_GAME};
use crate::rules::{Colour, Position};

/// What the caller knows about a text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Where a game starts if the text does not say.
    pub start: Position,
    /// Who is to move on a board that does not say.
    pub turn: Option<Colour>,
    /// Whether lines are one game wherever they can be, even if each could be a game by itself.
    pub is_one_game: bool,
}

/// A format that is read a line at a time.
pub trait LineReader: Send {
    /// Reads line `number`. `line` is `None` if it was longer than [`LONGEST_GAME`].
    fn line(&mut self, number: u64, line: Option<&str>, found: &mut Found);

    /// The file has ended.
    fn finish(&mut self, found: &mut Found);
}

/// A format that is read as text, with `\n` for every line end.
pub trait TextReader: Send {
    /// Reads the next piece.
    fn text(&mut self, text: &str, found: &mut Found);

    /// The file has ended.
    fn finish(&mut self, found: &mut Found);
}

/// Gives a [`LineReader`] its lines.
pub struct Lines<R> {
    reader: R,
    unfinished: String,
    number: u64,
}

impl<R: LineReader + 'static> Lines<R> {
    pub fn boxed(reader: R) -> Box<dyn TextReader> {
        Box::new(Self { reader, unfinished: String::new(), number: 0 })
    }
}

impl<R: LineReader> TextReader for Lines<R> {
    fn text(&mut self, text: &str, found: &mut Found) {
        for part in text.split_inclusive('\n') {
            let was_too_long = self.unfinished.len() > LONGEST_GAME;
            if !was_too_long {
                self.unfinished.push_str(part);
                // Report it now, so that a line which never ends is refused too.
                if self.unfinished.len() > LONGEST_GAME {
                    self.reader.line(self.number + 1, None, found);
                }
            }
            if part.ends_with('\n') {
                self.number += 1;
                if self.unfinished.len() <= LONGEST_GAME {
                    self.reader.line(self.number, Some(&self.unfinished), found);
                }
                self.unfinished.clear();
            }
        }
    }

    fn finish(&mut self, found: &mut Found) {
        self.text("\n", found);
        self.reader.finish(found);
    }
}
