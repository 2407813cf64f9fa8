//! Selective search: a shallow search that misses the window by a wide margin stands in for a deep
//! one (Michael Buro's ProbCut). The margin is a multiple of the usual error between the two.

use super::evaluation::vectors::Vectors;
use super::evaluation::{DISC, PatternNode};
use super::searcher::{Searcher, Stopped};

/// The midgame's margin, in tenths of the usual error.
const MIDGAME_TENTHS: i32 = 11;
/// With less depth, only the evaluation can cut.
const SEARCHED_CUT_DEPTH: u32 = 4;

/// How sure a search to the end of the game must be of a cut. Each step takes a few times as long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    Low,
    Medium,
    High,
    /// No cuts: the result is a proof.
    Exact,
}

impl Certainty {
    /// The margin, in tenths of the usual error.
    fn tenths(self) -> Option<i32> {
        match self {
            Self::Low => Some(9),
            Self::Medium => Some(14),
            Self::High => Some(20),
            Self::Exact => None,
        }
    }
}

/// The standard deviation of a midgame search's score from that of a shallower one.
#[inline(always)]
fn midgame_error(empties: u32, shallow: u32, deep: u32) -> i32 {
    // In hundredths of a disc. It grows as the board fills, and with the gap in depth.
    let by_empties = (620 - 10 * empties as i32).clamp(150, 470);
    let gap = (deep - shallow) as i32;
    let percent = (60 + 9 * gap.min(6) + 2 * gap) * 12 / (12 + shallow as i32);
    DISC * by_empties * percent / 10_000
}

/// The standard deviation of the exact score from that of a search of `depth`.
#[inline(always)]
fn endgame_error(depth: u32) -> i32 {
    DISC * (65 - 3 * depth as i32).max(30) / 10
}

impl<K: Vectors> Searcher<'_, K> {
    /// A bound, if a search of `depth` would very probably end on that side of `alpha`.
    #[inline(always)]
    pub fn midgame_cut(
        &mut self,
        at: &PatternNode,
        depth: u32,
        alpha: i32,
    ) -> Result<Option<i32>, Stopped> {
        if !self.is_selective() {
            return Ok(None);
        }
        let empties = self.empties(at.node).count_ones();
        let margin = |shallow| midgame_error(empties, shallow, depth) * MIDGAME_TENTHS / 10;
        let guess = self.evaluator().evaluate(at);
        // The more a cut by the evaluation alone would skip, the surer it must be.
        let wide = margin(0) * (9 + depth as i32) / 10;
        if guess - wide > alpha {
            return Ok(Some(guess - wide));
        }
        if guess + wide <= alpha {
            return Ok(Some(guess + wide));
        }
        if depth < SEARCHED_CUT_DEPTH {
            return Ok(None);
        }
        let shallow = depth * 5 / 12;
        let is_above = self.clears_margin(at, guess, shallow, alpha, margin(shallow))?;
        Ok(is_above.map(|is_above| alpha + i32::from(is_above)))
    }

    /// A bound in discs, if the final score is very probably on that side of `alpha`, which is odd.
    #[inline(always)]
    pub fn endgame_cut(
        &mut self,
        at: &PatternNode,
        alpha: i32,
        empties: u32,
    ) -> Result<Option<i32>, Stopped> {
        let Some(tenths) = self.certainty().tenths() else { return Ok(None) };
        let margin = |shallow| endgame_error(shallow) * tenths / 10;
        let guess = self.evaluator().evaluate(at);
        let shallow = empties.saturating_sub(12) / 2;
        let is_above = if (guess - DISC * alpha).abs() > margin(0) + DISC * shallow as i32 {
            Some(guess > DISC * alpha)
        } else {
            self.clears_margin(at, guess, shallow, DISC * alpha, margin(shallow))?
        };
        Ok(is_above.map(|is_above| if is_above { alpha + 1 } else { alpha - 1 }))
    }

    /// Whether a search of `depth` ends above `alpha` or below it, if it does so by `margin`.
    #[inline(always)]
    fn clears_margin(
        &mut self,
        at: &PatternNode,
        guess: i32,
        depth: u32,
        alpha: i32,
        margin: i32,
    ) -> Result<Option<bool>, Stopped> {
        let is_above = guess > alpha;
        let bar = if is_above { alpha + margin } else { alpha - margin };
        let score = self.midgame(at, depth, (bar, bar + 1))?;
        Ok(((score > bar) == is_above).then_some(is_above))
    }
}
