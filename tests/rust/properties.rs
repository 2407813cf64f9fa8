use othello::decode::Decoder;
use othello::rules::Symmetry;
use othello::rules::kernel::{Kernel, Portable, vector};
use othello::{Colour, Game, Position, Size, Square, Squares};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::cases::path;
use crate::judge::in_pieces;

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(220);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Any discs on any size. One colour often has most of them, so that long runs are common.
fn positions() -> impl Strategy<Value = Position> {
    (any::<[u64; 5]>(), 0..3usize, 0..3usize).prop_map(|([a, b, c, d, e], size, skew)| {
        let size = Size::ALL[size];
        let (discs, black) = ((a | b) & size.mask(), [c, c & d, c & d & e][skew]);
        Position::new(discs & black, discs & !black, Colour::Black, size).unwrap()
    })
}

/// The obvious way: walk outwards in each direction.
fn walked_flips(position: Position, from: Square) -> Squares {
    let mut flips = Vec::new();
    for (down, right) in (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right))) {
        let (row, col) = (i64::from(from.row()), i64::from(from.col()));
        let at = |steps: i64| position.size().square(row + steps * down, col + steps * right);
        let holds = |steps, colour| at(steps).and_then(|at| position.disc(at)) == Some(colour);
        let run = (1..8).take_while(|steps| holds(*steps, !position.turn())).count() as i64;
        if holds(run + 1, position.turn()) {
            flips.extend((1..=run).filter_map(at));
        }
    }
    flips.into_iter().collect()
}

fn all_flips(kernel: impl Kernel, position: Position) -> (Squares, Vec<Squares>) {
    let flips = position.empties().map(|square| position.flips_with(kernel, square));
    (position.legal_moves_with(kernel), flips.collect())
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn both_kernels_agree_with_a_walk(position in positions()) {
        let flips: Vec<_> = position.empties().map(|at| walked_flips(position, at)).collect();
        let legal = position.empties().filter(|at| !walked_flips(position, *at).is_empty());
        let portable = all_flips(Portable, position);
        prop_assert_eq!(&portable, &(legal.collect(), flips));
        if let Some(kernel) = vector() {
            prop_assert_eq!(all_flips(kernel, position), portable);
        }
    }

    #[test]
    fn symmetries_keep_the_rules(position in positions()) {
        for symmetry in Symmetry::ALL {
            let image = symmetry.position(position);
            let moves = symmetry.bits(position.legal_moves().0, position.size());
            prop_assert_eq!(image.legal_moves().0, moves);
            prop_assert_eq!(image.canonical(), position.canonical());
        }
    }

    #[test]
    fn undo_and_transcripts_retrace_a_game(start in positions(), choices in any::<[u8; 32]>()) {
        let mut game = Game::new(start);
        let mut earlier = Vec::new();
        for choice in choices {
            let mut moves = game.position().after_forced_pass().legal_moves();
            let Some(square) = moves.nth(usize::from(choice) % moves.len().max(1)) else { break };
            earlier.push(game.clone());
            game.play(square).unwrap();
        }
        prop_assert_eq!(&Game::from_transcript(&game.transcript(), start).unwrap(), &game);
        while game.undo() {
            prop_assert_eq!(Some(&game), earlier.last());
            earlier.pop();
        }
        prop_assert!(earlier.is_empty());
    }

    #[test]
    fn damaged_input_is_judged_alike_however_it_is_cut(
        damage in prop::collection::vec((0..170usize, any::<u8>()), 1..4),
        piece in 1..20usize,
    ) {
        let mut input = std::fs::read(path("judge/valid/sample.in")).unwrap();
        damage.into_iter().for_each(|(at, byte)| input[at] = byte);
        prop_assert_eq!(in_pieces(&input, piece), in_pieces(&input, input.len()));
    }

    #[test]
    fn any_text_decodes_from_each_encoding(text in any::<Vec<char>>(), piece in 1..6usize) {
        let text: String = "\u{feff}a".chars().chain(text).collect();
        let encoded: [Vec<u8>; 4] = [
            text.bytes().collect(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.chars().flat_map(|character| u32::from(character).to_le_bytes()).collect(),
        ];
        for bytes in encoded {
            let mut decoder = Decoder::default();
            let decoded: String = bytes.chunks(piece).map(|p| decoder.push(p).to_owned()).collect();
            prop_assert_eq!(&(decoded + decoder.finish()), &text);
        }
    }
}
