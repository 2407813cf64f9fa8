//! A whole text that someone pasted, in whatever format.

use super::move_line::stray_number;
use super::{Format, Found, Moves, Options, Reader, Record};
use crate::rules::Game;
use crate::text::Unread;

/// Everything in `text`, and what was not understood on the way.
///
/// ```
/// use othello::record::{Options, read_pasted};
///
/// let (found, unread) = read_pasted("Moves: f5d6c3 and then d3", Options::default());
/// assert_eq!(found[0].clone()?.moves.transcript(), "f5d6c3");
/// assert!(unread[0].to_string().starts_with("'and then d3'"));
/// # Ok::<(), othello::record::RecordError>(())
/// ```
pub fn read_pasted(text: &str, options: Options) -> (Found, Vec<Unread>) {
    if options.is_one_game
        && let Ok(game) = Game::from_transcript(text, options.start)
    {
        let record = Record { moves: Moves::from(&game), ..Record::default() };
        return (vec![Ok(record)], stray_number(text).into_iter().collect());
    }
    match Format::of_text(text) {
        Ok(format) => {
            let mut reader = Reader::new(format, options);
            ([reader.feed(text), reader.finish()].concat(), reader.take_unread())
        }
        Err(error) => (vec![Err(error)], Vec::new()),
    }
}
