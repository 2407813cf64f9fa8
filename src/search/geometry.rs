//! The fixed features of a board of one size: its squares, corners and quadrants.

use super::evaluation::rules_of_thumb::RulesOfThumb;
use super::node::Node;
use crate::rules::{Size, Square, Squares, Symmetry};

/// Masks that a search reads at nearly every node, worked out once.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    pub squares: u64,
    pub corners: u64,
    pub area: i32,
    pub rules_of_thumb: RulesOfThumb<u64>,
    quadrants: [u64; 4],
    /// The quadrant that holds each square.
    quadrant_of: [u64; 64],
}

impl Geometry {
    pub fn new(size: Size) -> Self {
        let mirrored = |bits| [0, 1, 2, 3].map(|image| Symmetry::ALL[image].bits(bits, size));
        let top_left = Squares(size.mask()).filter(|at| at.row().max(at.col()) <= size.side() / 2);
        let quadrants = mirrored(top_left.map(|square| square.bit()).sum());
        let mut quadrant_of = [0; 64];
        for quadrant in quadrants {
            for square in Squares(quadrant) {
                quadrant_of[square.index()] = quadrant;
            }
        }
        Self {
            squares: size.mask(),
            corners: mirrored(1).into_iter().sum(),
            area: size.area().into(),
            rules_of_thumb: RulesOfThumb::new(size),
            quadrants,
            quadrant_of,
        }
    }

    #[inline(always)]
    pub fn empties(&self, node: Node) -> u64 {
        self.squares & !node.discs()
    }

    #[inline(always)]
    pub fn quadrant(&self, square: Square) -> u64 {
        self.quadrant_of[square.index() % 64]
    }

    /// The squares of the quadrants that have an odd number of empties. Whoever plays first in such
    /// a quadrant tends to get its last move too.
    #[inline(always)]
    pub fn odd_quadrants(&self, node: Node) -> u64 {
        let empties = self.empties(node);
        let mut odd = 0;
        for quadrant in self.quadrants {
            let is_odd = (quadrant & empties).count_ones() % 2 == 1;
            odd |= std::hint::select_unpredictable(is_odd, quadrant, 0);
        }
        odd
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_board_has_its_own_corners_and_quadrants() {
        let geometry = Geometry::new(Size::Four);
        assert_eq!(Squares(geometry.corners).to_string(), "a1 d1 a4 d4");
        let only_a1_empty = Node { mover: geometry.squares - 1, opponent: 0 };
        assert_eq!(Squares(geometry.odd_quadrants(only_a1_empty)).to_string(), "a1 b1 a2 b2");
    }
}
