//! Trains the evaluation: `cargo run --release --bin train -- OUTPUT [SEED]`.

use std::error::Error;
use std::process::ExitCode;

use othello::search::training::{SCHEDULE, Trainer};

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let seed = arguments.get(1).map_or(Ok(1), |seed| seed.parse());
    let (Some(output), Ok(seed), ..=2) = (arguments.first(), seed, arguments.len()) else {
        eprintln!("usage: train OUTPUT [SEED]");
        return ExitCode::from(2);
    };
    match train(output, seed) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("train: {error}");
            ExitCode::FAILURE
        }
    }
}

fn train(output: &str, seed: u64) -> Result<(), Box<dyn Error>> {
    let mut trainer = Trainer::new(seed);
    let rounds: Vec<_> =
        SCHEDULE.iter().flat_map(|stage| (0..stage.rounds).map(move |_| stage)).collect();
    for (done, stage) in rounds.iter().enumerate() {
        let error = trainer.round(**stage);
        // Saving after every round shows a bad path at once, and keeps an interrupted run's work.
        std::fs::write(output, trainer.weights())
            .map_err(|error| format!("cannot write {output}: {error}"))?;
        eprintln!("round {} of {}: error {error:.2} discs", done + 1, rounds.len());
    }
    Ok(())
}
