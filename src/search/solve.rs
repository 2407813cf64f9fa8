//! Exact scores, found by a series of null-window searches that starts at a midgame guess.

use super::evaluation::DISC;
use super::node::Node;
use super::searcher::{Monitor, Searcher, Stopped, Tables};
use super::table::INFINITY;
use crate::rules::kernel::Kernel;
use crate::rules::{Move, Position, Square, Squares};
use crate::with_kernel;

/// The midgame search that guesses the score stops this many moves short of the end.
const ESTIMATE_GAP: u32 = 9;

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
pub fn solve(position: Position, threads: usize, monitor: Monitor) -> Result<Solution, Stopped> {
    let tables = Tables::new(position, 0, true);
    with_kernel!(|kernel| Searcher::new(kernel, &tables, monitor).solution(position, threads))
}

impl<K: Kernel> Searcher<'_, K> {
    fn solution(&mut self, mut position: Position, threads: usize) -> Result<Solution, Stopped> {
        let (score, mut best) = self.exact(position.into(), threads)?;
        let (mut line, mut expected) = (Vec::new(), score);
        while let Ok(next) = position.after(best) {
            line.push(best);
            (position, expected) = (next, -expected);
            best = self.move_that_scores(position.into(), expected, threads)?;
        }
        Ok(Solution { score, line, nodes: self.progress().nodes })
    }

    /// The exact score of any node, and a best move if the side to move has one.
    pub fn exact(&mut self, node: Node, threads: usize) -> Result<(i32, Move), Stopped> {
        if self.moves(node) == 0 {
            if self.moves(node.passed()) == 0 {
                return Ok((node.final_score(self.geometry().area), None));
            }
            return Ok((-self.exact(node.passed(), threads)?.0, None));
        }
        // The order is fixed before any thread starts, and the first best move in it is chosen.
        let (guess, order) = self.estimate(node)?;
        let mut ceilings = vec![self.geometry().area; order.len()];
        let (mut lower, mut upper, mut best) =
            (-self.geometry().area, self.geometry().area, order[0]);
        // Every score is even.
        let mut target = 2 * (guess + DISC).div_euclid(2 * DISC);
        while lower < upper {
            self.progress_mut().bounds = Some((lower, upper));
            target = target.clamp(lower + 2, upper);
            for (square, ceiling) in order.iter().zip(&mut ceilings) {
                if *ceiling < target {
                    continue;
                }
                let score =
                    -self.endgame_on(threads, node.after(self.kernel(), *square), -target)?;
                if score >= target {
                    (lower, best) = (score, *square);
                    break;
                }
                *ceiling = score;
            }
            upper = ceilings.iter().copied().fold(lower, i32::max);
        }
        Ok((lower, Some(best)))
    }

    /// A guess at the score, and the moves from the most promising down.
    fn estimate(&mut self, node: Node) -> Result<(i32, Vec<Square>), Stopped> {
        let empties = self.empties(node).count_ones();
        let depth = empties.saturating_sub(ESTIMATE_GAP).max(1);
        let mut found = self.midgame_root(node, 1)?;
        for depth in 2..=depth {
            found = self.midgame_root(node, depth)?;
            self.progress_mut().depth = depth;
        }
        let mut costs = Vec::new();
        for square in Squares(self.moves(node) ^ found.1.bit()) {
            let child = node.after(self.kernel(), square);
            costs.push((self.midgame(child, depth * 2 / 3, -INFINITY, INFINITY)?, square));
        }
        costs.sort_unstable();
        Ok((found.0, [found.1].into_iter().chain(costs.into_iter().map(|(_, at)| at)).collect()))
    }

    /// A move that keeps the known exact `score`; `None` if there is no move.
    fn move_that_scores(
        &mut self,
        node: Node,
        score: i32,
        threads: usize,
    ) -> Result<Move, Stopped> {
        let moves = Squares(self.moves(node));
        let known = self.tables().endgame.get(node).filter(|_| !moves.is_empty());
        for square in known.map(|entry| entry.best).into_iter().chain(moves) {
            if -self.endgame_on(threads, node.after(self.kernel(), square), -score)? >= score {
                return Ok(Some(square));
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::cases::{position, seeded, table};
    use crate::rules::{Colour, Size};

    /// Plain alpha-beta on the public rules.
    fn alpha_beta(position: Position, mut alpha: i32, beta: i32) -> i32 {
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

    fn late_position(size: Size, empties: usize, choices: &[u8]) -> Position {
        let mut position = Position::start(size);
        for choice in choices {
            let children: Vec<_> = position.children().collect();
            if !children.is_empty() && position.empties().len() > empties {
                position = children[usize::from(*choice) % children.len()].1;
            }
        }
        position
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
        assert_eq!(solve(Position::default(), 2, &mut |_| true), Err(Stopped));
    }

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn the_solver_agrees_with_alpha_beta(
            size in 0..3usize,
            empties in 0..13usize,
            choices in prop::collection::vec(any::<u8>(), 80),
        ) {
            let position = late_position(Size::ALL[size], empties, &choices);
            let solution = solve(position, 1, &mut |_| false).unwrap();
            prop_assert_eq!(solution.score, alpha_beta(position, -65, 65));
        }
    }
}
