//! The evaluation, the midgame search and the exact solver.
//!
//! | Module | Holds |
//! |---|---|
//! | `engine`, `analyse`, `solve`, `many`, `rival` | the entry points: one move, every move, perfect play, many positions, a better move than one played |
//! | `root`, `line` | the passes that deepen a search, and the play that it expects |
//! | `midgame` | the depth-limited search |
//! | `endgame`, `near_end`, `last_squares`, `stability` | the search to the end of the game |
//! | `plain` | the search for larger boards and for the fewest discs |
//! | `probcut` | what the depth-limited search may leave out |
//! | `parallel` | several threads on one search |
//! | `searcher` | one thread's state; the algorithms above are its methods |
//! | `tables`, `table` | the memory that threads share |
//! | `evaluation` | the score with no look-ahead |
//! | `effort`, `geometry`, `node`, `move_list`, `last_flips` | the plain values and look-ups that the rest use |
//! | [`training`] | how the evaluation is learnt |
//!
//! The tables, the evaluation and the plain values know nothing of the searcher.
//!
//! A search goes over the position several times, deeper each time. Each time is called a *pass*,
//! which has nothing to do with passing the turn. A pass that stops short of the end of the game
//! gives an *estimate*, and one that reaches it gives a *proof*. `docs/engine.md` explains the
//! design.
//!
//! ```
//! use othello::search::solve;
//! use othello::{SmallPosition, Size};
//!
//! let solution = solve(SmallPosition::start(Size::Four), 1, &mut |_| false);
//! assert_eq!(solution.map(|solution| solution.score), Ok(-10));
//! ```

mod analyse;
mod effort;
mod endgame;
mod engine;
mod evaluation;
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
mod plain;
mod probcut;
#[cfg(test)]
mod random_games;
mod rival;
mod root;
mod searcher;
mod solve;
mod stability;
mod table;
mod tables;
pub mod training;

pub use analyse::{Analysis, ScoredMove, analyse};
pub use effort::{Effort, Threads};
pub use engine::{Choice, Engine};
pub use evaluation::evaluate;
#[cfg(feature = "python")]
pub(crate) use evaluation::network;
pub use many::score_many;
pub use rival::best_rival;
pub use searcher::{Monitor, Progress, Stopped};
pub use solve::{Solution, solve};
