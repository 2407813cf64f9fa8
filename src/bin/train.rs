//! Trains the evaluation: `cargo run --release --bin train -- OUTPUT [SEED]`.

use std::process::ExitCode;

use othello::search::training::{SCHEDULE, train};

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let seed = arguments.get(1).map_or(Ok(1), |seed| seed.parse());
    let (Some(output), Ok(seed), ..=2) = (arguments.first(), seed, arguments.len()) else {
        eprintln!("usage: train OUTPUT [SEED]");
        return ExitCode::from(2);
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let mut generation = 0;
    // Saving after every generation shows a bad path at once, and keeps an interrupted run's work.
    let trained = train(&SCHEDULE, seed, threads, |weights, error| {
        generation += 1;
        eprintln!("generation {generation} of {}: error {error:.2} discs", SCHEDULE.len());
        if let Err(error) = std::fs::write(output, weights) {
            eprintln!("cannot write {output}: {error}");
            std::process::exit(1);
        }
    });
    if let Err(error) = trained {
        eprintln!("cannot start the threads: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
