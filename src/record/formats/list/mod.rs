//! Moves and boards with no format around them: transcripts, opening lists, Logistello, OBF and
//! diagrams.
//!
//! A line is a position, a row of a diagram, moves, or a remark. Each line of moves is usually a
//! game of its own. Lines are joined into one game only if two things hold: each goes on legally
//! from the line before, and at least one of them is not legal from the start.
//!
//! The reader accepts whatever [`MoveLine`] and [`PastedBoard`] do. It also accepts lines that are
//! wrapped anywhere, [`facts`] after a game, comments, and prose. It refuses prose that names a
//! move which could be played there, and long lines that could be either several games or one.

mod diagram;
mod facts;

use std::mem::{replace, take};

use diagram::Diagram;

use crate::record::clues::{content, has_ggf_start, is_pgn_tag, is_row_with_disc};
use crate::record::lines::{LineReader, Options};
use crate::record::move_line::{
    MoveLine, NAME_TAG, NAMES_A_MOVE, cut_end_length, has_prose, is_result, set_result, squares_in,
};
use crate::record::move_scores::{SCORES_TAG, parse_scores, scores, scores_text};
use crate::record::{Fault, Found, Moves, Record, Unwritable, position_line};
use crate::rules::{Colour, Goal, PastedBoard, Position, has_run_of_squares, is_pass_word};
use crate::text::{plain_text, quote};

/// No program wraps a line after fewer moves than this, so shorter lines are a list of openings.
const SHORTEST_WRAPPED: usize = 10;

/// A game that the next line may continue.
struct OpenGame {
    /// Its lines read as one game.
    joined: Record,
    /// Its lines read as one game each. It becomes `None` once a line cannot stand alone.
    apart: Option<Vec<Record>>,
    moves_written: usize,
    last_line: u64,
    /// Whether its lines are like `Black: f5`.
    is_labelled_singly: bool,
    /// The disc counts from the facts that follow it.
    discs: [Option<u16>; 2],
}

impl OpenGame {
    /// The game that the latest line belongs to.
    fn last(&mut self) -> &mut Record {
        self.apart.as_mut().and_then(|games| games.last_mut()).unwrap_or(&mut self.joined)
    }
}

/// A line as it is written, and without its comment.
struct Line {
    number: u64,
    whole: String,
    content: String,
}

#[derive(Default)]
pub struct Reader {
    options: Options,
    needs_position: bool,
    games: u64,
    /// A line that may end in half a square. It waits here until the next line shows whether it
    /// does.
    held: Option<Line>,
    open: Option<OpenGame>,
    diagram: Diagram,
    follows_blank: bool,
    /// The first line of a heading, which is an error unless a game follows it.
    heading: Option<(u64, String)>,
    /// The side to move in the last entry, if that is a position.
    last_turn: Option<Colour>,
    /// Whether the text starts as JSON does; `None` before its first line.
    is_json: Option<bool>,
    /// Whether any facts came above a game. If so, later facts may describe the next game, so they
    /// are not given to the one before.
    has_facts_above: bool,
}

impl Reader {
    pub fn new(options: Options) -> Self {
        Self { options, ..Self::default() }
    }

    /// A reader for which a game from the usual start is an error.
    pub fn of_positions(options: Options) -> Self {
        Self { options, needs_position: true, ..Self::default() }
    }

    fn read(&mut self, line: &Line, found: &mut Found) {
        let (number, text) = (line.number, line.content.as_str());
        self.is_json.get_or_insert_with(|| starts_json(text));
        let is_position = position_line::resembles(text);
        let fact = facts::split(text).filter(|_| !self.diagram.has_rows);
        let follows_game = self.open.as_ref().is_some_and(|open| open.moves_written > 0);
        self.has_facts_above |= fact.is_some() && (self.follows_blank || !follows_game);
        if let Some(fact) = fact.filter(|_| !self.has_facts_above) {
            self.fact(number, fact, found);
        } else if is_position && (text.contains(';') || is_whole_position(text)) {
            self.position(number, text, found);
        } else if is_position || PastedBoard::is_row(text) {
            self.row(line, found);
        } else if let Some(moves) = MoveLine::parse(text) {
            self.moves(line, &moves, found);
        } else {
            self.remark(line, found);
        }
        self.follows_blank = false;
    }

