//! Clues to a line's format. Readers use them too, to notice games that are in another format.

use crate::rules::{PastedBoard, has_run_of_squares};
use crate::text::trimmed;

pub const QUOTES: [char; 3] = ['"', '“', '”'];

/// Whether a PGN tag's key may have this character.
pub fn is_key_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_-".contains(character)
}

/// The key of the PGN tag that `text` starts with, and the text after its opening quote.
pub fn split_key(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (key, rest) = text.split_at(text.find(|c| !is_key_character(c))?);
    Some((key, rest.trim_start().strip_prefix(QUOTES)?)).filter(|_| !key.is_empty())
}

/// Whether a line starts with a PGN tag.
pub fn is_pgn_tag(line: &str) -> bool {
    split_key(line).is_some()
}

/// Whether a game of GGF or SGF starts on this line.
pub fn has_ggf_start(line: &str) -> bool {
    line.split_once("(;").is_some_and(|(_, rest)| rest.is_empty() || rest.contains('['))
}

/// The message for text that [`may_hold_game`] finds between games.
pub const OUTSIDE_EVERY_GAME: &str =
    "stands outside every game; mend the game's brackets, or take it out";

/// Whether text between games has moves, a board or properties. Skipping it could lose a game.
pub fn may_hold_game(text: &str) -> bool {
    let is_key_end = |pair: &[u8]| pair[0].is_ascii_uppercase() && pair[1] == b'[';
    let line = content(text);
    text.as_bytes().windows(2).any(is_key_end)
        || is_pgn_tag(line)
        || has_run_of_squares(line)
        || is_row_with_disc(line)
}

/// SGF looks like GGF, but gives its game as a number.
pub fn is_sgf(text: &str) -> bool {
    match text.split_once("GM[") {
        Some((_, name)) => name.starts_with(|first: char| first.is_ascii_digit()),
        None => text.contains("FF["),
    }
}

/// A line without its comment, and without the quotes and empty cells that a spreadsheet adds.
pub fn content(line: &str) -> &str {
    let line = trimmed(line);
    if line.starts_with(['%', '#']) || line.starts_with("```") {
        return "";
    }
    let comment = line.match_indices("//").find(|(at, _)| !line[..*at].ends_with(':'));
    let line = comment.map_or(line, |(at, _)| &line[..at]);
    let line = line.split_once(" # ").map_or(line, |(before, _)| before);
    line.trim_matches([' ', ',', '"', ';'])
}

/// Whether a line is a row of a board, and not just a ruled line of dashes, dots or stars.
pub fn is_row_with_disc(line: &str) -> bool {
    !line.chars().all(|mark| "-.*·・□/ ".contains(mark)) && PastedBoard::is_row(line)
}
