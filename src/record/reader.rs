//! Bytes in, records out, in memory that does not grow with the file.

use super::{Format, Found, LONGEST_GAME, Names, ggf, list, pgn, wthor};
use crate::decode::Decoder;

/// A format that is read a line at a time.
pub(super) trait LineReader: Send {
    /// Reads line `number`. It is `None` if it was longer than [`LONGEST_GAME`].
    fn line(&mut self, number: u64, line: Option<&str>, found: &mut Found);

    /// The file has ended.
    fn finish(&mut self, found: &mut Found);
}

/// A format that is read as text, with `\n` for every line end.
pub(super) trait TextReader: Send {
    /// Reads the next piece.
    fn text(&mut self, text: &str, found: &mut Found);

    /// The file has ended.
    fn finish(&mut self, found: &mut Found);
}

struct Lines<R> {
    reader: R,
    unfinished: String,
    number: u64,
}

impl<R: LineReader + 'static> Lines<R> {
    fn boxed(reader: R) -> Box<dyn TextReader> {
        Box::new(Self { reader, unfinished: String::new(), number: 0 })
    }
}

impl<R: LineReader> TextReader for Lines<R> {
    fn text(&mut self, text: &str, found: &mut Found) {
        for part in text.split_inclusive('\n') {
            let was_too_long = self.unfinished.len() > LONGEST_GAME;
            if !was_too_long {
                self.unfinished.push_str(part);
                // Said at once, so that a line with no end is refused too.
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

enum Source {
    Binary(wthor::Reader),
    Text { decoder: Decoder, follows_return: bool, reader: Box<dyn TextReader> },
}

/// Reads one file. A broken game gives an error in its place, and reading goes on after it.
pub struct Reader(Source);

impl Reader {
    /// A reader of `format`. Only WTHOR has a use for `names`.
    pub fn new(format: Format, names: Names) -> Self {
        let reader = match format {
            Format::Wthor => return Self(Source::Binary(wthor::Reader::new(names))),
            Format::Pgn => Lines::boxed(pgn::Reader::default()),
            Format::Ggf => Box::new(ggf::Reader::default()),
            Format::Transcripts | Format::Obf => Lines::boxed(list::Reader::new(format)),
        };
        Self(Source::Text { decoder: Decoder::default(), follows_return: false, reader })
    }

    /// The games that `piece` completes. A file may be cut into pieces anywhere.
    pub fn feed(&mut self, piece: &[u8]) -> Found {
        let mut found = Found::new();
        match &mut self.0 {
            Source::Binary(reader) => reader.feed(piece, &mut found),
            Source::Text { decoder, follows_return, reader } => {
                reader.text(&with_newlines(decoder.push(piece), follows_return), &mut found);
            }
        }
        found
    }

    /// What is left when the file ends.
    pub fn finish(&mut self) -> Found {
        let mut found = Found::new();
        match &mut self.0 {
            Source::Binary(reader) => reader.finish(&mut found),
            Source::Text { decoder, follows_return, reader } => {
                reader.text(&with_newlines(decoder.finish(), follows_return), &mut found);
                reader.finish(&mut found);
            }
        }
        found
    }
}

/// `text` with `\n` for each CR, LF or CRLF, even a CRLF that two pieces share.
fn with_newlines(text: &str, follows_return: &mut bool) -> String {
    let rest = text.strip_prefix('\n').filter(|_| *follows_return).unwrap_or(text);
    if !text.is_empty() {
        *follows_return = text.ends_with('\r');
    }
    rest.replace("\r\n", "\n").replace('\r', "\n")
}

/// `line` without the spaces, byte-order marks and padding that editors leave around it.
pub(super) fn trimmed(line: &str) -> &str {
    let is_blank =
        |c: char| c == '\0' || matches!(crate::rules::typed::plain(c), None | Some(' ' | '\n'));
    line.trim_start_matches("\u{feff}").trim_start_matches("ï»¿").trim_matches(is_blank)
}
