//! The exact score of a position, and perfect play from it.

use super::effort::{Effort, Threads};
use super::evaluation::vectors::Vectors;
use super::plain::{self, tuned};
use super::searcher::{Monitor, Searcher, Stopped};
use super::tables::Tables;
use crate::rules::{Move, Position, SmallPosition};
use crate::with_kernel;

/// The result of perfect play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The final disc difference for the side to move, with empties to the winner.
    pub score: i32,
    /// Perfect play to the end. Its first move does not depend on the number of threads.
    pub line: Vec<Move>,
    /// Positions visited or evaluated.
    pub nodes: u64,
}

/// Solves `position` on up to `threads` threads.
pub fn solve(
    position: impl Into<Position>,
    threads: usize,
    monitor: Monitor,
) -> Result<Solution, Stopped> {
    let position = match tuned(position) {
        Ok(position) => position,
        Err(other) => return plain::solve(other, monitor),
    };
    // The estimates that order the moves use one thread, so that the move does not vary.
    let effort =
        Effort { threads: Threads { estimating: 1, solving: threads }, ..Effort::depth(64) };
    let tables = Tables::new(position, effort);
    with_kernel!(|kernel| Searcher::new(kernel, &tables, monitor).solution(position, effort))
}

impl<K: Vectors> Searcher<'_, K> {
    fn solution(&mut self, position: SmallPosition, effort: Effort) -> Result<Solution, Stopped> {
        if position.must_pass() {
            let mut reply = self.solution(position.passed(), effort)?;
            reply.line.insert(0, None);
            return Ok(Solution { score: -reply.score, ..reply });
        }
        let choice = self.choice(position, effort, &[]);
        if !choice.exact {
            return Err(Stopped);
        }
        let (score, mut line) = (choice.score as i32, Vec::new());
        if let Ok(next) = position.after(choice.best) {
            line.push(choice.best);
            line.extend(self.perfect_line(next, -score, effort.threads.solving)?);
        }
        Ok(Solution { score, line, nodes: self.progress().nodes })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::cases::{position, seeded, table};
    use crate::rules::{Colour, Size};
    use crate::search::random_games::played_to;

    /// Plain alpha-beta on the public rules.
    fn alpha_beta(position: SmallPosition, mut alpha: i32, beta: i32) -> i32 {
        if let Some(end) = position.outcome() {
            let lead = i32::from(end.black) - i32::from(end.white);
            return if position.turn() == Colour::Black { lead } else { -lead };
        }
        for (_, child) in position.children() {
            if alpha < beta {
                alpha = alpha.max(-alpha_beta(child, -beta, -alpha));
            }
        }
        alpha
    }

    #[test]
    fn solved_positions() {
        for case in table("solved.tsv") {
            let solution = solve(position(&case), 2, &mut |_| false).unwrap();
            assert_eq!(solution.score.to_string(), case["score"], "{}", case["name"]);
        }
    }

    #[test]
    fn a_stopped_search_gives_no_solution() {
        assert_eq!(solve(SmallPosition::default(), 2, &mut |_| true), Err(Stopped));
    }

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn the_solver_agrees_with_alpha_beta(
            size in 0..3usize,
            empties in 0..14usize,
            seed: u64,
        ) {
            let position = played_to(Size::ALL[size], empties, seed);
            let solution = solve(position, 1, &mut |_| false).unwrap();
            prop_assert_eq!(solution.score, alpha_beta(position, -65, 65));
        }
    }
}
