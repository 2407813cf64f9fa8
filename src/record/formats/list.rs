//! Moves and boards with no format around them: transcripts, opening lists, Logistello, OBF and
//! diagrams.
//!
//! A line is a position, a row of a diagram, moves, or a remark. Lines of moves are one game if
//! they can be played in turn and some of them is no game by itself; otherwise each is its own.

use crate::record::lines::{LineReader, Options};
use crate::record::move_line::{MoveLine, NAME_TAG, cut_end, has_prose, is_result, set_result};
use crate::record::move_scores::{SCORES_TAG, parse_scores, scores, scores_text};
use crate::record::signs::{content, has_ggf_start, is_pgn_tag, is_row_with_disc};
use crate::record::{Fault, Found, Moves, Record, Unwritable, position_line};
use crate::rules::{PastedBoard, Position, has_run_of_squares, is_pass_word};
use crate::text::{plain_text, quote};

/// The most lines that are kept while a board is looked for in them.
const LONGEST_DIAGRAM: usize = 40;

/// A game that the next line may continue.
struct OpenGame {
    joined: Record,
    /// Its lines as a game each, for as long as each can be one.
    apart: Option<Vec<Record>>,
    moves_written: usize,
    /// Whether its lines are like `Black: f5`.
    is_labelled_singly: bool,
}

/// The lines around a board that is written over several.
#[derive(Default)]
struct Diagram {
    lines: Vec<String>,
    first_line: u64,
    has_rows: bool,
}

impl Diagram {
    fn add(&mut self, number: u64, line: &str, is_row: bool) {
        if self.lines.len() == LONGEST_DIAGRAM {
            return;
        }
        if self.lines.is_empty() {
            self.first_line = number;
        }
        // Blank lines are kept, so that a fault's line is right.
        self.lines
            .resize(((number - self.first_line) as usize).min(LONGEST_DIAGRAM - 1), String::new());
        self.lines.push(line.to_owned());
        self.has_rows |= is_row;
    }

    fn board(&self) -> Result<PastedBoard, (u64, Fault)> {
        PastedBoard::parse(&self.lines.join("\n"))
            .map_err(|error| (self.first_line + error.line.unwrap_or(1) - 1, error.into()))
    }
}

#[derive(Default)]
pub struct Reader {
    options: Options,
    needs_position: bool,
    games: u64,
    /// A line that may end in half a square, until the next one shows whether it does.
    held: Option<(u64, String)>,
    open: Option<OpenGame>,
    diagram: Diagram,
    follows_blank: bool,
    /// The first line of a heading, which is an error unless a game follows it.
    heading: Option<(u64, String)>,
}

impl Reader {
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// A reader for which a game from the usual start is an error.
    pub fn of_positions() -> Self {
        Self { needs_position: true, ..Self::default() }
    }

    fn read(&mut self, number: u64, line: &str, found: &mut Found) {
        let is_position = position_line::is_like(line);
        if is_position && (line.contains(';') || position_line::split(line).is_ok()) {
            self.close(found);
            self.position(number, line, found);
        } else if is_position || PastedBoard::is_row(line) {
            self.row(number, line, found);
        } else if let Some(moves) = MoveLine::parse(line) {
            self.moves(number, &moves, found);
        } else {
            self.remark(number, line, found);
        }
        self.follows_blank = false;
    }

    fn position(&mut self, number: u64, line: &str, found: &mut Found) {
        match position_entry(line) {
            Ok(record) => self.begin(record, 0),
            Err(fault) => self.fail(number, fault, found),
        }
    }

    fn row(&mut self, number: u64, line: &str, found: &mut Found) {
        let has_disc = is_row_with_disc(line);
        if self.diagram.has_rows && self.diagram.board().is_ok() && (has_disc || line.len() <= 16) {
            self.close_diagram(found);
        }
        self.diagram.add(number, line, has_disc);
    }

