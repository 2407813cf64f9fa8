use othello::batch::{Batch, BatchError, NO_ACTION, Playouts, move_of};
use othello::{Position, Size};

use crate::cases::{position, table};

fn play_out(playouts: Playouts, games: usize, threads: usize) -> (Vec<u8>, Vec<u8>) {
    let (mut scores, mut actions) = (vec![0; games], vec![0; games * playouts.most_plies()]);
    playouts.run(&mut scores, &mut actions, threads, &mut || false);
    (scores, actions)
}

#[test]
fn each_seed_keeps_its_games() {
    for case in table("playouts.tsv") {
        let start = Position::start(Size::new(case["size"].parse().unwrap()).unwrap());
        let playouts = Playouts { start, seed: case["seed"].parse().unwrap() };
        for threads in [1, 3] {
            let (scores, _) = play_out(playouts, 1000, threads);
            let sampled = scores.iter().step_by(111).map(|score| (*score as i8).to_string());
            assert_eq!(sampled.collect::<Vec<_>>().join(" "), case["every_111th_score"]);
        }
    }
}

#[test]
fn playouts_from_any_position_are_legal_games_with_their_scores() {
    for start in table("positions.tsv").iter().map(position) {
        let playouts = Playouts { start, seed: 7 };
        let (scores, actions) = play_out(playouts, 21, 1);
        for (score, actions) in scores.iter().zip(actions.chunks(playouts.most_plies())) {
            let plies = actions.iter().take_while(|action| **action != NO_ACTION);
            let plies = plies.map(|action| move_of((*action).into(), start.size()).unwrap());
            let outcome = plies.fold(start, |at, ply| at.after(ply).unwrap()).outcome().unwrap();
            assert_eq!(*score as i8, outcome.black as i8 - outcome.white as i8);
        }
    }
}

#[test]
fn one_illegal_action_moves_no_game() {
    let mut batch = Batch::new(vec![Position::default(); 3]).unwrap();
    let before = batch.clone();
    let error = batch.step(&[37, 19, 0], &mut [0; 3], &mut [0; 3]).unwrap_err();
    assert!(matches!(error, BatchError::Illegal { index: 2, action: 0, .. }));
    assert_eq!(batch, before);
}
