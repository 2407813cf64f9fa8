//! A simpler search, for the games that the main one cannot play: larger boards, and the fewest
//! discs.
//!
//! It runs on one thread. [`alpha_beta`] estimates scores with the rules of thumb. [`solver`] finds
//! exact ones, and uses no shortcut that holds only when the most discs win.

mod alpha_beta;
mod solver;

use std::time::Instant;

use super::evaluation::rules_of_thumb::RulesOfThumb;
use super::{Analysis, Choice, Effort, Monitor, Progress, ScoredMove, Solution, Stopped};
use crate::rules::kernel::Kernel;
use crate::rules::{Bits, Goal, Move, Position, PositionOf, SmallPosition, Square, Squares};
use crate::with_kernel;
use alpha_beta::MOST_CANDIDATES;
use solver::Table;

/// A search of up to this depth looks at every move. A deeper one looks at a few in each position.
const FULL_WIDTH_DEPTH: u32 = 4;
const FEW_MOVES: usize = 4;
const NODES_BETWEEN_POLLS: u64 = 4096;
/// A bar is a score that a move must beat to be of interest. Every move beats this one.
const NO_BAR: f32 = f32::NEG_INFINITY;

/// `Ok` if the main, tuned search can play `position`. `Err` gives it back for this module.
pub fn tuned(position: impl Into<Position>) -> Result<SmallPosition, Position> {
    let position = position.into();
    position.small().filter(|_| position.goal() == Goal::Most).ok_or(position)
}

/// Evaluates `$work` with a [`Search`], and with `$position` on the narrowest bitboard that fits.
macro_rules! searching {
    ($position:ident, $monitor:expr, |$search:ident| $work:expr) => {
        with_kernel!(|kernel| match $position.small() {
            Some($position) => {
                let $search = &mut Search::new(kernel, $position, $monitor);
                $work
            }
            None => {
                let $search = &mut Search::new(kernel, $position, $monitor);
                $work
            }
        })
    };
}

pub fn evaluate(position: Position) -> f64 {
    let never = &mut |_| false;
    searching!(position, never, |search| search.evaluate(&position).into())
}

pub fn choose(position: Position, effort: Effort, bonuses: &[f64], monitor: Monitor) -> Choice {
    searching!(position, monitor, |search| search.choice(position, effort, bonuses))
}

pub fn analyse(position: Position, effort: Effort, monitor: Monitor) -> Analysis {
    searching!(position, monitor, |search| search.analysis(position, effort))
}

pub fn solve(position: Position, monitor: Monitor) -> Result<Solution, Stopped> {
    searching!(position, monitor, |search| {
        let score = search.exact_score(position, None)?;
        let line = search.perfect_line(position, score)?;
        Ok(Solution { score, line, nodes: search.progress.nodes })
    })
}

pub fn best_rival(
    position: Position,
    played: Move,
    bar: i32,
    depth: u32,
    monitor: Monitor,
) -> Result<Option<ScoredMove>, Stopped> {
    searching!(position, monitor, |search| {
        let depth = depth.clamp(1, position.empty_count().max(1));
        let rivals = search.in_order(position, &[]).into_iter();
        let rivals: Vec<_> = rivals.filter(|(square, _)| Some(*square) != played).collect();
        let found = search.best_of(position, &rivals, depth, bar as f32)?;
        found
            .map(|(square, score)| search.with_line(position, Some(square), score, depth))
            .transpose()
    })
}

/// The depths of the passes that lead to `depth`. A depth of `empties` means solving.
fn passes(depth: u32, empties: u32) -> Vec<u32> {
    if depth < empties {
        return (1..=depth.max(1)).collect();
    }
    (1..empties.min(FULL_WIDTH_DEPTH + 1)).chain([empties]).collect()
}

struct Search<'a, K, B> {
    kernel: K,
    rules_of_thumb: RulesOfThumb<B>,
    /// How many moves the current pass follows from each position.
    breadth: usize,
    table: Table<B>,
    progress: Progress,
    next_poll: u64,
    monitor: Monitor<'a>,
}

