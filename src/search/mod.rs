//! The evaluation, the midgame search and the exact solver.
//!
//! | Module | Holds |
//! |---|---|
//! | `engine`, `analyse`, `solve`, `many` | the entry points: one move, every move, perfect play, many positions |
//! | `root`, `line` | the passes that deepen a search, and the play that it expects |
//! | `midgame` | the depth-limited search |
//! | `endgame`, `near_end`, `last_squares`, `stability` | the search to the end of the game |
//! | `probcut` | what either may leave out |
//! | `parallel` | several threads on one search |
//! | `evaluation`, [`training`] | the score with no look-ahead, and how it is learnt |
//! | `searcher`, `tables`, `table`, `geometry`, `node`, `move_list` | the state that all of them use |
//!
//! ```
//! use othello::search::solve;
//! use othello::{Position, Size};
//!
//! let solution = solve(Position::start(Size::Four), 1, &mut |_| false);
//! assert_eq!(solution.map(|solution| solution.score), Ok(-10));
//! ```

mod analyse;
mod endgame;
mod engine;
mod evaluation;
#[cfg(test)]
mod games;
mod geometry;
mod last_flips;
mod last_squares;
mod line;
mod many;
mod midgame;
mod move_list;
mod near_end;
mod node;
mod parallel;
mod probcut;
mod root;
mod searcher;
mod solve;
mod stability;
mod table;
mod tables;
pub mod training;

pub use analyse::{Analysis, ScoredMove, analyse};
pub use engine::{Choice, Effort, Engine, Threads, evaluate};
pub use many::score_many;
pub use searcher::{Monitor, Progress, Stopped};
pub use solve::{Solution, solve};
