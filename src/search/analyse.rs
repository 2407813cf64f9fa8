//! Scoring every move, or choosing one, with as much effort as is allowed.

use super::evaluation::DISC;
use super::node::Node;
use super::searcher::{Monitor, Searcher, Stopped, Tables};
use super::table::INFINITY;
use crate::rules::kernel::Kernel;
use crate::rules::{Move, Position, Square};
use crate::with_kernel;

/// Once a midgame search comes this close to the end, time is better spent on solving.
const NEARLY_SOLVED: u32 = 9;

/// How hard to search. The monitor may end it sooner.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The most moves to look ahead. As many as there are empty squares means solving.
    pub depth: u32,
    /// Threads for solving. The midgame search uses one, so that it is repeatable.
    pub threads: usize,
}

/// The score of every legal ply.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// Final disc differences for the side to move, row by row. A forced pass is `None`.
    pub scores: Vec<(Move, f64)>,
    /// Whether the scores are those of perfect play.
    pub exact: bool,
    /// How many moves ahead the scores look.
    pub depth: u32,
    /// Positions visited or evaluated.
    pub nodes: u64,
}

/// Scores every legal ply. If the monitor stops it, the deepest finished pass is the answer.
pub fn analyse(position: Position, effort: Effort, monitor: Monitor) -> Analysis {
    let tables = tables_for(position, effort);
    with_kernel!(|kernel| Searcher::new(kernel, &tables, monitor).analysis(position, effort))
}

/// The best move that `effort` finds; `None` if the side to move has no move.
pub fn best_move(position: Position, effort: Effort, monitor: Monitor) -> Move {
    let mut moves = position.legal_moves();
    if moves.len() < 2 {
        return moves.next();
    }
    let tables = tables_for(position, effort);
    with_kernel!(|kernel| Searcher::new(kernel, &tables, monitor).choice(position.into(), effort))
}

fn tables_for(position: Position, effort: Effort) -> Tables {
    let empties = position.empties().len() as u32;
    Tables::new(position, effort.depth.min(empties), effort.depth >= empties)
}

impl<K: Kernel> Searcher<'_, K> {
    /// Calls `pass` with each depth in turn, and last with `None` if `effort` allows solving.
    /// Returns the last result. Depth 1 never polls, so there is one.
    fn deepen<T>(
        &mut self,
        node: Node,
        effort: Effort,
        mut pass: impl FnMut(&mut Self, Option<u32>) -> Result<T, Stopped>,
    ) -> Option<T> {
        let empties = self.empties(node).count_ones();
        let solves = effort.depth >= empties;
        let deepest = if solves { empties.saturating_sub(NEARLY_SOLVED) } else { effort.depth };
        let mut result = None;
        for depth in (1..=deepest.max(1)).map(Some).chain(solves.then_some(None)) {
            let Ok(found) = pass(self, depth) else { break };
            result = Some(found);
            self.progress_mut().depth = depth.unwrap_or(empties);
        }
        result
    }

    fn choice(&mut self, node: Node, effort: Effort) -> Option<Square> {
        self.deepen(node, effort, |searcher, depth| match depth {
            Some(depth) => Ok(Some(searcher.midgame_root(node, depth)?.1)),
            None => Ok(searcher.exact(node, effort.threads)?.1),
        })?
    }

    fn analysis(&mut self, position: Position, effort: Effort) -> Analysis {
        let found = self.deepen(position.into(), effort, |searcher, depth| {
            let mut scores = Vec::new();
            for (ply, child) in position.children() {
                let eighths = match depth {
                    Some(depth) => {
                        let left = depth - u32::from(ply.is_some());
                        searcher.midgame(child.into(), left, -INFINITY, INFINITY)?
                    }
                    None => DISC * searcher.exact(child.into(), effort.threads)?.0,
                };
                scores.push((ply, f64::from(-eighths) / f64::from(DISC)));
            }
            Ok((scores, depth.is_none()))
        });
        let (scores, solved) = found.unwrap_or_default();
        let exact = solved || scores.is_empty();
        Analysis { scores, exact, depth: self.progress().depth, nodes: self.progress().nodes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stopped_analysis_scores_every_move_but_is_not_exact() {
        let effort = Effort { depth: 60, threads: 2 };
        let analysis = analyse(Position::default(), effort, &mut |_| true);
        assert_eq!((analysis.scores.len(), analysis.exact), (4, false));
    }
}