impl<'a, K: Kernel, B: Bits> Search<'a, K, B> {
    fn new(kernel: K, position: PositionOf<B>, monitor: Monitor<'a>) -> Self {
        Self {
            kernel,
            rules_of_thumb: RulesOfThumb::new(position.size()),
            breadth: MOST_CANDIDATES,
            table: Table::default(),
            progress: Progress::default(),
            next_poll: NODES_BETWEEN_POLLS,
            monitor,
        }
    }

    /// Searches pass by pass for the best move. `position` must not be one with a forced pass.
    fn choice(&mut self, position: PositionOf<B>, effort: Effort, bonuses: &[f64]) -> Choice {
        let deadline = effort.deadline();
        let mut moves = self.in_order(position, bonuses);
        let (mut score, mut exact) = (position.final_lead() as f32, moves.is_empty());
        // A pass of depth 1 is never stopped, so there is always a move.
        for depth in passes(effort.depth, position.empty_count()) {
            let Ok(Some((best, found))) = self.best_of(position, &moves, depth, NO_BAR) else {
                break;
            };
            moves.sort_by_key(|(square, _)| *square != best);
            (score, exact, self.progress.depth) = (found, depth == position.empty_count(), depth);
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
        }
        let (best, Progress { nodes, depth, .. }) = (moves.first().map(|one| one.0), self.progress);
        // Adding 0.0 turns -0.0 into 0.0.
        Choice { best, score: f64::from(score) + 0.0, exact, depth, nodes }
    }

    fn analysis(&mut self, position: PositionOf<B>, effort: Effort) -> Analysis {
        let (mut moves, mut exact) = (Vec::new(), position.is_over());
        for depth in passes(effort.depth, position.empty_count()) {
            let scored = |(ply, _)| {
                let score = self.score_of(position, ply, depth, NO_BAR)?;
                self.with_line(position, ply, score, depth)
            };
            let Ok(deeper) = position.children().map(scored).collect() else { break };
            (moves, self.progress.depth) = (deeper, depth);
            exact |= depth == position.empty_count();
        }
        Analysis { moves, exact, depth: self.progress.depth, nodes: self.progress.nodes }
    }

    /// The legal moves, those that look best first, each with its bonus. `bonuses` is in row order.
    fn in_order(&self, position: PositionOf<B>, bonuses: &[f64]) -> Vec<(Square, f32)> {
        let bonuses = bonuses.iter().map(|discs| *discs as f32).chain(std::iter::repeat(0.0));
        let mut moves: Vec<_> = position.legal_moves().zip(bonuses).collect();
        moves.sort_by_cached_key(|(square, _)| {
            (8.0 * self.evaluate(&self.after(&position, *square))) as i32
        });
        moves
    }

    /// The best of `moves` and its score, if that is above `bar`. Solving ignores the bonuses.
    fn best_of(
        &mut self,
        position: PositionOf<B>,
        moves: &[(Square, f32)],
        depth: u32,
        mut bar: f32,
    ) -> Result<Option<(Square, f32)>, Stopped> {
        let mut best = None;
        for &(square, bonus) in moves {
            let bonus = if depth == position.empty_count() { 0.0 } else { bonus };
            let score = self.score_of(position, Some(square), depth, bar - bonus)?;
            if score > bar - bonus {
                (best, bar) = (Some((square, score)), score + bonus);
            }
        }
        Ok(best)
    }

    /// The score of `ply`, which need only be right if it is above `bar`.
    fn score_of(
        &mut self,
        position: PositionOf<B>,
        ply: Move,
        depth: u32,
        bar: f32,
    ) -> Result<f32, Stopped> {
        let child = self.child(position, ply);
        if depth == position.empty_count() {
            let ceiling = (bar > NO_BAR).then_some(-bar as i32);
            return Ok(-self.exact_score(child, ceiling)? as f32);
        }
        self.breadth = if depth <= FULL_WIDTH_DEPTH { MOST_CANDIDATES } else { FEW_MOVES };
        self.progress.nodes += 1;
        let left = depth - u32::from(ply.is_some());
        Ok(-self.alpha_beta(&child, left, (NO_BAR, -bar))?.0)
    }

