//! The play that a finished search expects.

use super::evaluation::vectors::Vectors;
use super::node::Node;
use super::root::{Pass, Root};
use super::searcher::{Searcher, Stopped};
use crate::rules::{Move, SmallPosition, Squares};

impl<K: Vectors> Searcher<'_, K> {
    /// Perfect play from `position`, whose exact `score` is known, to the end of the game.
    pub fn perfect_line(
        &mut self,
        mut position: SmallPosition,
        mut score: i32,
        threads: usize,
    ) -> Result<Vec<Move>, Stopped> {
        self.start_pass(Pass::Exact);
        let mut line = Vec::new();
        loop {
            let ply = self.move_that_scores(position.into(), score, threads)?;
            let Ok(next) = position.after(ply) else { return Ok(line) };
            line.push(ply);
            (position, score) = (next, -score);
        }
    }

    /// A move that keeps the known exact `score`; `None` if there is no move.
    fn move_that_scores(
        &mut self,
        node: Node,
        score: i32,
        threads: usize,
    ) -> Result<Move, Stopped> {
        let moves = Squares(self.moves(node));
        let known = self.tables().endgame.get(node).filter(|_| !moves.is_empty());
        for square in known.map(|entry| entry.best).into_iter().chain(moves) {
            if -self.endgame_on_threads(threads, node.after(self.kernel(), square), 1 - score)?
                >= score
            {
                return Ok(Some(square));
            }
        }
        Ok(None)
    }

    /// Up to `depth` moves from `position`, as far as the tables remember the best ones.
    pub fn expected_line(&mut self, mut position: SmallPosition, mut depth: u32) -> Vec<Move> {
        let mut line = Vec::new();
        while depth > 0 {
            let ply = self.expected_move(position, depth);
            let Ok(next) = position.after(ply) else { break };
            line.push(ply);
            position = next;
            depth -= u32::from(ply.is_some());
        }
        line
    }

    fn expected_move(&mut self, position: SmallPosition, depth: u32) -> Move {
        let (node, moves) = (position.into(), position.legal_moves());
        if moves.is_empty() {
            return None;
        }
        if depth > 1 {
            let known = self.tables().endgame.get(node).or(self.tables().midgame.get(node));
            return known.map(|entry| entry.best);
        }
        // The tables hold no search of depth 1, so we must search for the last move again.
        let (mut root, reached) = (Root::new(node, moves, &[]), self.progress().depth);
        self.search_root(&mut root, Pass::Midgame(1), 1).ok()?;
        self.progress_mut().depth = reached;
        Some(root.best())
    }
}
