//! Splitting the input into words and lines, and keeping track of what comes next.

use super::answer::Reply;
use super::error::{Fault, JudgeError};
use super::heading::{Count, FaultOnLine, Heading};
use super::referee::{OnIllegal, Referee, counts_reply, moves_reply};
use super::words::{Board, Command, parse_command};
use crate::rules::kernel::Kernel;
use crate::rules::{SmallPosition, Square};
use crate::text::plain;
use crate::with_kernel;

/// A word is cut here, so that memory stays constant. No word of a game is nearly as long.
const LONGEST_WORD: usize = 256;
/// Enough for a whole game with an `L` before each `M`.
const REPLIES_AT_ONCE: usize = 128;

/// Answers UVa 220 as its input arrives, in pieces that may be cut anywhere.
#[derive(Debug)]
pub struct Judge {
    reader: Reader,
    failure: Option<JudgeError>,
}

impl Judge {
    /// A judge that has read nothing yet.
    pub fn new(on_illegal: OnIllegal) -> Self {
        let referee = Referee { on_illegal, ..Referee::default() };
        let reader = Reader { referee, line: 1, ..Reader::default() };
        Self { reader, failure: None }
    }

    /// Reads the next piece. After an error every call returns that error.
    pub fn feed(&mut self, text: &str) -> Result<(), JudgeError> {
        if self.failure.is_none() {
            self.failure = with_kernel!(|kernel| self.reader.read(kernel, text)).err();
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// Ends the input, which must then be complete.
    pub fn finish(&mut self) -> Result<(), JudgeError> {
        if self.failure.is_none() {
            let read = self.reader.character('\n');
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
    position: SmallPosition,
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
        // In a local variable, the position can stay in registers.
        let mut position = self.position;
        // It is a sixth faster to play all the commands first, and write their replies afterwards.
        let mut replies = [Reply::Counts(0, 0); REPLIES_AT_ONCE];
        for reply in &mut replies {
            (*reply, rest) = match *rest {
                [b'L', b'\n', ref after @ ..] | [b'L', b'\r', b'\n', ref after @ ..] => {
                    (moves_reply(kernel, position), after)
                }
                [b'M', row @ b'1'..=b'8', col @ b'1'..=b'8', b'\n', ref after @ ..]
                | [b'M', row @ b'1'..=b'8', col @ b'1'..=b'8', b'\r', b'\n', ref after @ ..] => {
                    let square = Square::from_index((8 * (row - b'1') + (col - b'1')).into());
                    let Some(next) = position.played_with(kernel, square) else { break };
                    position = next;
                    (counts_reply(position), after)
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
                self.position = self.board.with_turn(word).map_err(|fault| self.here(fault))?;
                self.referee.begin(self.finished == 0);
                self.board = Board::default();
                self.expect = Expect::Command;
                Ok(())
            }
            Expect::Board => self.board.add(word).map_err(|fault| self.here(fault)),
            Expect::Command => self.take_command(word),
            // The end of a Markdown code block, whose start was skipped as a heading.
            Expect::End if word == "```" => Ok(()),
            Expect::End => Err(self.here(Fault::MoreFollows(self.announced, word.into()))),
        }
    }

    fn take_count(&mut self, count: Result<Option<Count>, FaultOnLine>) -> Result<(), JudgeError> {
        let Some(count) = count.map_err(|(fault, line)| self.error(fault, line))? else {
            return Ok(());
        };
        self.announced = count.games;
        self.expect_next_game();
        count.rest.iter().try_for_each(|word| self.take_word(word))
    }

    fn take_command(&mut self, word: &str) -> Result<(), JudgeError> {
        let begun = std::mem::take(&mut self.unfinished_move);
        let text = if begun.is_empty() { word } else { &format!("{begun} {word}") };
        let position = self.position;
        match parse_command(text).map_err(|fault| self.here(fault))? {
            Command::List => with_kernel!(|kernel| self.referee.list(kernel, position)),
            Command::Move(square) => {
                let played = with_kernel!(|kernel| self.referee.play(kernel, position, square));
                self.position = played.map_err(|why| self.here(Fault::Illegal(why)))?;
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
            Expect::Board => self.board.end_line().map_err(|fault| self.here(fault))?,
            Expect::Command if !self.unfinished_move.is_empty() => {
                return Err(self.here(Fault::NoMove(self.unfinished_move.clone())));
            }
            Expect::Command | Expect::End => {}
        }
        self.line += 1;
        Ok(())
    }

    fn check_complete(&self) -> Result<(), JudgeError> {
        let (game, line) = (self.game(), self.last_word_line);
        let (fault, line) = match (self.expect, self.board.row()) {
            (Expect::End, _) => return Ok(()),
            (Expect::Count, _) => self.heading.missing_count(),
            (Expect::Board, 1) => (Fault::TooFewGames(self.announced, self.finished), line),
            (Expect::Board, 9) => (Fault::EndsInBoard("the side to move".into(), game), line),
            (Expect::Board, row) => {
                (Fault::EndsInBoard(format!("row {row} of the board"), game), line)
            }
            (Expect::Command, _) => (Fault::NoQuit(game), line),
        };
        Err(self.error(fault, line))
    }

    fn game(&self) -> u64 {
        self.finished + 1
    }

    fn error(&self, fault: Fault, line: u64) -> JudgeError {
        JudgeError { fault, line, game: self.game() }
    }

    fn here(&self, fault: Fault) -> JudgeError {
        self.error(fault, self.line)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use proptest::prelude::*;

    use super::*;
    use crate::cases::{inputs, narrow_text, path, pieces, seeded, table};

    /// What the judge says when `input` arrives `length` characters at a time.
    fn judged(input: &str, length: usize, on_illegal: OnIllegal) -> (String, Option<JudgeError>) {
        let mut judge = Judge::new(on_illegal);
        let fed = pieces(input, length).iter().try_for_each(|piece| judge.feed(piece));
        let error = fed.and_then(|()| judge.finish()).err();
        (String::from_utf8(judge.take_answer().to_vec()).unwrap(), error)
    }

    fn sample(ending: &str) -> String {
        fs::read_to_string(path("judge/valid/sample").with_extension(ending)).unwrap()
    }

    #[test]
    fn valid_input_gives_its_answer() {
        for (folder, on_illegal) in [("valid", OnIllegal::Raise), ("ignored", OnIllegal::Ignore)] {
            for file in inputs(&format!("judge/{folder}")) {
                let expected = (fs::read_to_string(file.with_extension("out")).unwrap(), None);
                assert_eq!(
                    judged(&narrow_text(&file).unwrap(), 4096, on_illegal),
                    expected,
                    "{file:?}"
                );
            }
        }
    }

    #[test]
    fn loose_input_gives_the_samples_answer_however_it_is_cut() {
        for input in inputs("judge/loose").iter().filter_map(|file| narrow_text(file)) {
            for length in [1, 2, 3, 7, 4096] {
                assert_eq!(
                    judged(&input, length, OnIllegal::Raise),
                    (sample("out"), None),
                    "{input}"
                );
            }
        }
    }

    #[test]
    fn bad_input_names_the_cause_and_the_line_and_keeps_the_output() {
        for case in table("judge/bad/expected.tsv") {
            let input = narrow_text(&path("judge/bad").join(&case["file"])).unwrap();
            let answered = case["lines_answered"].parse().unwrap();
            let kept: String = sample("out").split_inclusive('\n').take(answered).collect();
            for length in [1, 4096] {
                let (output, error) = judged(&input, length, OnIllegal::Raise);
                let error = error.unwrap();
                assert_eq!(matches!(error.fault, Fault::Illegal(_)), case["error"] != "ParseError");
                assert_eq!(error.line.to_string(), case["line"], "{error}");
                assert!(error.to_string().contains(&case["words"]), "{error}");
                assert_eq!(output, kept, "{error}");
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn damaged_input_is_judged_alike_however_it_is_cut(
            damage in prop::collection::vec((0..170usize, any::<u8>()), 1..4),
            length in 1..20usize,
        ) {
            let mut input: Vec<char> = sample("in").chars().collect();
            damage.into_iter().for_each(|(at, byte)| input[at] = byte.into());
            let input = String::from_iter(input);
            let whole = judged(&input, input.len(), OnIllegal::Raise);
            prop_assert_eq!(judged(&input, length, OnIllegal::Raise), whole);
        }
    }
}
