//! The transposition table, which remembers what was found out about positions. Threads share it
//! without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::node::Node;
use crate::rules::Square;
use crate::rules::kernel::Kernel;

/// A number that is larger than any score.
pub const INFINITY: i32 = 30_000;

/// A bucket fills one cache line. It has two entries: the deepest search, and the most recent.
const BUCKET_WORDS: usize = 8;
const ENTRY_WORDS: usize = 3;
const AGE_SHIFT: u32 = 56;

/// What a search found out about a position.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub lower: i32,
    pub upper: i32,
    pub depth: u32,
    /// A legal move: the best, or when every move failed, the least bad.
    pub best: Square,
}

impl Entry {
    /// The entry for a search of the window `(alpha, beta)` that gave `score`.
    #[inline(always)]
    pub fn new(score: i32, (alpha, beta): (i32, i32), depth: u32, best: Square) -> Self {
        let lower = if score > alpha { score } else { -INFINITY };
        Self { lower, upper: if score < beta { score } else { INFINITY }, depth, best }
    }

    /// A bound that lies outside the window, so that there is no need to search.
    #[inline(always)]
    pub fn cutoff(self, alpha: i32, beta: i32) -> Option<i32> {
        if self.lower >= beta {
            Some(self.lower)
        } else {
            (self.upper <= alpha).then_some(self.upper)
        }
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        u64::from(self.lower as u16)
            | u64::from(self.upper as u16) << 16
            | (self.best.index() as u64) << 32
            | u64::from(self.depth) << 40
    }

    #[inline(always)]
    fn unpack(data: u64) -> Self {
        Self {
            lower: i32::from(data as i16),
            upper: i32::from((data >> 16) as i16),
            best: Square::from_index((data >> 32) as u32),
            depth: u32::from((data >> 40) as u16),
        }
    }
}

/// An entry holds its whole position, so two positions are never confused. Both bitboards are
/// stored XORed with the data. So if two threads write an entry at once and mix it up, it matches
/// nothing.
pub struct Table {
    words: Vec<AtomicU64>,
    first: usize,
    shift: u32,
    /// The number of the current search. Entries store it, so that old ones can be replaced even if
    /// they are deep.
    age: u8,
}

#[inline(always)]
pub fn hash(node: Node) -> u64 {
    let mixed = node.mover.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29) ^ node.opponent;
    (mixed ^ mixed >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

pub fn zeroed_words(count: usize) -> Vec<AtomicU64> {
    // The vector is converted in place, so the system clears each page only when it is first used.
    let words: Vec<_> = vec![0; count].into_iter().map(AtomicU64::new).collect();
    prefer_huge_pages(&words);
    words
}

/// Asks for huge pages, which make reading at random quicker.
///
/// There is a second reason. A small page that is read and then written causes two page faults, and
/// the second interrupts every other thread. That costs more time than a second core saves.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub fn prefer_huge_pages<T>(items: &[T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let before = items.as_ptr().align_offset(HUGE_PAGE).min(items.len());
    let bytes = size_of_val(&items[before..]) / HUGE_PAGE * HUGE_PAGE;
    if bytes > 0 {
        // SAFETY: the range lies within `items`, and this advice changes none of its contents.
        unsafe {
            libc::madvise(items[before..].as_ptr().cast_mut().cast(), bytes, libc::MADV_HUGEPAGE)
        };
    }
}

#[cfg(not(target_os = "linux"))]
pub fn prefer_huge_pages<T>(_items: &[T]) {}

impl Table {
    /// A table of `64 << bits` bytes.
    pub fn new(bits: u32) -> Self {
        let words = zeroed_words((BUCKET_WORDS << bits) + BUCKET_WORDS);
        let first = words.as_ptr().addr().wrapping_neg() / size_of::<u64>() % BUCKET_WORDS;
        Self { words, first, shift: 64 - bits, age: 0 }
    }

