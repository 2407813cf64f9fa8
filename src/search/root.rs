//! The search at the root: the passes that deepen it, and the best move of each.

use std::collections::VecDeque;

use super::effort::THREADED_EMPTIES;
use super::evaluation::DISC;
use super::evaluation::vectors::Vectors;
use super::midgame::Window;
use super::node::Node;
use super::searcher::{Searcher, Stopped};
use super::table::INFINITY;
use crate::rules::{Size, SmallPosition, Square, Squares};

/// Searches of up to this depth leave nothing out.
const FULL_WIDTH_DEPTH: u32 = 3;
/// The estimates before a proof stop at most this many moves short of the end.
const LARGEST_SHORTFALL: u32 = 10;
/// A pass first looks for the score within this distance of the last pass's score.
const FIRST_MARGIN: i32 = DISC * 5 / 2;

/// One search of the root. Each gives the next its guess at the score and its order of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// This many moves ahead.
    Midgame(u32),
    /// To the end of the game, leaving nothing out.
    Exact,
}

impl Pass {
    /// The passes that lead to a search of `depth`, which solves if it reaches the end of the game.
    pub fn up_to(depth: u32, position: SmallPosition) -> Vec<Self> {
        let empties = position.empty_count();
        if depth < empties {
            return Self::estimates(depth).collect();
        }
        // The longer the proof will take, the deeper it pays to estimate first.
        Self::solving(position, 28u32.saturating_sub(empties).clamp(4, LARGEST_SHORTFALL))
    }

    /// The passes that solve `position`, for a search that may end after any of them.
    pub fn all_the_way(position: SmallPosition) -> Vec<Self> {
        Self::solving(position, 2)
    }

    /// Estimates that stop `shortfall` moves short of the end, and then the proof.
    fn solving(position: SmallPosition, shortfall: u32) -> Vec<Self> {
        // On a smaller board an estimate leaves nothing out, so a deep one is slower than a proof.
        let shortfall = if position.size() == Size::Eight { shortfall } else { LARGEST_SHORTFALL };
        let deepest = position.empty_count().saturating_sub(shortfall);
        Self::estimates(deepest).chain([Self::Exact]).collect()
    }

    /// The passes up to depth `deepest`. After the first, they go two moves deeper each time, so
    /// that the same side moves last. [`FULL_WIDTH_DEPTH`] is slow, so it is skipped unless it is
    /// the last.
    fn estimates(deepest: u32) -> impl Iterator<Item = Self> {
        let is_step =
            move |depth: &u32| (deepest - depth).is_multiple_of(2) && *depth != FULL_WIDTH_DEPTH;
        let later = (2..=deepest).filter(move |depth| *depth == deepest || is_step(depth));
        [1].into_iter().chain(later).map(Self::Midgame)
    }
}

/// A position that has a move, and what the passes so far have found.
pub struct Root {
    node: Node,
    /// The moves, the best first. Each has a bonus, which a midgame pass adds to its score.
    moves: Vec<(Square, i32)>,
    /// The score of the best move, without its bonus.
    pub score: i32,
    /// A proof treats all scores of this many discs or fewer as equally bad.
    floor: i32,
}

impl Root {
    /// `bonuses` has one for each of `moves`, row by row. Missing ones are zero.
    pub fn new(node: Node, moves: Squares, bonuses: &[i32]) -> Self {
        let bonuses = bonuses.iter().copied().chain(std::iter::repeat(0));
        Self { node, moves: moves.zip(bonuses).collect(), score: 0, floor: -INFINITY }
    }

    /// Asks for an exact score only if it is above `discs`.
    pub fn above(self, discs: i32) -> Self {
        Self { floor: 2 * discs.div_euclid(2), ..self }
    }

    pub fn best(&self) -> Square {
        self.moves[0].0
    }

    fn promote(&mut self, square: Square, score: i32) {
        let place = self.moves.iter().position(|(at, _)| *at == square).unwrap_or(0);
        self.moves[..=place].rotate_right(1);
        self.score = score;
    }
}

