//! Finds the games that reach a position, and what they play next. The order of the earlier moves
//! does not matter, and nor do rotations and reflections.
//!
//! ```
//! use othello::explorer::{Filter, Index, Summary};
//! use othello::{Game, Position, SmallPosition};
//!
//! let mut index = Index::builder();
//! for moves in ["f5d6", "e6f4", "f5f6"] {
//!     let game = Game::from_transcript(moves, Position::default())?;
//!     index.add(SmallPosition::default(), game.history(), Summary::default());
//! }
//! let index = index.finish(&mut || false).unwrap();
//! let rows = index.moves(SmallPosition::default().after(Some("f5".parse()?))?, Filter::default());
//! assert_eq!((rows[0].ply, rows[0].tally.games), (Some("d6".parse()?), 2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod index;
mod summary;
mod tally;

pub use index::{Builder, Index, MoveTally};
pub use summary::{Filter, Summary, year_in};
pub use tally::Tally;
