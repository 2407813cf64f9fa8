//! A whole text that someone pasted, in whatever format.

use super::move_line::check_numbers;
use super::{Format, Found, Moves, Options, Reader, Record};
use crate::rules::Game;

/// Everything in `text`.
///
/// ```
/// use othello::record::{Options, read_pasted};
///
/// let found = read_pasted("Moves: f5d6c3 (a good start)", Options::default());
/// assert_eq!(found[0].clone()?.moves.transcript(), "f5d6c3");
/// # Ok::<(), othello::record::RecordError>(())
/// ```
pub fn read_pasted(text: &str, options: Options) -> Found {
    if options.is_one_game
        && let Ok(game) = Game::from_transcript(text, options.start)
    {
        let record = Record::new(Moves::from(&game));
        return vec![check_numbers(text).map(|()| record).map_err(|fault| fault.on_line(1, 1))];
    }
    match Format::of_text(text) {
        Ok(format) => {
            let mut reader = Reader::new(format, options);
            [reader.feed(text), reader.finish()].concat()
        }
        Err(error) => vec![Err(error)],
    }
}
