//! Reading PGN, a line at a time.

use super::numbering::Numbering;
use super::{FIELDS, WRAPPER, is_unknown, score_of};
use crate::record::clues::{QUOTES, is_pgn_tag, may_hold_game, split_key};
use crate::record::lines::LineReader;
use crate::record::move_line::{MoveLine, has_prose, has_square};
use crate::record::score::{VERDICTS, is_possible, lead_of, parse_score};
use crate::record::{Fault, Found, LONGEST_GAME, Moves, Record};
use crate::rules::{Goal, Position, no_move, written_moves};
use crate::text::{counted, plain, plain_text, quote, trimmed};

/// Splits a tag's value from the text after its `"]`. Many writers do not escape quotes or
/// backslashes, so both may stand bare.
fn split_value(text: &str) -> Option<(String, &str)> {
    let (mut value, mut characters) = (String::new(), text.chars());
    while let Some(character) = characters.next() {
        let rest = characters.as_str();
        if character == '\\'
            && let Some((escaped, rest)) = split_escape(rest)
        {
            value.push(escaped);
            characters = rest.chars();
        } else if character == '"'
            && let Some(rest) = rest.trim_start().strip_prefix(']')
        {
            return Some((value, rest));
        } else {
            value.push(character);
        }
    }
    Some((text.strip_suffix(']')?.trim_end().strip_suffix(QUOTES)?.to_owned(), ""))
}

fn split_escape(text: &str) -> Option<(char, &str)> {
    if text.starts_with(['"', '\\']) {
        return Some((text.chars().next()?, &text[1..]));
    }
    let code = u8::from_str_radix(text.strip_prefix("u00")?.get(..2)?, 16).ok()?;
    code.is_ascii_control().then(|| (char::from(code), &text[5..]))
}

fn is_chess_move(word: &str) -> bool {
    let name = word.rsplit('.').next().unwrap_or(word).trim_end_matches(['+', '#']);
    matches!(name.as_bytes(), b"O-O" | [b'N' | b'B' | b'R' | b'Q' | b'K', b'a'..=b'h' | b'x', .., b'1'..=b'8'] if name.len() <= 5)
}

fn starts_with_move(text: &str) -> bool {
    written_moves(text).next().is_some_and(|written| written.is_ok())
}

/// The game that is being read.
#[derive(Default)]
struct Draft {
    record: Record,
    first_key: String,
    last_key: String,
    result: Option<String>,
    moves_written: usize,
    numbering: Numbering,
    has_fen: bool,
    has_move_text: bool,
    length: usize,
    /// The first fault and its line. The rest of a broken game is only searched for its end.
    fault: Option<(u64, Fault)>,
    is_reported: bool,
}

impl Draft {
    fn tag(&mut self, key: &str, value: &str) -> Result<(), Fault> {
        if self.first_key.is_empty() {
            key.clone_into(&mut self.first_key);
        }
        let [_, _, black, white] = self.record.fields();
        let is_named = (key == "Black" && black.is_some()) || (key == "White" && white.is_some());
        if is_named && key != self.last_key {
            let advice = "if a game with no moves comes before it, end that game with *";
            return Err(Fault::new(format!("found a second {key} tag; {advice}")));
        }
        key.clone_into(&mut self.last_key);
        match key.to_ascii_lowercase().as_str() {
            _ if key == WRAPPER => self.record.tags.add_wrapped(key, value)?,
            "fen" => {
                let moves = Moves::new(parse_fen(value)?);
                if std::mem::replace(&mut self.has_fen, true) && moves != self.record.moves {
                    return Err(Fault::new("found a second FEN tag, with another position"));
                }
                self.record.moves = moves;
            }
            "result" if self.result.is_none() => self.result = Some(value.to_owned()),
            _ => self.record.store(FIELDS, key, value)?,
        }
        Ok(())
    }

    fn moves(&mut self, word: &str) -> Result<(), Fault> {
        let is_number = word.bytes().all(|byte| byte.is_ascii_digit());
        if is_number || word.starts_with('$') {
            return Ok(());
        }
        for written in written_moves(word.trim_end_matches(['!', '?'])) {
            self.moves_written += 1;
            let number = self.moves_written;
            let written = written.map_err(|_| no_move(number, word))?;
            self.record.moves.make(number, written.played)?;
        }
        Ok(())
    }

    /// Refuses the number that `word` starts with, if it does not add up.
    fn check_number(&mut self, word: &str) -> Result<(), Fault> {
        let digits = word.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        let (written, moves) = (self.moves_written, &self.record.moves);
        if digits.parse().is_ok_and(|number| self.numbering.is_wrong(number, written, moves)) {
            let moves = counted(written as u64, "move");
            let problem = format!("is not the number that follows {moves}; a move may be missing");
            return Err(Fault::ambiguous(word, &problem));
        }
        Ok(())
    }