    fn remark(&mut self, number: u64, line: &str, found: &mut Found) {
        let is_foreign = is_pgn_tag(line) || has_ggf_start(line);
        let has_begun = self.games > 0 || self.open.is_some();
        let is_heading_of_columns =
            line.replace([' ', '|'], "").to_ascii_lowercase().starts_with("abcd");
        let is_garbled =
            line.contains(char::is_alphabetic) && !has_prose(line) && !is_heading_of_columns;
        let is_pass = is_pass_word(line);
        if is_foreign || (is_garbled && has_begun && !is_pass && !self.diagram.has_rows) {
            self.close(found);
            return self.fail(
                number,
                Fault::Unexpected(line.into(), "a move such as 'f5', or a board,"),
                found,
            );
        }
        if let Some(open) = self.open.as_mut().filter(|open| open.moves_written > 0)
            && is_result(line)
            && !self.follows_blank
        {
            let last = open.apart.as_mut().and_then(|games| games.last_mut());
            let _ = set_result(last.unwrap_or(&mut open.joined), line);
        }
        self.heading.get_or_insert_with(|| (number, line.to_owned()));
        self.diagram.add(number, line, false);
    }

    fn moves(&mut self, number: u64, line: &MoveLine, found: &mut Found) {
        let is_labelled_singly = line.is_labelled && line.length() == 1;
        let follows_game = self.open.as_ref().is_some_and(|open| !open.is_labelled_singly);
        if is_labelled_singly && (follows_game || self.diagram.has_rows) {
            return; // Such as `Best move: h3`.
        }
        self.close_diagram(found);
        let alone = self.alone(line);
        let could_begin = !matches!(alone, Err(Fault::Illegal { number: 1, .. }));
        let is_wrapped =
            self.options.is_one_game || self.open.as_ref().is_some_and(|open| open.apart.is_none());
        let is_new = alone.is_ok()
            && !self.options.is_one_game
            && (self.follows_blank || line.name.is_some())
            && !is_labelled_singly;
        if let Some(open) = self.open.as_mut().filter(|_| !is_new) {
            let mut longer = open.joined.clone();
            match line.play(&mut longer, open.moves_written) {
                Ok(()) => {
                    match (&mut open.apart, alone) {
                        (Some(games), Ok(game)) if !is_wrapped => games.push(game),
                        _ => open.apart = None,
                    }
                    open.joined = longer;
                    open.moves_written += line.length();
                    return;
                }
                // It began as a continuation, so the game that it continues is the broken one.
                Err(fault) if longer.moves != open.joined.moves && !could_begin => {
                    self.open = None;
                    return self.fail(number, fault, found);
                }
                Err(_) => {}
            }
        }
        self.close(found);
        match self.alone(line) {
            Ok(record) => {
                self.begin(record, line.length());
                self.open.iter_mut().for_each(|open| open.is_labelled_singly = is_labelled_singly);
            }
            Err(fault) => self.fail(number, fault, found),
        }
    }

    fn alone(&self, line: &MoveLine) -> Result<Record, Fault> {
        if self.needs_position {
            return Err(Fault::new("found moves where a board and the side to move belong"));
        }
        let mut record = Record { moves: Moves::new(self.options.start), ..Record::default() };
        if let Some(name) = &line.name {
            record.tags.add(NAME_TAG, name.trim())?;
        }
        line.play(&mut record, 0).map(|()| record)
    }

    fn finish_lines(&mut self, found: &mut Found) {
        if let Some((number, held)) = self.held.take() {
            self.read(number, &held, found);
        }
        self.close(found);
    }

    fn begin(&mut self, record: Record, moves_written: usize) {
        let apart = Some(vec![record.clone()]);
        self.open =
            Some(OpenGame { joined: record, apart, moves_written, is_labelled_singly: false });
    }

    fn fail(&mut self, line: u64, fault: Fault, found: &mut Found) {
        self.games += 1;
        found.push(Err(fault.on_line(self.games, line)));
    }

    fn close_diagram(&mut self, found: &mut Found) {
        let diagram = std::mem::take(&mut self.diagram);
        if diagram.has_rows {
            self.close_game(found);
            match diagram.board() {
                Ok(board) => {
                    self.begin(Record { moves: Moves::new(board.position), ..Record::default() }, 0)
                }
                Err((line, fault)) => self.fail(line, fault, found),
            }
        }
    }

