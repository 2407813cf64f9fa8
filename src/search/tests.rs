use crate::search::training::{Generation, train};
use crate::search::{Effort, Stopped, analyse, solve};
use crate::{Colour, Position, Size};
use proptest::prelude::*;

use crate::cases::{position, seeded, table};

/// Plain alpha-beta on the public rules.
fn alpha_beta(position: Position, mut alpha: i32, beta: i32) -> i32 {
    if let Some(end) = position.outcome() {
        let lead = i32::from(end.black) - i32::from(end.white);
        return if position.turn() == Colour::Black { lead } else { -lead };
    }
    for (_, child) in position.children() {
        if alpha < beta {
            alpha = alpha.max(-alpha_beta(child, -beta, -alpha));
        }
    }
    alpha
}

fn late_position(size: Size, empties: usize, choices: &[u8]) -> Position {
    let mut position = Position::start(size);
    for choice in choices {
        let children: Vec<_> = position.children().collect();
        if !children.is_empty() && position.empties().len() > empties {
            position = children[usize::from(*choice) % children.len()].1;
        }
    }
    position
}

#[test]
fn solved_positions() {
    for case in table("solved.tsv") {
        let solution = solve(position(&case), 2, &mut |_| false).unwrap();
        assert_eq!(solution.score.to_string(), case["score"], "{}", case["name"]);
    }
}

#[test]
fn a_stopped_search_gives_no_solution_and_no_exact_analysis() {
    let effort = Effort { depth: 60, threads: 2 };
    assert_eq!(solve(Position::default(), 2, &mut |_| true), Err(Stopped));
    let analysis = analyse(Position::default(), effort, &mut |_| true);
    assert_eq!((analysis.scores.len(), analysis.exact), (4, false));
}

#[test]
fn training_learns_and_does_not_depend_on_threads() {
    let schedule = [Generation { games: 300, depth: 1, exact: 6, keeps_earlier: false }; 2];
    let mut errors = Vec::new();
    let weights = train(&schedule, 7, 1, |_, error| errors.push(error));
    assert!(errors[1] < errors[0], "{errors:?}");
    assert!(weights == train(&schedule, 7, 3, |_, _| {}));
    assert!(weights.len() <= 1_000_000);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_solver_agrees_with_alpha_beta(
        size in 0..3usize,
        empties in 0..13usize,
        choices in prop::collection::vec(any::<u8>(), 80),
    ) {
        let position = late_position(Size::ALL[size], empties, &choices);
        let solution = solve(position, 1, &mut |_| false).unwrap();
        prop_assert_eq!(solution.score, alpha_beta(position, -65, 65));
    }
}
