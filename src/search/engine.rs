//! Choosing a move, with tables that may last from one move to the next.

use std::time::Instant;

use super::effort::Effort;
use super::evaluation::vectors::Vectors;
use super::evaluation::{DISC, in_discs};
use super::node::Node;
use super::plain::{self, tuned};
use super::root::{Pass, Root};
use super::searcher::{Monitor, Searcher};
use super::tables::Tables;
use crate::rules::{Move, Position, SmallPosition};
use crate::with_kernel;

/// With fewer empties, the exact score comes so quickly that it is not worth proving who wins
/// first.
const OUTCOME_FIRST_EMPTIES: u32 = 16;

/// The best ply that a search found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    /// `None` for a pass or a finished game.
    pub best: Move,
    /// The final disc difference that it should lead to, for the side to move.
    pub score: f64,
    /// Whether that is the score of perfect play.
    pub exact: bool,
    /// How many moves ahead the last finished pass looked.
    pub depth: u32,
    /// Positions visited or evaluated.
    pub nodes: u64,
}

/// Chooses moves, and keeps its tables between searches. What one search finds makes the next
/// faster, and may change its choice.
#[derive(Default)]
pub struct Engine {
    tables: Option<Tables>,
}

impl Engine {
    /// The best ply that `effort` finds. There is an answer even if the monitor stops it at once.
    ///
    /// `bonuses` has a number of discs for each legal move, row by row, to add to its estimate.
    /// They make the play more varied or weaker. A search to the end of the game ignores them.
    pub fn choose(
        &mut self,
        position: impl Into<Position>,
        effort: Effort,
        bonuses: &[f64],
        monitor: Monitor,
    ) -> Choice {
        let position = position.into();
        if position.must_pass() {
            let reply = self.choose(position.passed(), effort, &[], monitor);
            return Choice { best: None, score: 0.0 - reply.score, ..reply };
        }
        let position = match tuned(position) {
            Ok(position) => position,
            Err(other) => return plain::choose(other, effort, bonuses, monitor),
        };
        let tables = Tables::reuse(&mut self.tables, position, effort);
        let bonuses: Vec<i32> = bonuses
            .iter()
            .map(|discs| (discs.clamp(-256.0, 256.0) * f64::from(DISC)) as i32)
            .collect();
        let (threads, effort) = effort.split_for_threads(position);
        with_kernel!(|kernel| {
            let mut searcher = Searcher::new(kernel, tables, monitor);
            let choice = searcher.on_threads(threads, |one| one.choice(position, effort, &bonuses));
            Choice { nodes: searcher.progress().nodes, ..choice }
        })
    }
}

impl<K: Vectors> Searcher<'_, K> {
    /// Searches pass by pass for the best move. `position` must not be one with a forced pass.
    pub fn choice(&mut self, position: SmallPosition, effort: Effort, bonuses: &[i32]) -> Choice {
        let (node, moves) = (Node::from(position), position.legal_moves());
        let mut root = Root::new(node, moves, bonuses);
        if moves.is_empty() {
            let score = node.final_score(self.geometry().area).into();
            return Choice { best: None, score, exact: true, depth: 0, nodes: 0 };
        }
        let deadline = effort.deadline();
        let empties = self.empties(node).count_ones();
        let may_run_out =
            deadline.is_some() && (OUTCOME_FIRST_EMPTIES..=effort.depth).contains(&empties);
        let passes = if may_run_out {
            Pass::all_the_way(position)
        } else {
            Pass::up_to(effort.depth, position)
        };
        let mut exact = false;
        // A search of depth 1 never asks the monitor, so the first pass always finishes.
        for pass in passes {
            if pass == Pass::Exact
                && may_run_out
                && self.prove_outcome(&mut root, effort.threads.solving).is_err()
            {
                break;
            }
            if self.search_root(&mut root, pass, effort.threads.solving).is_err() {
                break;
            }
            exact = pass == Pass::Exact;
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
        }
        let progress = self.progress();
        let (best, score) = (Some(root.best()), in_discs(root.score));
        Choice { best, score, exact, depth: progress.depth, nodes: progress.nodes }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::rules::Size;
    use crate::rules::kernel::AnyKernel;
    use crate::search::random_games::played_to;
    use crate::search::{Threads, evaluate, solve};

    fn chosen(position: SmallPosition, effort: Effort, bonuses: &[f64]) -> Choice {
        Engine::default().choose(position, effort, bonuses, &mut |_| false)
    }

    fn minimax(position: SmallPosition, depth: u32) -> f64 {
        let score = |(ply, child): (Move, _)| -minimax(child, depth - u32::from(ply.is_some()));
        let searched = (depth > 0).then(|| position.children().map(score).reduce(f64::max));
        searched.flatten().unwrap_or_else(|| evaluate(position))
    }

    #[test]
    fn a_shallow_search_is_minimax_on_the_evaluation() {
        for seed in 0..30 {
            let position = played_to(Size::ALL[1 + seed as usize % 2], 5 + seed as usize, seed);
            assert_eq!(chosen(position, Effort::depth(3), &[]).score, minimax(position, 3));
        }
    }

    #[test]
    fn every_kernel_visits_the_same_nodes() {
        for (empties, depth) in [(40, 10), (18, 18)] {
            let (position, effort) = (played_to(Size::Eight, empties, 1), Effort::depth(depth));
            for any in AnyKernel::available() {
                let (tables, never) = (Tables::new(position, effort), &mut |_| false);
                let choice = with_kernel!(any, |kernel| {
                    Searcher::new(kernel, &tables, never).choice(position, effort, &[])
                });
                assert_eq!(choice, chosen(position, effort, &[]), "{any:?}");
            }
        }
    }

    #[test]
    fn a_large_bonus_decides_an_estimate_but_not_a_proof() {
        let position = played_to(Size::Eight, 12, 3);
        let perfect = chosen(position, Effort::depth(12), &[]).score;
        for (place, square) in position.legal_moves().enumerate() {
            let mut bonuses = [0.0; 12];
            bonuses[place] = 200.0;
            assert_eq!(chosen(position, Effort::depth(5), &bonuses).best, Some(square));
            assert_eq!(chosen(position, Effort::depth(12), &bonuses).score, perfect);
        }
    }

    #[test]
    fn kept_tables_and_threads_leave_proofs_right() {
        let threads = Threads { estimating: 2, solving: 2 };
        let effort = Effort { depth: 64, threads, enough_time: Some(Duration::from_secs(3600)) };
        let mut engine = Engine::default();
        for seed in 0..4 {
            let mut position = played_to(Size::Eight, 19, seed);
            let mut perfect = f64::from(solve(position, 1, &mut |_| false).unwrap().score);
            while !position.is_over() {
                let choice = engine.choose(position, effort, &[], &mut |_| false);
                assert_eq!((choice.score, choice.exact), (perfect, true));
                (position, perfect) = (position.after(choice.best).unwrap(), -perfect);
            }
        }
    }

    #[test]
    fn a_search_that_is_stopped_at_once_still_has_a_move() {
        let start = SmallPosition::default();
        let choice = Engine::default().choose(start, Effort::depth(60), &[], &mut |_| true);
        assert!(start.after(choice.best).is_ok() && !choice.exact && choice.depth > 0);
    }
}
