//! Michael Buro's ProbCut. If a shallow search lands far outside the window, a deep one would
//! almost surely do so too, and is skipped. "Far" is a multiple of the usual error between the two.

use super::evaluation::vectors::Vectors;
use super::evaluation::{DISC, PatternNode};
use super::searcher::{Searcher, Stopped};

/// How far outside the window a shallow score must be, as a multiple of [`usual_error`].
const MARGIN: f32 = 1.7;
/// With less depth, no shallow search is tried, and only the evaluation can cause a cut.
const SEARCHED_CUT_DEPTH: u32 = 6;

/// The standard deviation, in discs, of the difference between a deep and a shallow search's
/// scores.
///
/// `tests/bench/fit_probcut.py` fits the numbers to the engine's own games.
#[inline(always)]
fn usual_error(empties: u32, shallow: u32, deep: u32) -> f32 {
    let by_empties = 4.79 - 0.0634 * empties as f32;
    let by_depths = 0.693 + 0.204 * (deep as f32).sqrt() - 0.250 * (shallow as f32).sqrt();
    // The side that moves last in a search is a little favoured.
    by_empties * (by_depths + 0.076 * ((deep - shallow) % 2) as f32)
}

impl<K: Vectors> Searcher<'_, K> {
    /// Returns a bound if it is almost sure on which side of `alpha` a search of `depth` would end.
    #[inline(always)]
    pub fn probable_cutoff(
        &mut self,
        at: &PatternNode,
        depth: u32,
        alpha: i32,
    ) -> Result<Option<i32>, Stopped> {
        let empties = self.empties(at.node).count_ones();
        let margin = |shallow| (MARGIN * DISC as f32 * usual_error(empties, shallow, depth)) as i32;
        let guess = self.evaluator().evaluate(at);
        // The more a cut by the evaluation alone would skip, the surer it must be.
        let wide = margin(0) * (9 + depth as i32) / 10;
        if guess - wide > alpha {
            return Ok(Some(guess - wide));
        }
        if guess + wide <= alpha {
            return Ok(Some(guess + wide));
        }
        let shallow = depth * 5 / 12;
        let margin = margin(shallow);
        // So near to `alpha`, the shallow search would seldom clear the margin.
        if depth < SEARCHED_CUT_DEPTH || 5 * (guess - alpha).abs() < 4 * margin {
            return Ok(None);
        }
        let is_above = guess > alpha;
        let bar = if is_above { alpha + margin } else { alpha - margin };
        let score = self.midgame(at, shallow, (bar, bar + 1))?;
        Ok(((score > bar) == is_above).then_some(alpha + i32::from(is_above)))
    }
}