impl<K: Vectors> Searcher<'_, K> {
    /// Makes one pass. Even if it is stopped, `root` keeps any better move that it has found.
    ///
    /// In all these methods, only proofs use `threads`.
    pub fn search_root(
        &mut self,
        root: &mut Root,
        pass: Pass,
        threads: usize,
    ) -> Result<(), Stopped> {
        self.start_pass(pass);
        self.kernel().run(
            #[inline(always)]
            || match pass {
                Pass::Midgame(depth) => self.midgame_root(root, depth),
                Pass::Exact => self.endgame_root(root, threads),
            },
        )?;
        self.finish_pass(pass, root.node);
        Ok(())
    }

    /// Decides whether `pass` is selective. Only the deeper passes on 8x8 are.
    pub fn start_pass(&mut self, pass: Pass) {
        let is_deep = !matches!(pass, Pass::Midgame(..=FULL_WIDTH_DEPTH));
        self.set_selective(is_deep && self.geometry().area == 64);
    }

    /// Records in the progress that `pass` of `node` is done.
    pub fn finish_pass(&mut self, pass: Pass, node: Node) {
        self.progress_mut().depth = match pass {
            Pass::Midgame(depth) => depth,
            Pass::Exact => self.empties(node).count_ones(),
        };
    }

    #[inline(always)]
    fn midgame_root(&mut self, root: &mut Root, depth: u32) -> Result<(), Stopped> {
        let kernel = self.kernel();
        let first = root.node.after(kernel, root.best());
        root.score = -self.midgame_score(first, depth - 1, -root.score)?;
        let mut waiting: VecDeque<_> = root.moves[1..].iter().map(|one| (*one, true)).collect();
        while let Some(((square, bonus), is_new)) = waiting.pop_front() {
            let child = root.node.after(kernel, square);
            let claim = self.claim(child, true);
            if claim.is_contested() && is_new {
                waiting.push_back(((square, bonus), false));
                continue;
            }
            let bar = root.score + root.moves[0].1 - bonus;
            let bound = -self.midgame_in_window(child, depth - 1, (-bar - 1, -bar))?;
            if bound > bar {
                let score = -self.midgame_score(child, depth - 1, -bound)?;
                if score > bar {
                    root.promote(square, score);
                }
            }
        }
        Ok(())
    }

    /// The score of any node at `depth`, sought first in a narrow window around `guess`.
    pub fn midgame_score(&mut self, node: Node, depth: u32, guess: i32) -> Result<i32, Stopped> {
        let mut margin = if depth < FULL_WIDTH_DEPTH { INFINITY } else { FIRST_MARGIN };
        let (mut alpha, mut beta) = (guess - margin, guess + margin);
        loop {
            let window = (alpha.max(-INFINITY), beta.min(INFINITY));
            let score = self.midgame_in_window(node, depth, window)?;
            margin *= 2;
            if score <= alpha {
                alpha = score - margin;
            } else if score >= beta {
                beta = score + margin;
            } else {
                return Ok(score);
            }
        }
    }

    fn midgame_in_window(
        &mut self,
        node: Node,
        depth: u32,
        window: Window,
    ) -> Result<i32, Stopped> {
        self.kernel().run(
            #[inline(always)]
            || self.midgame(&self.evaluator().with_patterns(node), depth, window),
        )
    }

    /// Finds the exact score by asking again and again whether some move reaches a target. The
    /// first target is the last pass's score.
    ///
    /// Among equally good moves, it picks the one that came first when the pass began. So the
    /// number of threads does not change the move.
    #[inline(always)]
    fn endgame_root(&mut self, root: &mut Root, threads: usize) -> Result<(), Stopped> {
        let area = self.geometry().area;
        let order: Vec<Square> = root.moves.iter().map(|(square, _)| *square).collect();
        let mut ceilings = vec![area; order.len()];
        let (mut lower, mut upper) = (root.floor.max(-area), area);
        let mut target = nearest_even(root.score);
        while lower < upper {
            self.progress_mut().bounds = Some((lower, upper));
            target = target.clamp(lower + 2, upper);
            for (square, ceiling) in order.iter().zip(&mut ceilings) {
                if *ceiling < target {
                    continue;
                }
                let child = root.node.after(self.kernel(), *square);
                let score = -self.endgame_on_threads(threads, child, 1 - target)?;
                if score >= target {
                    lower = score;
                    root.promote(*square, DISC * score);
                    break;
                }
                *ceiling = score;
            }
            upper = ceilings.iter().copied().fold(lower, i32::max);
        }
        root.score = DISC * lower;
        Ok(())
    }

    /// Proves whether the game is won, drawn or lost, which is much quicker than by how much.
    /// The best move changes only for one with a better outcome.
    pub fn prove_outcome(&mut self, root: &mut Root, threads: usize) -> Result<(), Stopped> {
        self.start_pass(Pass::Exact);
        for alpha in [1, -1] {
            for place in 0..root.moves.len() {
                let square = root.moves[place].0;
                let score = -self.endgame_on_threads(
                    threads,
                    root.node.after(self.kernel(), square),
                    -alpha,
                )?;
                if score > alpha {
                    root.promote(square, if alpha > 0 { root.score.max(DISC * score) } else { 0 });
                    return Ok(());
                }
            }
        }
        root.score = root.score.min(-2 * DISC);
        Ok(())
    }

    /// The final score in discs of any node. `guess` is a midgame score.
    pub fn endgame_score(
        &mut self,
        node: Node,
        guess: i32,
        threads: usize,
    ) -> Result<i32, Stopped> {
        let area = self.geometry().area;
        let (mut lower, mut upper, mut target) = (-area, area, nearest_even(guess));
        while lower < upper {
            self.progress_mut().bounds = Some((lower, upper));
            target = target.clamp(lower + 2, upper);
            let bound = self.endgame_on_threads(threads, node, target - 1)?;
            if bound >= target {
                lower = bound;
            } else {
                upper = bound;
            }
        }
        Ok(lower)
    }

    /// [`Self::endgame`], on as many threads as are worth starting.
    pub fn endgame_on_threads(
        &mut self,
        threads: usize,
        node: Node,
        alpha: i32,
    ) -> Result<i32, Stopped> {
        let empties = self.empties(node).count_ones();
        self.on_threads(if empties >= THREADED_EMPTIES { threads } else { 1 }, |searcher| {
            searcher.kernel().run(
                #[inline(always)]
                || searcher.endgame(node, alpha, empties),
            )
        })
    }
}

/// The even number of discs that is nearest to a midgame score. Every final score is even.
pub fn nearest_even(score: i32) -> i32 {
    2 * (score + DISC).div_euclid(2 * DISC)
}