    /// Returns a fault if `closing`, the result after the moves, disagrees with the `Result` tag.
    fn other_result(&self, closing: &str) -> Option<Fault> {
        let tag = self.result.as_deref()?;
        let winner = |result| {
            let goal = score_of(result).map_or(Goal::Most, |_| self.record.moves.start().goal());
            Some(lead_of(parse_score(result)?, goal).signum())
        };
        let differs = match (score_of(tag), score_of(closing)) {
            (Some(one), Some(other)) => one != other,
            _ => winner(tag)? != winner(closing)?,
        };
        let problem = || format!("disagrees with the tag Result, {}; mend one", quote(tag));
        differs.then(|| Fault::ambiguous(closing, &problem()))
    }

    /// Finishes the record. `closing` is the result after the moves, used if the tag gives no
    /// score.
    fn finish(mut self, closing: &str, line: u64) -> Result<Record, (u64, Fault)> {
        self.record.take_goal_from_tags();
        let other_result = self.other_result(closing).map(|fault| (line, fault));
        self.fault.or(other_result).map_or(Ok(()), Err)?;
        let result = self.result.as_deref().filter(|tag| !is_unknown(tag)).unwrap_or(closing);
        let size = self.record.moves.start().size();
        let score_in = |text| score_of(text).filter(|score| is_possible(*score, size));
        self.record.score = score_in(result).or_else(|| score_in(closing));
        if score_in(result).is_none() && !is_unknown(result) {
            self.record.tags.add("Result", result).map_err(|fault| (line, fault))?;
        }
        Ok(self.record)
    }
}

#[derive(Default)]
pub struct Reader {
    start: Position,
    draft: Option<Draft>,
    /// The line of the `{` whose comment is open.
    comment: Option<u64>,
    /// How many `(` are open. Their moves are alternatives, not the game.
    depth: usize,
    follows_blank: bool,
    /// The first line of text above the first game.
    heading: Option<u64>,
    line: u64,
    games: u64,
}

impl Reader {
    /// A reader of games that begin at `start` unless they have a FEN.
    pub fn new(start: Position) -> Self {
        Self { start, ..Self::default() }
    }

    /// Applies `change` to the open game, or to a new one, unless that game is already broken.
    fn apply(&mut self, change: impl FnOnce(&mut Draft) -> Result<(), Fault>) {
        let record = Record::new(Moves::new(self.start));
        let draft = self.draft.get_or_insert_with(|| Draft { record, ..Draft::default() });
        if draft.fault.is_none() {
            draft.fault = change(draft).err().map(|fault| (self.line, fault));
        }
    }

    /// Checks a comment that runs to the end of its line. If it has moves and no prose, its opening
    /// mark may be a typing mistake, so it is an error.
    fn check_comment(&mut self, text: &str) {
        if self.draft.is_some() && self.depth == 0 && has_square(text) && !has_prose(text) {
            let problem = "may be moves; take out its first sign, or put the comment in { }";
            self.apply(|_| Err(Fault::ambiguous(text, problem)));
        }
    }

    /// Refuses text before the first tag that may be part of a game.
    fn check_heading(&mut self, text: &str) {
        if may_hold_game(text) || text.ends_with("\"]") {
            let problem = "may be part of a game; mend it, or put % before it";
            self.apply(|_| Err(Fault::ambiguous(text, problem)));
        }
    }

    /// Reports a game that is too long at once, since its end may never come.
    fn give_up(&mut self, what: &'static str, found: &mut Found) {
        let draft = self.draft.get_or_insert_default();
        if !std::mem::replace(&mut draft.is_reported, true) {
            let (line, fault) = draft.fault.get_or_insert((self.line, Fault::TooLong(what)));
            self.games += 1;
            found.push(Err(fault.clone().on_line(self.games, *line)));
        }
    }

    fn close(&mut self, closing: &str, found: &mut Found) {
        if let Some(line) = self.comment.take() {
            let fault = Fault::new("a comment opens with '{' and is never closed");
            self.draft.get_or_insert_default().fault.get_or_insert((line, fault));
        }
        if std::mem::take(&mut self.depth) > 0 {
            self.apply(|_| Err(Fault::new("a variation opens with '(' and is never closed")));
        }
        if let Some(draft) = self.draft.take().filter(|draft| !draft.is_reported) {
            self.games += 1;
            let record = draft.finish(closing, self.line);
            found.push(record.map_err(|(line, fault)| fault.on_line(self.games, line)));
        }
    }

