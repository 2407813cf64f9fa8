//! The evaluation, the midgame search and the exact solver.
