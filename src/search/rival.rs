//! Finds the best alternative to a move that was played.

use super::ScoredMove;
use super::effort::Effort;
use super::evaluation::vectors::Vectors;
use super::evaluation::{DISC, in_discs};
use super::plain::{self, tuned};
use super::root::{Pass, Root, nearest_even};
use super::searcher::{Monitor, Progress, Searcher, Stopped};
use super::tables::Tables;
use crate::rules::{Move, Position, SmallPosition, Square, Squares};
use crate::with_kernel;

/// A pass visits up to about this many times as many nodes as all the earlier passes together.
const GROWTH_PER_PASS: u64 = 4;
/// A search with a budget gets the tables for solving this many empties, which are large enough.
const BUDGETED_EMPTIES: u32 = 23;

/// The best move other than `played`, if it scores more than `bar` discs.
///
/// Showing that no move beats `bar` is much quicker than scoring every move.
///
/// With a `budget` of nodes, the search of an 8x8 game runs on one thread, and goes as far towards
/// the end as the budget allows. Its score is then rounded to an even number, like a final score.
pub fn best_rival(
    position: impl Into<Position>,
    played: Move,
    bar: i32,
    effort: Effort,
    budget: Option<u64>,
    monitor: Monitor,
) -> Result<Option<ScoredMove>, Stopped> {
    let position = match tuned(position) {
        Ok(position) => position,
        Err(other) => return plain::best_rival(other, played, bar, effort.depth, monitor),
    };
    let rivals = Squares(position.legal_moves().0 & !played.map_or(0, Square::bit));
    if rivals.is_empty() {
        return Ok(None);
    }
    let (tables, passes, threads) = match budget {
        Some(_) => (Tables::for_solving(BUDGETED_EMPTIES), Pass::all_the_way(position), 1),
        None => {
            let passes = Pass::up_to(effort.depth, position);
            (Tables::new(position, effort), passes, effort.threads.solving)
        }
    };
    let most_nodes = budget.unwrap_or(u64::MAX);
    let mut is_stopped = false;
    let mut watch = |progress: Progress| {
        is_stopped = monitor(progress);
        is_stopped || progress.nodes > most_nodes
    };
    let mut root = Root::new(position.into(), rivals, &[]).above(bar);
    let rival = with_kernel!(|kernel| {
        let (mut searcher, mut rival) = (Searcher::new(kernel, &tables, &mut watch), None);
        for pass in passes {
            let is_affordable = searcher.progress().nodes <= most_nodes / GROWTH_PER_PASS;
            if !is_affordable || searcher.search_root(&mut root, pass, threads).is_err() {
                break;
            }
            let score = if budget.is_some() { DISC * nearest_even(root.score) } else { root.score };
            rival = (score > DISC * bar).then(|| {
                let line =
                    searcher.line_after(position, root.best(), pass, score, budget.is_none());
                ScoredMove { ply: Some(root.best()), score: in_discs(score), line }
            });
        }
        rival
    });
    if is_stopped { Err(Stopped) } else { Ok(rival) }
}

impl<K: Vectors> Searcher<'_, K> {
    /// The play that `pass` expects after `best`. After a proof, it is complete only if `has_time`.
    fn line_after(
        &mut self,
        position: SmallPosition,
        best: Square,
        pass: Pass,
        score: i32,
        has_time: bool,
    ) -> Vec<Move> {
        let child = position.after(Some(best)).expect("a root has only legal moves");
        match pass {
            Pass::Midgame(depth) => self.expected_line(child, depth - 1),
            // If this is stopped, so is the whole search, and the line is never seen.
            Pass::Exact if has_time => {
                self.perfect_line(child, -score / DISC, 1).unwrap_or_default()
            }
            Pass::Exact => self.expected_line(child, child.empty_count()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Size;
    use crate::search::analyse;
    use crate::search::random_games::played_to;

    #[test]
    fn a_rival_is_found_just_if_it_clears_the_bar() {
        for seed in 0..12 {
            let (position, effort) = (played_to(Size::Eight, 14, seed), Effort::depth(64));
            let scored = analyse(position, effort, &mut |_| false).moves;
            let best = scored[1..].iter().map(|other| other.score as i32).max();
            let rival = |bar, budget| {
                let found =
                    best_rival(position, scored[0].ply, bar, effort, budget, &mut |_| false);
                found.unwrap().map(|rival| rival.score as i32)
            };
            for budget in [None, Some(1 << 40)] {
                assert_eq!(rival(best.unwrap_or(0) - 2, budget), best);
                assert_eq!(rival(best.unwrap_or(0), budget), None);
            }
        }
    }

    #[test]
    fn a_budget_ends_a_search_with_an_answer_and_the_monitor_without() {
        let (start, effort) = (SmallPosition::default(), Effort::depth(64));
        let within_budget = best_rival(start, None, -66, effort, Some(50_000), &mut |_| false);
        assert!(within_budget.unwrap().is_some());
        assert_eq!(best_rival(start, None, -66, effort, None, &mut |_| true), Err(Stopped));
    }
}
