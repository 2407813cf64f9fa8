//! The evaluation, the midgame search and the exact solver.
//!
//! | Module | Holds |
//! |---|---|
//! | `analyse`, `solve` | the entry points, and what they do at the root |
//! | `midgame` | the depth-limited search |
//! | `endgame`, `last_squares`, `stability` | the exact search |
//! | `parallel` | several threads on one proof |
//! | `evaluation`, `patterns`, [`training`] | the score with no look-ahead, and how it is learnt |
//! | `searcher`, `table`, `geometry`, `node`, `move_list` | the state that all of them use |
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
mod evaluation;
mod geometry;
mod last_squares;
mod midgame;
mod move_list;
mod node;
mod parallel;
mod patterns;
mod searcher;
mod solve;
mod stability;
mod table;
pub mod training;

pub use analyse::{Analysis, Effort, analyse, best_move};
pub use searcher::{Monitor, Progress, Stopped};
pub use solve::{Solution, solve};