    /// Reads the tag that `text` starts with, and returns what follows it.
    fn tag<'a>(&mut self, text: &'a str, found: &mut Found) -> &'a str {
        let tag = split_key(text).and_then(|(key, rest)| Some((key, split_value(rest)?)));
        let key = tag.as_ref().map(|(key, _)| *key);
        // A game with no moves and no result ends where its first tag comes again.
        let has_ended = |draft: &Draft| {
            let comes_again = key == Some(&draft.first_key) && key != Some(&draft.last_key);
            let [_, _, black, white] = draft.record.fields();
            let is_whole = black.is_some() && white.is_some() && key == Some("Event");
            draft.has_move_text || (comes_again && (self.follows_blank || is_whole))
        };
        if self.draft.as_ref().is_some_and(has_ended) {
            self.close("", found);
        }
        let Some((key, (value, rest))) = tag else {
            self.apply(|_| Err(Fault::Unexpected(text.into(), "[Tag \"value\"]")));
            return "";
        };
        self.apply(|draft| draft.tag(key, &value));
        rest
    }

    fn word(&mut self, word: &str, found: &mut Found) {
        let is_result = word == "*" || VERDICTS.contains(&word) || parse_score(word).is_some();
        if word.is_empty() || self.depth > 0 {
            return;
        }
        if is_result {
            return self.close(word, found);
        }
        self.apply(|draft| draft.check_number(word).and_then(|()| draft.moves(word)));
        if let Some(draft) = &mut self.draft {
            // A stray number among the tags does not end them.
            draft.has_move_text |= draft.moves_written > 0 || draft.fault.is_some();
            // A chess game starts with squares too, such as `e4`. So it has already failed by the
            // time a move such as `Nf3` shows that it is chess.
            if let Some((_, fault)) = &mut draft.fault
                && draft.moves_written <= 2
                && is_chess_move(word)
            {
                *fault = Fault::OtherGame("chess".into());
            }
        }
    }

    fn read(&mut self, mut rest: &str, found: &mut Found) {
        while !rest.is_empty() {
            if self.comment.is_some() {
                let inside = rest.split('}').next().unwrap_or_default();
                if inside.contains('{') || (is_pgn_tag(inside) && self.comment != Some(self.line)) {
                    let problem = "stands in a comment, whose '}' may be missing";
                    self.apply(|_| Err(Fault::ambiguous(inside, problem)));
                }
                let Some((_, after)) = rest.split_once('}') else { return };
                (self.comment, rest) = (None, after);
                continue;
            }
            let is_end = |c: char| "[{();".contains(c) || matches!(plain(c), Some(' ' | '\n'));
            let (word, after) = rest.split_at(rest.find(is_end).unwrap_or(rest.len()));
            self.word(&plain_text(word), found);
            let mut characters = after.chars();
            let mark = characters.next();
            rest = characters.as_str();
            match mark {
                Some('[') => rest = self.tag(after, found),
                Some('{') => self.comment = Some(self.line),
                Some('(') => self.depth += 1,
                Some(')') => self.depth = self.depth.saturating_sub(1),
                // A `;` starts a comment, except directly between two moves, as in `f5;d6`.
                Some(';') if word.is_empty() || !starts_with_move(rest) => {
                    return self.check_comment(after);
                }
                _ => {}
            }
        }
    }
}

impl LineReader for Reader {
    fn line(&mut self, number: u64, line: Option<&str>, found: &mut Found) {
        self.line = number;
        let Some(line) = line.map(trimmed) else {
            return self.give_up("line", found);
        };
        // A label may stand before the very first tag, as a heading may above it.
        let is_first = self.games == 0 && self.draft.is_none() && self.comment.is_none();
        let first_tag =
            line.find('[').map(|at| &line[at..]).filter(|tag| is_first && is_pgn_tag(tag));
        let whole = line;
        let line = first_tag.filter(|_| !line.starts_with(['%', '#', '{', ';'])).unwrap_or(line);
        if line.len() < whole.len() {
            self.check_heading(&whole[..whole.len() - line.len()]);
        }
        // An open comment must not swallow the games after it.
        if self.comment.is_some() && self.follows_blank && is_pgn_tag(line) {
            self.close("", found);
        }
        let has_moves = self.draft.as_ref().is_some_and(|draft| draft.moves_written > 1);
        let is_outside = self.comment.is_none() && self.depth == 0;
        if self.follows_blank && has_moves && is_outside && line.starts_with("1.") {
            self.close("", found);
        }
        let is_ruled_line = line.len() > 2 && line.chars().all(|mark| "-=_".contains(mark));
        let is_remark = is_ruled_line || line.starts_with(['%', '#']) || line.starts_with("```");
        let opens_game = || line.starts_with(['[', '{', ';']) || MoveLine::parse(line).is_some();
        if is_first && !line.is_empty() && !is_remark && !opens_game() {
            self.heading.get_or_insert(number);
            self.check_heading(line);
        } else if !is_remark || self.comment.is_some() {
            self.read(line, found);
        } else {
            self.check_comment(line);
        }
        self.follows_blank = line.is_empty();
        if let Some(draft) = &mut self.draft {
            draft.length += line.len();
            if draft.length > LONGEST_GAME {
                self.give_up("game", found);
            }
        }
    }

    fn finish(&mut self, found: &mut Found) {
        self.close("", found);
        if let Some(line) = self.heading.filter(|_| self.games == 0) {
            found.push(Err(
                Fault::new("this is no PGN: it has no tag and no move").on_line(1, line)
            ));
        }
    }
}

fn parse_fen(fen: &str) -> Result<Position, Fault> {
    let rows = fen.split_whitespace().next().unwrap_or_default();
    if rows.contains('k') && rows.contains('K') {
        return Err(Fault::OtherGame("chess".into()));
    }
    match rows.split('/').count() {
        side @ 17.. => Err(Fault::OtherSize(side)),
        _ => Ok(Position::from_fen(fen)?),
    }
}
