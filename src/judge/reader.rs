//! Splitting the input into words and lines, and keeping track of what comes next.

use super::answer::Reply;
use super::error::{Fault, JudgeError};
use super::heading::{Blame, Count, Heading};
use super::referee::{OnIllegal, Referee, counting, listing};
use super::words::{Board, Command, bad_move, parse_command};
use crate::decode::Decoder;
use crate::rules::kernel::Kernel;
use crate::rules::typed::{counted, plain, quote};
use crate::rules::{Position, Square};
use crate::with_kernel;

/// A word is cut here, so that memory stays constant. No word of a game is nearly as long.
const LONGEST_WORD: usize = 256;
/// Enough for a whole game with an `L` before each `M`.
const REPLIES_AT_ONCE: usize = 128;

/// Answers UVa 220 as its input arrives, in pieces that may be cut anywhere.
#[derive(Debug)]
pub struct Judge {
    decoder: Decoder,
    reader: Reader,
    failure: Option<JudgeError>,
}

impl Judge {
    /// A judge that has read nothing yet.
    pub fn new(on_illegal: OnIllegal) -> Self {
        let referee = Referee { on_illegal, ..Referee::default() };
        let reader = Reader { referee, line: 1, ..Reader::default() };
        Self { decoder: Decoder::default(), reader, failure: None }
    }

