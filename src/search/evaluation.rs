//! Guessing a position's final disc difference without looking ahead.

use super::node::Node;
use super::patterns::{PATTERNS, WEIGHTS};
use super::searcher::Searcher;
use crate::rules::kernel::Kernel;
use crate::rules::surroundings;

/// Midgame scores are in eighths of a disc.
pub const DISC: i32 = 8;

/// Each phase has its own weights. These are the most empties in all but the opening's.
const PHASE_ENDS: [u32; 4] = [12, 18, 25, 35];
pub const PHASES: usize = PHASE_ENDS.len() + 1;

/// One signed byte for each weight of each phase, in eighths of a disc.
pub type Weights = [u8; PHASES * WEIGHTS];

/// Made by `cargo run --release --bin train`.
pub static TRAINED: &Weights = include_bytes!("weights.bin");

#[inline(always)]
pub fn phase(node: Node) -> usize {
    let empties = node.discs().count_zeros();
    PHASE_ENDS.iter().filter(|end| empties > **end).count()
}

impl<K: Kernel> Searcher<'_, K> {
    /// The score for the side to move. It is exact if the game is over.
    #[inline(always)]
    pub fn evaluate(&mut self, node: Node) -> i32 {
        self.count_nodes(1);
        self.kernel().run(
            #[inline(always)]
            move || {
                let own = self.moves(node).count_ones();
                let theirs = self.moves(node.passed()).count_ones();
                let (node, mobility, sign) = match (own, theirs) {
                    (0, 0) => return DISC * node.final_score(self.geometry().area),
                    (0, _) => (node.passed(), [theirs, own], -1),
                    _ => (node, [own, theirs], 1),
                };
                let guess = match self.geometry().area {
                    64 => self.by_patterns(node, mobility),
                    _ => self.by_rules_of_thumb(node, mobility),
                };
                // A guess never matches a certain wipe-out.
                let most = DISC * self.geometry().area - 1;
                sign * guess.clamp(-most, most)
            },
        )
    }

    #[inline(always)]
    fn by_patterns(&self, node: Node, mobility: [u32; 2]) -> i32 {
        let weights = &self.weights()[phase(node) * WEIGHTS..][..WEIGHTS];
        let mut sum = 0;
        for feature in PATTERNS.features(node, mobility) {
            sum += i32::from(weights[feature as usize] as i8);
        }
        sum
    }

    /// For small boards: mobility and corners are good, and a disc beside an empty corner is bad.
    #[inline(always)]
    fn by_rules_of_thumb(&self, node: Node, [own, theirs]: [u32; 2]) -> i32 {
        let lead = |squares: u64| {
            (node.mover & squares).count_ones() as i32
                - (node.opponent & squares).count_ones() as i32
        };
        let risky = surroundings(self.geometry().corners & !node.discs());
        8 * (own as i32 - theirs as i32) + 36 * lead(self.geometry().corners) - 8 * lead(risky)
            + lead(!0)
    }
}
