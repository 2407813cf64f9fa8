//! A cache of recent evaluations. Deeper passes and ProbCut's shallow searches repeat many of them.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::search::node::Node;
use crate::search::table::{hash, zeroed_words};

/// Each word holds a score in its low 16 bits. The rest holds the low bits of the position's hash,
/// to check a match. A false match can spoil an estimate, but never a proof.
pub struct Cache {
    words: Vec<AtomicU64>,
    shift: u32,
}

impl Cache {
    /// A cache of `1 << bits` scores.
    pub fn new(bits: u32) -> Self {
        Self { words: zeroed_words(1 << bits), shift: 64 - bits }
    }

    #[inline(always)]
    fn word_and_check(&self, node: Node) -> (&AtomicU64, u64) {
        let hash = hash(node);
        // The lowest bit is set so that an unused word matches nothing.
        (&self.words[(hash >> self.shift) as usize], (hash | 1) << 16)
    }

    #[inline(always)]
    pub fn get(&self, node: Node) -> Option<i32> {
        let (word, check) = self.word_and_check(node);
        let stored = word.load(Relaxed);
        (stored & !0xffff == check).then_some(i32::from(stored as i16))
    }

    #[inline(always)]
    pub fn put(&self, node: Node, score: i32) {
        let (word, check) = self.word_and_check(node);
        word.store(check | u64::from(score as u16), Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_found_only_for_its_own_position() {
        let (cache, node) = (Cache::new(1), Node { mover: 1, opponent: 2 });
        assert_eq!(cache.get(Node { mover: 0, opponent: 0 }), None);
        cache.put(node, -77);
        assert_eq!(cache.get(node), Some(-77));
        assert!((3..99).all(|opponent| cache.get(Node { mover: 1, opponent }).is_none()));
    }
}