    /// Lets new entries replace those of earlier searches, which can still be read until then.
    pub fn start_search(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    #[inline(always)]
    fn bucket(&self, node: Node) -> (&[AtomicU64], &[AtomicU64]) {
        let start = self.first + BUCKET_WORDS * (hash(node) >> self.shift) as usize;
        self.words[start..][..2 * ENTRY_WORDS].split_at(ENTRY_WORDS)
    }

    #[inline(always)]
    pub fn prefetch(&self, kernel: impl Kernel, node: Node) {
        kernel.prefetch(&self.bucket(node).0[0]);
    }

    #[inline(always)]
    pub fn get(&self, node: Node) -> Option<Entry> {
        let (deep, recent) = self.bucket(node);
        read(deep, node).or_else(|| read(recent, node))
    }

    /// Stores `entry`, keeping the other bound of an earlier search of the same depth.
    #[inline(always)]
    pub fn put(&self, node: Node, mut entry: Entry) {
        let (deep, recent) = self.bucket(node);
        for slot in [deep, recent] {
            let Some(old) = read(slot, node) else { continue };
            if old.depth == entry.depth && old.lower <= entry.upper && entry.lower <= old.upper {
                if entry.lower < old.lower {
                    (entry.lower, entry.best) = (old.lower, old.best);
                }
                entry.upper = entry.upper.min(old.upper);
            } else if entry.lower == -INFINITY {
                // Every move failed, so the earlier best move is a better hint than this one.
                entry.best = old.best;
            }
            if old.depth <= entry.depth {
                write(slot, node, entry, self.age);
            }
            return;
        }
        let kept = deep[0].load(Relaxed);
        if Entry::unpack(kept).depth > entry.depth && (kept >> AGE_SHIFT) as u8 == self.age {
            return write(recent, node, entry, self.age);
        }
        recent.iter().zip(deep).for_each(|(to, from)| to.store(from.load(Relaxed), Relaxed));
        write(deep, node, entry, self.age);
    }
}

/// An unused slot matches only the empty board, which has no move and so is never looked up.
#[inline(always)]
fn read(slot: &[AtomicU64], node: Node) -> Option<Entry> {
    let data = slot[0].load(Relaxed);
    let mismatch = (slot[1].load(Relaxed) ^ data ^ node.mover)
        | (slot[2].load(Relaxed) ^ data ^ node.opponent);
    (mismatch == 0).then(|| Entry::unpack(data))
}

#[inline(always)]
fn write(slot: &[AtomicU64], node: Node, entry: Entry, age: u8) {
    let data = entry.pack() | u64::from(age) << AGE_SHIFT;
    slot[0].store(data, Relaxed);
    slot[1].store(node.mover ^ data, Relaxed);
    slot[2].store(node.opponent ^ data, Relaxed);
}

#[cfg(test)]
mod tests {
    use super::*;

    const NODE: Node = Node { mover: 1, opponent: 2 };

    fn entry(score: i32, window: (i32, i32), depth: u32) -> Entry {
        Entry::new(score, window, depth, Square::from_index(depth))
    }

    fn bounds(table: &Table, node: Node) -> Option<(i32, i32)> {
        table.get(node).map(|entry| (entry.lower, entry.upper))
    }

    #[test]
    fn an_entry_cuts_off_only_windows_that_it_lies_outside() {
        let at_least_five = entry(5, (0, 1), 3);
        assert_eq!(at_least_five.cutoff(4, 5), Some(5));
        assert_eq!(at_least_five.cutoff(5, 6), None);
        let at_most_minus_five = entry(-5, (0, 1), 3);
        assert_eq!(at_most_minus_five.cutoff(-5, -4), Some(-5));
        assert_eq!(at_most_minus_five.cutoff(-6, -5), None);
    }

    #[test]
    fn bounds_of_one_depth_combine_and_a_deeper_search_replaces_them() {
        let table = Table::new(4);
        table.put(NODE, entry(-6, (-9, -8), 3));
        table.put(NODE, entry(2, (4, 5), 3));
        assert_eq!(bounds(&table, NODE), Some((-6, 2)));
        assert_eq!(bounds(&table, NODE.passed()), None);
        table.put(NODE, entry(9, (0, 20), 2));
        assert_eq!(bounds(&table, NODE), Some((-6, 2)));
        table.put(NODE, entry(9, (0, 20), 4));
        assert_eq!(bounds(&table, NODE), Some((9, 9)));
    }

    #[test]
    fn a_full_table_keeps_the_deepest_entry_and_the_latest() {
        let table = Table::new(1);
        table.put(NODE, entry(7, (0, 20), 9));
        for mover in 4..100 {
            let other = Node { mover, opponent: 0 };
            table.put(other, entry(1, (0, 20), 2));
            assert_eq!(bounds(&table, other), Some((1, 1)));
        }
        assert_eq!(bounds(&table, NODE), Some((7, 7)));
    }
}
