//! The memory that all the threads of a search share, and how much of it a search gets.

use std::time::Duration;

use super::effort::Effort;
use super::evaluation::Cache;
use super::midgame::SOLVED_SHORTFALL;
use super::table::Table;
use crate::rules::{Size, SmallPosition};

/// The shared tables. In order, they take at most 32 MiB, 128 MiB and 512 KiB.
pub struct Tables {
    pub midgame: Table,
    pub endgame: Table,
    pub evaluations: Cache,
    pub plan: Plan,
}

/// The size of the board, and of the tables for it. A table with `n` bits has `1 << n` places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub size: Size,
    midgame_bits: u32,
    endgame_bits: u32,
    /// The bits of each thread's own [`super::near_end::NearTable`].
    pub near_bits: u32,
}

impl Plan {
    /// Makes the tables no larger than the search needs, because each page that it touches must
    /// first be cleared.
    fn new(size: Size, empties: u32, effort: Effort) -> Self {
        let solved = if effort.depth >= empties { empties } else { 0 };
        let depth = if solved > 0 { solved.saturating_sub(6) } else { effort.depth };
        let nears_end = effort.depth.saturating_add(SOLVED_SHORTFALL) >= empties;
        // A search fills about one bucket each microsecond, and the tables must last for a few
        // moves.
        let by_time = |time: Duration| time.as_micros().max(1 << 12).ilog2() + 1;
        let most = effort.enough_time.map_or(u32::MAX, by_time);
        Self {
            size,
            midgame_bits: (depth + 2).min(depth / 2 + 8).min(19).min(most),
            endgame_bits: (solved * 5 / 4).saturating_sub(11).clamp(1, 21).min(most),
            near_bits: if nears_end { empties.saturating_sub(4).clamp(1, 14) } else { 1 },
        }
    }

    /// An empty cache of evaluations.
    pub fn cache(self) -> Cache {
        Cache::new((self.midgame_bits + 3).min(16))
    }

    fn of(position: SmallPosition, effort: Effort) -> Self {
        Self::new(position.size(), position.empty_count(), effort)
    }

    fn covers(self, other: Self) -> bool {
        self.size == other.size
            && self.midgame_bits >= other.midgame_bits
            && self.endgame_bits >= other.endgame_bits
            && self.near_bits >= other.near_bits
    }
}

impl Tables {
    /// Empty tables for a search of `position`.
    pub fn new(position: SmallPosition, effort: Effort) -> Self {
        Self::planned(Plan::of(position, effort))
    }

    /// Empty tables for solving 8x8 positions with up to `empties`.
    pub fn for_solving(empties: u32) -> Self {
        Self::planned(Plan::new(Size::Eight, empties, Effort::depth(empties)))
    }

    fn planned(plan: Plan) -> Self {
        Self {
            midgame: Table::new(plan.midgame_bits),
            endgame: Table::new(plan.endgame_bits),
            evaluations: plan.cache(),
            plan,
        }
    }

    /// The tables in `kept` if they are large enough, and otherwise new ones in their place.
    pub fn reuse(kept: &mut Option<Self>, position: SmallPosition, effort: Effort) -> &Self {
        kept.take_if(|tables| !tables.plan.covers(Plan::of(position, effort)));
        let tables = kept.get_or_insert_with(|| Self::new(position, effort));
        tables.midgame.start_search();
        tables.endgame.start_search();
        tables
    }
}
