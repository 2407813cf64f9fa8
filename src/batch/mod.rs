//! Plays many games at once. Input and output are flat slices, which the binding maps to arrays.
//!
//! ```
//! use othello::batch::Batch;
//! use othello::SmallPosition;
//!
//! let mut batch = Batch::new(vec![SmallPosition::default(); 2])?;
//! let (mut rewards, mut ended) = ([0; 2], [0; 2]);
//! batch.step(&[37, 19], &mut rewards, &mut ended)?;
//! assert_eq!(batch.positions()[1], SmallPosition::default().after(Some("d3".parse()?))?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod games;
mod mcts;
pub mod planes;
mod playout;
mod replay;
mod saved;
mod threads;
mod tree;

pub use action::{action, action_sources, move_of};
pub use games::{Batch, BatchError};
pub use mcts::{Mcts, MctsError, MctsSettings, SavedTrees};
pub use playout::{NO_ACTION, Playouts};
pub use replay::{Frames, Replay, ReplayError, ReplayFault};