    /// Reads the next piece. After an error every call returns that error.
    pub fn feed(&mut self, piece: &[u8]) -> Result<(), JudgeError> {
        if self.failure.is_none() {
            let text = self.decoder.push(piece);
            self.failure = with_kernel!(|kernel| self.reader.read(kernel, text)).err();
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// Ends the input, which must then be complete.
    pub fn finish(&mut self) -> Result<(), JudgeError> {
        if self.failure.is_none() {
            let mut rest = self.decoder.finish().chars().chain(['\n']);
            let read = rest.try_for_each(|typed| self.reader.character(typed));
            self.failure = read.and_then(|()| self.reader.check_complete()).err();
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// All that was answered since the last call, up to the fault if there was one.
    pub fn take_answer(&mut self) -> &[u8] {
        self.reader.referee.answer.take()
    }
}

/// What the next word should be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Expect {
    #[default]
    Count,
    Board,
    Command,
    End,
}

#[derive(Debug, Default)]
struct Reader {
    referee: Referee,
    expect: Expect,
    heading: Heading,
    board: Board,
    position: Position,
    word: String,
    /// The words so far of an `M` that has spaces in it.
    unfinished_move: String,
    announced: u64,
    finished: u64,
    line: u64,
    last_word_line: u64,
    after_return: bool,
}

impl Reader {
    #[inline(always)]
    fn read(&mut self, kernel: impl Kernel, mut text: &str) -> Result<(), JudgeError> {
        loop {
            if self.word.is_empty() && self.unfinished_move.is_empty() && !self.after_return {
                let strict = match self.expect {
                    Expect::Command if text.starts_with(['L', 'M']) => {
                        self.strict_commands(kernel, text.as_bytes())
                    }
                    Expect::Board => self.strict_rows(text.as_bytes()),
                    _ => 0,
                };
                text = &text[strict..];
                if strict > 0 {
                    continue;
                }
            }
            let mut characters = text.chars();
            let Some(typed) = characters.next() else { return Ok(()) };
            text = characters.as_str();
            self.character(typed)?;
        }
    }

    /// The fast way through strict lines of `L` and of legal `M`. Returns the bytes read.
    #[inline(always)]
    fn strict_commands(&mut self, kernel: impl Kernel, text: &[u8]) -> usize {
        let (mut rest, mut count) = (text, 0);
        // In a local, the position stays in registers.
        let mut position = self.position;
        // Playing first and spelling out afterwards is a sixth faster than taking turns.
        let mut replies = [Reply::Counts(0, 0); REPLIES_AT_ONCE];
        for reply in &mut replies {
            (*reply, rest) = match *rest {
                [b'L', b'\n', ref after @ ..] | [b'L', b'\r', b'\n', ref after @ ..] => {
                    (listing(kernel, position), after)
                }
                [b'M', row @ b'1'..=b'8', col @ b'1'..=b'8', b'\n', ref after @ ..]
                | [b'M', row @ b'1'..=b'8', col @ b'1'..=b'8', b'\r', b'\n', ref after @ ..] => {
                    let square = Square::from_index((8 * (row - b'1') + (col - b'1')).into());
                    let Some(next) = position.played_with(kernel, square) else { break };
                    position = next;
                    (counting(position), after)
                }
                _ => break,
            };
            count += 1;
        }
        for &reply in &replies[..count] {
            self.referee.answer.reply(reply);
        }
        if count > 0 {
            self.line += count as u64;
            (self.position, self.last_word_line) = (position, self.line - 1);
        }
        text.len() - rest.len()
    }

    /// The fast way through board rows with nothing odd in them. Returns the bytes read.
    #[inline(always)]
    fn strict_rows(&mut self, text: &[u8]) -> usize {
        let mut rest = text;
        while let Some((row, [b'\n', after @ ..] | [b'\r', b'\n', after @ ..])) =
            rest.split_first_chunk()
            && self.board.add_strict_row(row)
        {
            rest = after;
            self.last_word_line = self.line;
            self.line += 1;
        }
        text.len() - rest.len()
    }

    fn character(&mut self, typed: char) -> Result<(), JudgeError> {
        let after_return = std::mem::replace(&mut self.after_return, typed == '\r');
        match plain(typed) {
            None => Ok(()),
            Some('\n') if after_return && typed == '\n' => Ok(()),
            Some('\n') => self.end_word().and_then(|()| self.end_line()),
            Some(' ') => self.end_word(),
            // Some programs pad a file with zeros.
            Some('\0') if self.expect == Expect::End => self.end_word(),
            Some(character) => {
                self.word.push(character);
                if self.word.len() >= LONGEST_WORD { self.end_word() } else { Ok(()) }
            }
        }
    }

    fn end_word(&mut self) -> Result<(), JudgeError> {
        if self.word.is_empty() {
            return Ok(());
        }
        self.last_word_line = self.line;
        let mut word = std::mem::take(&mut self.word);
        self.take_word(&word)?;
        word.clear();
        self.word = word;
        Ok(())
    }

    fn take_word(&mut self, word: &str) -> Result<(), JudgeError> {
        match self.expect {
            Expect::Count => {
                let count = self.heading.word(word, self.line);
                self.take_count(count)
            }
            Expect::Board if self.board.is_complete() => {
                self.position = self.board.with_turn(word).map_err(|message| self.here(message))?;
                self.referee.begin(self.finished == 0);
                self.board = Board::default();
                self.expect = Expect::Command;
                Ok(())
            }
            Expect::Board => self.board.add(word).map_err(|message| self.here(message)),
            Expect::Command => self.take_command(word),
            // The end of a Markdown code block, whose start was skipped as a heading.
            Expect::End if word == "```" => Ok(()),
            Expect::End => Err(self.here(format!(
                "{} announced, but more follows: {}",
                counted(self.announced, "game"),
                quote(word)
            ))),
        }
    }

    fn take_count(&mut self, count: Result<Option<Count>, Blame>) -> Result<(), JudgeError> {
        let Some(count) = count.map_err(|blame| self.blame(blame))? else { return Ok(()) };
        self.announced = count.games;
        self.expect_next_game();
        count.rest.iter().try_for_each(|word| self.take_word(word))
    }

    fn take_command(&mut self, word: &str) -> Result<(), JudgeError> {
        let begun = std::mem::take(&mut self.unfinished_move);
        let text = if begun.is_empty() { word } else { &format!("{begun} {word}") };
        let position = self.position;
        match parse_command(text).map_err(|message| self.here(message))? {
            Command::List => with_kernel!(|kernel| self.referee.list(kernel, position)),
            Command::Move(square) => {
                let played = with_kernel!(|kernel| self.referee.play(kernel, position, square));
                self.position = played.map_err(|why| self.error(Fault::Illegal(why), self.line))?;
            }
            Command::Unfinished => self.unfinished_move = text.to_owned(),
            Command::Quit => {
                self.referee.quit(position);
                self.finished += 1;
                self.expect_next_game();
            }
        }
        Ok(())
    }

    fn expect_next_game(&mut self) {
        self.expect = if self.finished < self.announced { Expect::Board } else { Expect::End };
    }

    fn end_line(&mut self) -> Result<(), JudgeError> {
        match self.expect {
            Expect::Count => {
                let count = self.heading.end_line(self.line);
                self.take_count(count)?;
            }
            Expect::Board => self.board.end_line().map_err(|message| self.here(message))?,
            Expect::Command if !self.unfinished_move.is_empty() => {
                return Err(self.here(bad_move(&self.unfinished_move)));
            }
            Expect::Command | Expect::End => {}
        }
        self.line += 1;
        Ok(())
    }

    fn check_complete(&self) -> Result<(), JudgeError> {
        let ends_before = |what| format!("the input ends before {what} in game {}", self.game());
        let message = match self.expect {
            Expect::End => return Ok(()),
            Expect::Count => return Err(self.blame(self.heading.missing_count())),
            Expect::Board => match self.board.row() {
                1 => {
                    let announced = counted(self.announced, "game");
                    format!("{announced} announced, but {} found", self.finished)
                }
                9 => ends_before("the side to move"),
                row => ends_before(&format!("row {row} of the board")),
            },
            Expect::Command => ends_before("Q") + "; every game must end with Q",
        };
        Err(self.blame((message, self.last_word_line)))
    }

    fn game(&self) -> u64 {
        self.finished + 1
    }

    fn error(&self, fault: Fault, line: u64) -> JudgeError {
        JudgeError { fault, line, game: self.game() }
    }

    fn blame(&self, (message, line): Blame) -> JudgeError {
        self.error(Fault::Parse(message), line)
    }

    fn here(&self, message: String) -> JudgeError {
        self.blame((message, self.line))
    }
}
