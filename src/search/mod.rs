//! The evaluation, the midgame search and the exact solver.
//!
//! ```
//! use othello::search::solve;
//! use othello::{Position, Size};
//!
//! let solution = solve(Position::start(Size::Four), 1, &mut |_| false);
//! assert_eq!(solution.map(|solution| solution.score), Ok(-10));
//! ```

mod analyse;
mod crew;
mod endgame;
mod evaluation;
mod last_squares;
mod midgame;
mod move_list;
mod node;
mod patterns;
mod searcher;
mod solve;
mod stability;
mod table;
#[cfg(test)]
mod tests;
pub mod training;

pub use analyse::{Analysis, Effort, analyse, best_move};
pub use searcher::{Monitor, Progress, Stopped};
pub use solve::{Solution, solve};
