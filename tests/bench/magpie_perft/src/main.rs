//! The peer's perft: prints the leaves at a depth, then the seconds that counting them took.

use magpie::othello::{Board, Stone};

fn perft(board: &Board, stone: Stone, depth: u32) -> u64 {
    let moves = board.moves_for(stone);
    if depth == 1 {
        return moves.count_set().max(1).into();
    }
    if moves.is_empty() {
        let is_over = board.moves_for(stone.flip()).is_empty();
        return if is_over { 1 } else { perft(board, stone.flip(), depth - 1) };
    }
    let below = |square| {
        let mut next = board.clone();
        next.play(stone, square);
        perft(&next, stone.flip(), depth - 1)
    };
    moves.hot_bits().map(below).sum()
}

fn main() {
    let depth = std::env::args().nth(1).and_then(|depth| depth.parse().ok()).expect("a depth");
    let started = std::time::Instant::now();
    let leaves = perft(&Board::standard(), Stone::Black, depth);
    println!("{leaves} {}", started.elapsed().as_secs_f64());
}