    fn child(&self, position: PositionOf<B>, ply: Move) -> PositionOf<B> {
        ply.map_or(position.passed(), |square| self.after(&position, square))
    }

    /// `ply` with its `score`, and the play that a search of `depth` expects after it.
    fn with_line(
        &mut self,
        position: PositionOf<B>,
        ply: Move,
        score: f32,
        depth: u32,
    ) -> Result<ScoredMove, Stopped> {
        let (mut next, mut line) = (self.child(position, ply), Vec::new());
        let mut left = depth - u32::from(ply.is_some());
        if depth == position.empty_count() {
            (line, left) = (self.perfect_line(next, -score as i32)?, 0);
        }
        while left > 0 && !next.is_over() {
            let (_, reply) = self.alpha_beta(&next, left, (NO_BAR, -NO_BAR))?;
            line.push(reply);
            (next, left) = (self.child(next, reply), left - u32::from(reply.is_some()));
        }
        Ok(ScoredMove { ply, score: f64::from(score) + 0.0, line })
    }

    #[inline(always)]
    fn moves(&self, node: &PositionOf<B>) -> Squares<B> {
        node.legal_moves_with(self.kernel)
    }

    #[inline(always)]
    fn after(&self, node: &PositionOf<B>, square: Square) -> PositionOf<B> {
        node.flipped(square, node.flips_with(self.kernel, square))
    }

    /// The score for the side to move, in discs. It is exact if the game is over.
    #[inline(always)]
    fn evaluate(&self, node: &PositionOf<B>) -> f32 {
        let moves = [self.moves(node).0, self.moves(&node.passed()).0];
        if moves == [B::default(); 2] {
            return node.final_lead() as f32;
        }
        // A guess must stay short of the score of a game that is won by every square.
        let most = f32::from(node.size().area()) - 0.125;
        (self.rules_of_thumb.eighths(node.sides(), moves, node.goal()) as f32 / 8.0)
            .clamp(-most, most)
    }

    /// Counts `moves` that are about to be evaluated, and now and then asks the monitor.
    #[inline(always)]
    fn visit(&mut self, moves: usize) -> Result<(), Stopped> {
        self.progress.nodes += moves as u64;
        if self.progress.nodes < self.next_poll {
            return Ok(());
        }
        self.next_poll = self.progress.nodes + NODES_BETWEEN_POLLS;
        if (self.monitor)(self.progress) { Err(Stopped) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::rules::Size;
    use crate::search::random_games::played_on;

    fn minimax(position: Position) -> i32 {
        let scores = position.children().map(|(_, child)| -minimax(child));
        scores.max().unwrap_or_else(|| position.final_lead())
    }

    #[test]
    fn endings_of_every_variant_agree_with_minimax() {
        let mut rng = ChaCha8Rng::seed_from_u64(31);
        for (size, goal) in
            Size::ALL.into_iter().flat_map(|size| [(size, Goal::Most), (size, Goal::Fewest)])
        {
            for _ in 0..8 {
                let position = played_on(Position::start(size).with_goal(goal), 8, &mut rng);
                let solution = solve(position, &mut |_| false).unwrap();
                assert_eq!(solution.score, minimax(position), "{}", position.obf());
                let end = solution.line.iter().fold(position, |at, ply| at.after(*ply).unwrap());
                assert!(end.is_over());
                assert_eq!(end.with_turn(position.turn()).final_lead(), solution.score);
                for scored in analyse(position, Effort::depth(256), &mut |_| false).moves {
                    assert_eq!(
                        scored.score,
                        f64::from(-minimax(position.after(scored.ply).unwrap()))
                    );
                }
            }
        }
    }
}