    fn close_game(&mut self, found: &mut Found) {
        if let Some(open) = self.open.take() {
            let games = open.apart.unwrap_or_else(|| vec![open.joined]);
            self.games += games.len() as u64;
            found.extend(games.into_iter().map(Ok));
        }
    }

    fn close(&mut self, found: &mut Found) {
        self.close_diagram(found);
        self.close_game(found);
    }

    fn blank(&mut self, found: &mut Found) {
        self.follows_blank = true;
        // The side to move may still follow a board, and a board may be double-spaced.
        if !self.diagram.has_rows && self.diagram.lines.len() > LONGEST_DIAGRAM / 4 {
            self.diagram = Diagram::default();
        } else if self.diagram.board().is_ok_and(|board| board.has_side) {
            self.close_diagram(found);
        }
    }
}

fn position_entry(line: &str) -> Result<Record, Fault> {
    let (start, rest) = position_line::split(line)?;
    let mut record = Record { moves: Moves::new(start), ..Record::default() };
    let rest = rest.split('%').next().unwrap_or_default();
    if !rest.contains(':') {
        return MoveLine::of_moves(rest).play(&mut record, 0).map(|()| record);
    }
    let scores = parse_scores(rest, start)?;
    if !scores.is_empty() {
        record.tags.add(SCORES_TAG, &scores_text(&scores))?;
    }
    Ok(record)
}

impl LineReader for Reader {
    fn line(&mut self, number: u64, line: Option<&str>, found: &mut Found) {
        let Some(line) = line else {
            self.finish_lines(found);
            return self.fail(number, Fault::TooLong("line"), found);
        };
        let is_ended = line.contains(';') && !line.contains(['%', '#']);
        let mut line =
            if line == "\n" { String::new() } else { content(&plain_text(line)).to_owned() };
        if is_ended && !line.contains(';') && position_line::is_like(&line) {
            line.push(';'); // It says that the side to move should have come.
        }
        if let Some((held_number, mut held)) = self.held.take() {
            if completes(&held, &line) {
                line.insert_str(0, &held.split_off(held.len() - cut_end(&held)));
            }
            if !held.is_empty() {
                self.read(held_number, &held, found);
            }
        }
        if cut_end(&line) > 0 {
            self.held = Some((number, line));
        } else if !line.is_empty() {
            self.read(number, &line, found);
        } else if !self.follows_blank {
            self.blank(found);
        }
    }

    fn finish(&mut self, found: &mut Found) {
        self.finish_lines(found);
        if let Some((line, text)) = self.heading.take().filter(|_| self.games == 0) {
            let message =
                format!("found {} where moves such as 'f5d6', or a position, belong", quote(&text));
            self.fail(line, Fault::new(message), found);
        }
    }
}

/// Whether `next` supplies the rest of the square or the number that `line` ends in.
fn completes(line: &str, next: &str) -> bool {
    let is_moves = !has_prose(line) || MoveLine::parse(line).is_some();
    let is_rest = match (line.as_bytes().last(), next.as_bytes()) {
        (Some(b'0'..=b'9'), [_, ..]) => !has_run_of_squares(line),
        (_, [b'1'..=b'8', b'.' | b')' | b'0'..=b'9', ..]) => false,
        (_, rest) => matches!(rest, [b'1'..=b'8', ..]),
    };
    is_moves && is_rest && !PastedBoard::is_row(next)
}

/// The moves, after the position if that is not the usual start or there are no moves to show.
pub fn write_transcript(record: &Record) -> String {
    let (start, moves) = (record.moves.start(), record.moves.transcript());
    if start == Position::default() && !moves.is_empty() {
        return moves + "\n";
    }
    format!("{};{moves}\n", start.obf())
}

pub fn write_obf(record: &Record) -> Result<String, Unwritable> {
    if record.moves.history().next().is_some() {
        return Err(Unwritable::Moves);
    }
    let scores = scores_text(&scores(record).map_err(Unwritable::Scores)?);
    let line = format!("{}; {scores}", record.moves.start().obf());
    Ok(format!("{}\n", line.trim_end()))
}
