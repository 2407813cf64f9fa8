//! Finds exact scores by asking again and again whether the score is above some number. It tries
//! first the moves that leave the fewest replies.

use std::hash::{Hash, Hasher};

use super::Search;
use crate::rules::kernel::Kernel;
use crate::rules::{Bits, Move, PositionOf, Square};
use crate::search::Stopped;

/// With fewer empties, ordering and remembering cost more than they save.
const ORDERED_EMPTIES: u32 = 6;
/// From this many empties on, it pays to order the moves by a shallow search.
const SEARCHED_EMPTIES: u32 = 13;
const MOST_ENTRIES: usize = 1 << 20;

#[derive(Clone, Copy, Default)]
struct Entry<B> {
    sides: (B, B),
    bounds: (i16, i16),
    best: Move,
}

/// What has been proved, for one size and goal. A new entry replaces any other in its place.
#[derive(Default)]
pub(super) struct Table<B>(Vec<Entry<B>>);

/// A hasher that is much faster than the standard one.
#[derive(Default)]
struct QuickHasher(u64);

impl Hasher for QuickHasher {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for word in bytes.as_chunks().0 {
            self.0 = (self.0.rotate_left(29) ^ u64::from_le_bytes(*word))
                .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
    }

    fn finish(&self) -> u64 {
        self.0 >> 40
    }
}

impl<B: Bits> Table<B> {
    #[inline(always)]
    fn slot(&mut self, position: PositionOf<B>) -> &mut Entry<B> {
        let (mut hasher, last) = (QuickHasher::default(), self.0.len() - 1);
        position.sides().hash(&mut hasher);
        &mut self.0[hasher.finish() as usize & last]
    }
}

impl<K: Kernel, B: Bits> Search<'_, K, B> {
    /// The score of perfect play. If that is at least `ceiling`, the result may be a mere lower
    /// bound that is also at least `ceiling`.
    pub(super) fn exact_score(
        &mut self,
        position: PositionOf<B>,
        ceiling: Option<i32>,
    ) -> Result<i32, Stopped> {
        let entries = MOST_ENTRIES.min(1 << position.empty_count().min(30));
        if self.table.0.len() < entries {
            self.table = Table(vec![Entry::default(); entries]);
        }
        let area = i32::from(position.size().area());
        let (mut lower, mut upper, mut target) = (-area, area, ceiling.unwrap_or(0));
        while lower < upper && ceiling.is_none_or(|ceiling| lower < ceiling) {
            target = target.clamp(lower + 1, upper);
            let bound = self.bound(position, target - 1, position.empty_count())?;
            if bound >= target {
                lower = bound;
            } else {
                upper = bound;
            }
        }
        Ok(lower)
    }

    /// Perfect play from `position`, whose exact `score` is known, to the end of the game.
    pub(super) fn perfect_line(
        &mut self,
        mut position: PositionOf<B>,
        mut score: i32,
    ) -> Result<Vec<Move>, Stopped> {
        let mut line = Vec::new();
        while !position.is_over() {
            let entry = *self.table.slot(position);
            let known = entry.best.filter(|_| entry.sides == position.sides());
            let mut ply = None;
            for square in known.into_iter().chain(position.legal_moves()) {
                let child = self.after(&position, square);
                if -self.bound(child, -score, child.empty_count())? >= score {
                    ply = Some(square);
                    break;
                }
            }
            line.push(ply);
            (position, score) = (self.child(position, ply), -score);
        }
        Ok(line)
    }

    /// Finds whether the score is above `alpha`. If so it returns a lower bound, and if not an
    /// upper.
    fn bound(&mut self, position: PositionOf<B>, alpha: i32, empties: u32) -> Result<i32, Stopped> {
        self.kernel.run(
            #[inline(always)]
            move || {
                if empties < ORDERED_EMPTIES {
                    return Ok(self.bound_near_end(position, alpha, empties));
                }
                let moves = self.moves(&position);
                if moves.is_empty() {
                    if self.moves(&position.passed()).is_empty() {
                        return Ok(position.final_lead());
                    }
                    return Ok(-self.bound(position.passed(), -alpha - 1, empties)?);
                }
                self.visit(moves.len())?;
                let mut entry = *self.table.slot(position);
                if entry.sides != position.sides() {
                    entry =
                        Entry { sides: position.sides(), bounds: (i16::MIN, i16::MAX), best: None };
                }
                match (i32::from(entry.bounds.0), i32::from(entry.bounds.1)) {
                    (lower, _) if lower > alpha => return Ok(lower),
                    (_, upper) if upper <= alpha => return Ok(upper),
                    _ => {}
                }
                let mut ordered = Vec::with_capacity(moves.len());
                for square in moves {
                    let child = self.after(&position, square);
                    let is_known = Some(square) == entry.best;
                    ordered.push((
                        if is_known { i32::MIN } else { self.cost(child, empties)? },
                        square,
                        child,
                    ));
                }
                ordered.sort_unstable_by_key(|(cost, square, _)| (*cost, *square));
                let mut best: (i32, Option<Square>) = (i32::MIN, None);
                for (_, square, child) in ordered {
                    best = best.max((-self.bound(child, -alpha - 1, empties - 1)?, Some(square)));
                    if best.0 > alpha {
                        break;
                    }
                }
                if best.0 > alpha {
                    (entry.bounds.0, entry.best) = (best.0 as i16, best.1);
                } else {
                    entry.bounds.1 = best.0 as i16;
                }
                *self.table.slot(position) = entry;
                Ok(best.0)
            },
        )
    }

    /// A key to order moves by, lowest first. It is high if `child` is good for the opponent, or
    /// leaves many replies to search.
    #[inline(always)]
    fn cost(&mut self, child: PositionOf<B>, empties: u32) -> Result<i32, Stopped> {
        let depth = empties.saturating_sub(SEARCHED_EMPTIES - 2).min(4) / 2;
        let guess = match depth {
            0 => self.evaluate(&child),
            _ => self.alpha_beta(&child, depth, (f32::NEG_INFINITY, f32::INFINITY))?.0,
        };
        Ok((8.0 * guess) as i32 + 16 * self.moves(&child).len() as i32)
    }

    fn bound_near_end(&mut self, position: PositionOf<B>, alpha: i32, empties: u32) -> i32 {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.progress.nodes += 1;
                for (sign, side, alpha) in
                    [(1, position, alpha), (-1, position.passed(), -alpha - 1)]
                {
                    let mut best = i32::MIN;
                    for square in side.empties() {
                        let Some(child) = side.placed_with(self.kernel, square) else { continue };
                        best = best.max(match empties {
                            1 => -child.final_lead(),
                            _ => -self.bound_near_end(child, -alpha - 1, empties - 1),
                        });
                        if best > alpha {
                            break;
                        }
                    }
                    if best > i32::MIN {
                        return sign * best;
                    }
                }
                position.final_lead()
            },
        )
    }
}