    fn fact(&mut self, number: u64, fact: (&str, &str), found: &mut Found) {
        let Some(open) = &mut self.open else { return };
        let (mut discs, legal) = (open.discs, open.last().moves.end().legal_moves());
        let stored = match fact.1.parse() {
            Ok(square) if legal.contains(square) => Err(Fault::ambiguous(fact.1, NAMES_A_MOVE)),
            _ => facts::store(open.last(), &mut discs, fact),
        };
        open.discs = discs;
        if let Err(fault) = stored {
            self.fail_last(number, fault, found);
        }
    }

    fn position(&mut self, number: u64, line: &str, found: &mut Found) {
        let entry = position_entry(line);
        let turn = entry.as_ref().ok().and_then(turn_of_position);
        let contradiction = self.diagram.contradiction([self.last_turn, turn]);
        self.close(found);
        match (entry, contradiction) {
            (Err(fault), _) => self.fail(number, fault, found),
            (_, Some(error)) => self.fail(error.line.unwrap_or(number), error.into(), found),
            (Ok(record), None) => self.begin(number, record, 0),
        }
    }

    fn row(&mut self, line: &Line, found: &mut Found) {
        let has_disc = is_row_with_disc(&line.content);
        if self.diagram.has_rows
            && (has_disc || line.content.len() <= 16)
            && let Some(next) = self.diagram.split_off_next(line.number)
        {
            self.close_diagram(found);
            self.diagram = next;
        }
        self.add_to_diagram(line, has_disc, found);
    }

    fn add_to_diagram(&mut self, line: &Line, has_disc: bool, found: &mut Found) {
        if self.diagram.has_rows && self.diagram.is_full() {
            self.close_diagram(found);
        }
        self.diagram.add(line.number, &line.whole, has_disc);
    }

    /// Handles a comment, which may name the side to move. A damaged or numbered game, such as
    /// `#1 f5d6`, can look like a comment, and is an error.
    fn comment(&mut self, line: &Line, found: &mut Found) {
        let text = line.whole.trim();
        if matches!(text.as_bytes(), [b'#' | b'%', b'0'..=b'9', ..]) && has_run_of_squares(text) {
            self.close(found);
            let problem = "may be a game; take out its first sign, or put a space after that";
            self.fail(line.number, Fault::ambiguous(text, problem), found);
        } else if text.starts_with(['#', '%', '/'])
            && !has_run_of_squares(text)
            && !PastedBoard::is_row(&text[1..])
        {
            self.add_to_diagram(line, false, found);
        }
    }

    /// Handles any other line. It is an error if it seems to be a damaged game or to name a move.
    fn remark(&mut self, remark: &Line, found: &mut Found) {
        let (number, line) = (remark.number, remark.content.as_str());
        let is_foreign = is_pgn_tag(line) || has_ggf_start(line);
        let has_begun = self.games > 0 || self.open.is_some();
        let is_garbled = line.contains(char::is_alphabetic)
            && !has_prose(line)
            && !PastedBoard::is_heading(line);
        let is_pass = is_pass_word(line);
        if is_foreign || (is_garbled && has_begun && !is_pass && !self.diagram.has_rows) {
            self.close(found);
            return self.fail(
                number,
                Fault::Unexpected(line.into(), "a move such as 'f5', or a board,"),
                found,
            );
        }
        self.heading.get_or_insert_with(|| (number, line.to_owned()));
        let (mut next, mut follows_game) = (self.options.start, false);
        if let Some(open) = self.open.as_mut().filter(|open| open.moves_written > 0) {
            if is_result(line) && !self.follows_blank {
                let _ = set_result(open.last(), line);
            }
            (next, follows_game) = (open.last().moves.end(), true);
        }
        let legal = next.after_forced_pass().legal_moves();
        let may_be_move = |square| legal.contains(square) || self.is_json == Some(true);
        if self.diagram.has_rows || !squares_in(line).any(may_be_move) {
            self.add_to_diagram(remark, false, found);
        } else if follows_game {
            self.fail_last(number, Fault::ambiguous(line, NAMES_A_MOVE), found);
        } else {
            self.close(found);
            self.fail(number, Fault::ambiguous(line, NAMES_A_MOVE), found);
        }
    }

    /// Handles a line of moves, which either continues the open game or begins a new one.
    fn moves(&mut self, written: &Line, line: &MoveLine, found: &mut Found) {
        let number = written.number;
        let is_labelled_singly = line.is_labelled && line.length() == 1;
        let follows_game = self.open.as_ref().is_some_and(|open| !open.is_labelled_singly);
        if is_labelled_singly && (follows_game || self.diagram.has_rows) {
            return self.remark(written, found); // Such as `Best move: h3`.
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
                // A labelled line could be a detail such as an opening's name, and not more moves.
                Ok(()) if line.is_labelled && line.length() > 1 && open.moves_written > 0 => {
                    return self.fail_last(
                        number,
                        Fault::ambiguous(&written.content, NAMES_A_MOVE),
                        found,
                    );
                }
                Ok(()) => {
                    match (&mut open.apart, alone) {
                        (Some(games), Ok(game)) if !is_wrapped => games.push(game),
                        _ => open.apart = None,
                    }
                    (open.joined, open.last_line, self.last_turn) = (longer, number, None);
                    open.moves_written += line.length();
                    return;
                }
                // The line's first moves continued the open game, so it is that game that is
                // broken.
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
                self.begin(number, record, line.length());
                self.open.iter_mut().for_each(|open| open.is_labelled_singly = is_labelled_singly);
            }
            Err(fault) => self.fail(number, fault, found),
        }
    }

    /// Reads `line` as a game by itself.
    fn alone(&self, line: &MoveLine) -> Result<Record, Fault> {
        if self.needs_position {
            return Err(Fault::new("found moves where a board and the side to move belong"));
        }
        let mut record = Record::new(Moves::new(self.options.start));
        if let Some(name) = &line.name {
            record.tags.add(NAME_TAG, name.trim())?;
        }
        line.play(&mut record, 0).map(|()| record)
    }

    fn finish_lines(&mut self, found: &mut Found) {
        if let Some(held) = self.held.take() {
            self.read(&held, found);
        }
        if let Some(error) = self.diagram.contradiction([self.last_turn, None]) {
            self.fail_last(error.line.unwrap_or(1), error.into(), found);
        }
        self.close(found);
    }

    fn begin(&mut self, last_line: u64, record: Record, moves_written: usize) {
        self.last_turn = turn_of_position(&record);
        let apart = Some(vec![record.clone()]);
        self.open = Some(OpenGame {
            joined: record,
            apart,
            moves_written,
            last_line,
            is_labelled_singly: false,
            discs: [None; 2],
        });
    }

    fn fail(&mut self, line: u64, fault: Fault, found: &mut Found) {
        // In JSON, blame a move only if it is not the game's first. Otherwise the real problem is
        // that JSON has split the moves up.
        let is_in_run = matches!(fault, Fault::Illegal { number: 2.., .. });
        let fault = if self.is_json == Some(true) && !is_in_run { Fault::Json } else { fault };
        self.games += 1;
        found.push(Err(fault.on_line(self.games, line)));
    }

    /// Reports `fault` instead of the game that the latest line belongs to.
    fn fail_last(&mut self, line: u64, fault: Fault, found: &mut Found) {
        let mut earlier = self.open.take().and_then(|open| open.apart).unwrap_or_default();
        earlier.pop();
        self.games += earlier.len() as u64;
        found.extend(earlier.into_iter().map(Ok));
        self.fail(line, fault, found);
    }

    fn close_diagram(&mut self, found: &mut Found) {
        let diagram = take(&mut self.diagram);
        if diagram.has_rows {
            self.close_game(found);
            match diagram.position(self.options.turn) {
                Ok(position) => {
                    let record = Record::new(Moves::new(position));
                    self.begin(0, record, 0);
                }
                Err(error) => self.fail(error.line.unwrap_or(1), error.into(), found),
            }
        }
    }

    fn close_game(&mut self, found: &mut Found) {
        if let Some(open) = self.open.take() {
            let games = open.apart.unwrap_or_else(|| vec![open.joined]);
            if let [first, .., last] = games.as_slice()
                && first.moves.history().count() >= SHORTEST_WRAPPED
            {
                let problem = "could also go on from the line before; join the lines, or put a \
                               blank line between them";
                let fault = Fault::ambiguous(&last.moves.transcript(), problem);
                return self.fail(open.last_line, fault, found);
            }
            self.games += games.len() as u64;
            found.extend(games.into_iter().map(Ok));
        }
    }

    fn close(&mut self, found: &mut Found) {
        self.close_diagram(found);
        self.close_game(found);
    }

    fn blank(&mut self, number: u64, found: &mut Found) {
        if replace(&mut self.follows_blank, true) {
            return;
        }
        // The side to move may still follow a board, and a board may be double-spaced.
        if !self.diagram.has_rows {
            self.diagram.end_paragraph(number);
        } else if self.diagram.has_side() {
            self.close_diagram(found);
        }
    }
}

fn starts_json(line: &str) -> bool {
    let inside = line.trim_start_matches(['{', '[', ' ']);
    inside.len() < line.len()
        && (inside.is_empty() || (inside.starts_with('"') && inside.contains(':')))
}

fn turn_of_position(record: &Record) -> Option<Colour> {
    record.moves.is_empty().then(|| record.moves.start().turn())
}

/// Whether a line with no `;` is just a board and its side, perhaps with moves. If it has a caption
/// too, it is read as a diagram.
fn is_whole_position(line: &str) -> bool {
    position_line::split(line).is_ok_and(|(_, rest)| {
        let rest = rest.split('%').next().unwrap_or_default();
        !has_prose(rest) || MoveLine::parse(rest).is_some()
    })
}

fn position_entry(line: &str) -> Result<Record, Fault> {
    let (start, rest) = position_line::split(line)?;
    let mut record = Record::new(Moves::new(start));
    let rest = rest.split('%').next().unwrap_or_default();
    let is_number = |word: &str| word.parse::<i8>().is_ok();
    if !rest.trim().is_empty() && rest.split_whitespace().all(is_number) {
        return record.tags.add(NAME_TAG, rest.trim()).map(|()| record);
    }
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
        let whole = plain_text(line.trim_end());
        let mut line = Line { number, content: content(&whole).to_owned(), whole };
        if is_ended
            && !line.content.contains(';')
            && position_line::resembles(&format!("{};", line.content))
        {
            line.content.push(';'); // The `;` shows that this is meant as a whole position.
        }
        if let Some(mut held) = self.held.take() {
            if completes(&held.content, &line.content) {
                let start = held.content.len() - cut_end_length(&held.content);
                line.content.insert_str(0, &held.content.split_off(start));
            }
            if !held.content.is_empty() {
                self.read(&held, found);
            }
        }
        if cut_end_length(&line.content) > 0 {
            self.held = Some(line);
        } else if !line.content.is_empty() {
            self.read(&line, found);
        } else {
            self.blank(number, found);
            self.comment(&line, found);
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

/// Whether Edax can read `position` as OBF. It knows no larger board and no other goal.
fn fits_obf(position: Position) -> bool {
    position.size().is_small() && position.goal() == Goal::Most
}

/// Writes the moves. The position comes first if it is not the usual start, or there are no moves.
pub fn write_transcript(record: &Record) -> String {
    let (start, moves) = (record.moves.start(), record.moves.transcript());
    if start == Position::default() && !moves.is_empty() {
        return moves + "\n";
    }
    format!("{}{moves}\n", if fits_obf(start) { start.obf() + ";" } else { start.before_moves() })
}

pub fn write_obf(record: &Record) -> Result<String, Unwritable> {
    if !record.moves.is_empty() {
        return Err(Unwritable::Moves);
    }
    if !fits_obf(record.moves.start()) {
        return Err(Unwritable::Variant);
    }
    let scores = scores_text(&scores(record).map_err(Unwritable::Scores)?);
    let line = format!("{}; {scores}", record.moves.start().obf());
    Ok(format!("{}\n", line.trim_end()))
}
