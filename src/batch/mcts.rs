//! AlphaZero's tree search (PUCT) in many games at once. The caller's network evaluates the leaves.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use rand_distr::{Distribution, Gamma};
use thiserror::Error;

use super::saved::{read_nodes, write_nodes};
use super::tree::{Tree, select};
use super::{Batch, BatchError, action, move_of, planes};
use crate::with_kernel;

/// Room for a root and its children.
const FEWEST_NODES: usize = 64;
/// The fewest trees that are worth a thread.
const TREES_TO_SEARCH: usize = 128;
/// This many trees are searched in turn, so that their waits for memory overlap.
const TREES_IN_GROUP: usize = 16;

/// How to search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MctsSettings {
    /// PUCT's constant: the weight of the priors against the values found.
    pub exploration: f64,
    /// The share of each root's priors that is Dirichlet noise, from 0 to 1.
    pub noise: f64,
    /// The concentration of that noise.
    pub alpha: f64,
    /// The most nodes in all the trees together. Each tree gets an equal share.
    pub max_nodes: usize,
    /// The seed of the noise, which depends on nothing else.
    pub seed: u64,
}

/// Why a search cannot be made, or cannot take an answer. Indices count from 0, as arrays do.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum MctsError {
    /// Too small a limit.
    #[error("max_nodes must be at least {0}, which is {FEWEST_NODES} for each game")]
    TooFewNodes(usize),
    /// `alpha` is not above 0.
    #[error("alpha must be above 0, not {0}")]
    Alpha(f64),
    /// Bytes that [`Mcts::save`] did not give.
    #[error("its trees cannot be read")]
    Damaged,
    /// Too many or too few numbers.
    #[error("each game needs a value, and a prior for each action")]
    WrongLength,
    /// A prior is negative, infinite or NaN.
    #[error(
        "priors[{index}, {action}] is {prior}, but priors are finite and not negative; \
         for logits, take the softmax first"
    )]
    Prior {
        /// The game.
        index: usize,
        /// The action.
        action: usize,
        /// What it was given.
        prior: f32,
    },
    /// A value is out of range, or NaN.
    #[error("values[{index}] is {value}, but a value is from -1, a loss, to 1, a win")]
    Value {
        /// The game.
        index: usize,
        /// What it was given.
        value: f32,
    },
}

/// What a search has found, apart from its games and its settings.
#[derive(Clone, Debug)]
pub struct SavedTrees {
    /// The nodes of every tree.
    pub nodes: Vec<u8>,
    /// How many random words the noise has used.
    pub drawn: u128,
}

/// A tree for each game of a [`Batch`]. Each always has one leaf that awaits its value.
///
/// ```
/// use othello::batch::{Batch, Mcts, MctsSettings};
///
/// let settings =
///     MctsSettings { exploration: 1.5, noise: 0.0, alpha: 1.0, max_nodes: 1000, seed: 1 };
/// let mut search = Mcts::new(Batch::new(vec![Default::default()])?, settings)?;
/// for _ in 0..9 {
///     search.update(&[1.0; 65], &[0.0])?;
/// }
/// let mut visits = [0; 65];
/// search.write_visits(&mut visits);
/// assert_eq!(visits[37], 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mcts {
    roots: Batch,
    trees: Vec<Tree>,
    settings: MctsSettings,
    gamma: Gamma<f64>,
    random: ChaCha8Rng,
}

impl Mcts {
    /// A search from where each game of `roots` is.
    pub fn new(roots: Batch, settings: MctsSettings) -> Result<Self, MctsError> {
        let fewest = FEWEST_NODES * roots.positions().len();
        if settings.max_nodes < fewest {
            return Err(MctsError::TooFewNodes(fewest));
        }
        Ok(Self {
            trees: roots.positions().iter().copied().map(Tree::new).collect(),
            gamma: Gamma::new(settings.alpha, 1.0).map_err(|_| MctsError::Alpha(settings.alpha))?,
            random: ChaCha8Rng::seed_from_u64(settings.seed),
            roots,
            settings,
        })
    }

    /// Continues a saved search. `roots` and `settings` must be those that it had.
    pub fn resume(
        roots: Batch,
        settings: MctsSettings,
        saved: &SavedTrees,
    ) -> Result<Self, MctsError> {
        let (size, mut bytes) = (roots.size(), &saved.nodes[..]);
        let mut search = Self::new(roots, settings)?;
        let restored = |tree: Tree| Some(tree.with_nodes(read_nodes(&mut bytes, size)?));
        let trees: Option<Vec<_>> = search.trees.drain(..).map(restored).collect();
        search.trees = trees.filter(|_| bytes.is_empty()).ok_or(MctsError::Damaged)?;
        search.random.set_word_pos(saved.drawn);
        search.select_all();
        Ok(search)
    }

    /// What [`Self::resume`] takes.
    pub fn save(&self) -> SavedTrees {
        let mut nodes = Vec::new();
        for tree in &self.trees {
            write_nodes(tree.nodes(), self.roots.size(), &mut nodes);
        }
        SavedTrees { nodes, drawn: self.random.get_word_pos() }
    }

    /// The games, each at the root of its tree.
    pub fn roots(&self) -> &Batch {
        &self.roots
    }

    /// The nodes in all the trees.
    pub fn nodes(&self) -> usize {
        self.trees.iter().map(|tree| tree.nodes().len()).sum()
    }

    fn actions(&self) -> usize {
        usize::from(self.roots.size().area()) + 1
    }

    /// Writes each leaf's observation and legal mask, as a [`Batch`] does. In a finished game, only
    /// the pass is marked as legal.
    pub fn write_leaves(&self, observations: &mut [u8], legal_mask: &mut [u8]) {
        let (sharing, actions) = (self.roots.sharing(4 * TREES_TO_SEARCH), self.actions());
        let planes = 2 * (actions - 1);
        let arrays = observations
            .chunks_mut(sharing.part_size * planes)
            .zip(legal_mask.chunks_mut(sharing.part_size * actions));
        sharing.map(
            self.trees.chunks(sharing.part_size).zip(arrays),
            |_, (trees, (observations, masks))| {
                let rows =
                    observations.chunks_exact_mut(planes).zip(masks.chunks_exact_mut(actions));
                for (tree, (observation, mask)) in trees.iter().zip(rows) {
                    planes::write_observation(tree.leaf, observation);
                    planes::write_legal_mask(tree.legal, tree.leaf.size(), mask);
                }
            },
        );
    }

    /// Takes a row of priors and a value for each leaf, and then finds the next leaves. A value is
    /// for the side to move at the leaf. If any number is bad, nothing changes.
    pub fn update(&mut self, priors: &[f32], values: &[f32]) -> Result<(), MctsError> {
        self.check(priors, values)?;
        let (sharing, actions) = (self.roots.sharing(TREES_TO_SEARCH), self.actions());
        let most_nodes = (self.settings.max_nodes / self.trees.len()).min(u32::MAX as usize);
        let (roots, exploration) = (self.roots.positions(), self.settings.exploration);
        let new_roots = sharing.map(self.trees.chunks_mut(sharing.part_size), |first, trees| {
            let mut new_roots = Vec::new();
            with_kernel!(|kernel| {
                for (first, group) in
                    (first..).step_by(TREES_IN_GROUP).zip(trees.chunks_mut(TREES_IN_GROUP))
                {
                    for tree in &*group {
                        tree.prefetch_path(kernel);
                    }
                    for (index, tree) in (first..).zip(&mut *group) {
                        if tree.root_children().is_empty() {
                            new_roots.push(index);
                        }
                        tree.update(&priors[index * actions..], values[index], most_nodes);
                    }
                    select(kernel, group, &roots[first..], exploration);
                }
            });
            new_roots
        });
        // All the noise comes from one generator, so it is drawn here, in order, on one thread.
        for index in new_roots.concat() {
            self.add_noise(index);
            let (tree, root) = (&mut self.trees[index..=index], &self.roots.positions()[index..]);
            with_kernel!(|kernel| select(kernel, tree, root, exploration));
        }
        Ok(())
    }

    fn check(&self, priors: &[f32], values: &[f32]) -> Result<(), MctsError> {
        let (sharing, actions) = (self.roots.sharing(4 * TREES_TO_SEARCH), self.actions());
        if values.len() != self.trees.len() || priors.len() != values.len() * actions {
            return Err(MctsError::WrongLength);
        }
        let is_bad = |prior: &f32| !(0.0..=f32::MAX).contains(prior);
        // `fold` never stops early, unlike `any`, so the compiler can use vector instructions.
        let has_bad = |_, part: &[f32]| {
            with_kernel!(|_kernel| part.iter().fold(false, |any, prior| any | is_bad(prior)))
        };
        if sharing.map(priors.chunks(sharing.part_size * actions), has_bad).contains(&true)
            && let Some(at) = priors.iter().position(is_bad)
        {
            let (index, action) = (at / actions, at % actions);
            return Err(MctsError::Prior { index, action, prior: priors[at] });
        }
        match values.iter().position(|value| !(-1.0..=1.0).contains(value)) {
            Some(index) => Err(MctsError::Value { index, value: values[index] }),
            None => Ok(()),
        }
    }

    fn select_all(&mut self) {
        let (sharing, exploration) =
            (self.roots.sharing(TREES_TO_SEARCH), self.settings.exploration);
        let parts = self
            .trees
            .chunks_mut(sharing.part_size)
            .zip(self.roots.positions().chunks(sharing.part_size));
        sharing.map(parts, |_, (trees, roots)| {
            for (group, roots) in trees.chunks_mut(TREES_IN_GROUP).zip(roots.chunks(TREES_IN_GROUP))
            {
                with_kernel!(|kernel| select(kernel, group, roots, exploration));
            }
        });
    }

    fn add_noise(&mut self, index: usize) {
        let (share, children) = (self.settings.noise, self.trees[index].root_children_mut());
        if share == 0.0 {
            return;
        }
        // With a tiny alpha, every draw may round to zero. We divide by their sum, so avoid that.
        let draw = |_| self.gamma.sample(&mut self.random).max(f64::MIN_POSITIVE);
        let draws: Vec<_> = (0..children.len()).map(draw).collect();
        let sum: f64 = draws.iter().sum();
        for (child, draw) in children.iter_mut().zip(draws) {
            child.prior = (1.0 - share) * child.prior + share * draw / sum;
        }
    }

    /// Writes, for each game, how often each action of its root has been tried.
    pub fn write_visits(&self, visits: &mut [i64]) {
        self.roots.write_rows(&self.trees, visits, self.actions(), |tree, row| {
            row.fill(0);
            for child in tree.root_children() {
                row[usize::from(action(child.ply, self.roots.size()))] = child.visits.into();
            }
        });
    }

    /// For each game, the mean of the values found, for the side to move at its root.
    pub fn values(&self) -> Vec<f32> {
        self.trees.iter().map(|tree| (0.0 - tree.root().mean()) as f32).collect()
    }

    /// Plays an action in each game, like [`Batch::step`]. Each tree keeps the part below its
    /// action, and its new root gets noise.
    pub fn advance(
        &mut self,
        actions: &[i64],
        rewards: &mut [u8],
        ended: &mut [u8],
    ) -> Result<(), BatchError> {
        self.roots.step(actions, rewards, ended)?;
        let (sharing, size) = (self.roots.sharing(TREES_TO_SEARCH), self.roots.size());
        sharing.map(self.trees.chunks_mut(sharing.part_size), |first, trees| {
            let mut scratch = Vec::new();
            for (tree, &action) in trees.iter_mut().zip(&actions[first..]) {
                tree.move_root(move_of(action, size).flatten(), &mut scratch);
            }
        });
        for &(index, _) in self.roots.finals() {
            self.trees[index].clear();
        }
        for index in 0..self.trees.len() {
            self.add_noise(index);
        }
        self.select_all();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Size, SmallPosition};

    fn search(start: SmallPosition, max_nodes: usize) -> Mcts {
        let settings =
            MctsSettings { exploration: 1.5, noise: 0.25, alpha: 1.0, max_nodes, seed: 1 };
        Mcts::new(Batch::new(vec![start]).unwrap(), settings).unwrap()
    }

    fn simulate(search: &mut Mcts, times: usize) {
        for _ in 0..times {
            search.update(&[1.0; 17], &[0.0]).unwrap();
        }
    }

    #[test]
    fn endings_alone_show_that_white_wins_the_smallest_board() {
        let mut search = search(SmallPosition::start(Size::Four), 1 << 20);
        simulate(&mut search, 30_000);
        assert!(search.values()[0] < -0.5, "{:?}", search.values());
    }

    #[test]
    fn a_full_tree_goes_on_counting_visits() {
        let mut search = search(SmallPosition::start(Size::Four), 64);
        simulate(&mut search, 500);
        assert!((56..=64).contains(&search.nodes()));
        let mut visits = [0; 17];
        search.write_visits(&mut visits);
        assert_eq!(visits.iter().sum::<i64>(), 499);
    }

    #[test]
    fn noise_keeps_the_priors_a_distribution() {
        let mut search = search(SmallPosition::start(Size::Four), 64);
        simulate(&mut search, 1);
        let priors: Vec<_> = search.trees[0].root_children().iter().map(|at| at.prior).collect();
        assert!((priors.iter().sum::<f64>() - 1.0).abs() < 1e-12);
        assert!(priors.iter().all(|prior| *prior >= 0.75 / 4.0 && *prior != 0.25));
    }

    #[test]
    fn saved_trees_resume_and_damaged_ones_are_refused() {
        let mut search = search(SmallPosition::start(Size::Four), 1000);
        simulate(&mut search, 20);
        let resumed =
            |saved: &SavedTrees| Mcts::resume(search.roots.clone(), search.settings, saved);
        let saved = search.save();
        assert_eq!(resumed(&saved).unwrap().trees, search.trees);
        for place in 0..saved.nodes.len() {
            let mut damaged = saved.clone();
            damaged.nodes[place] ^= 0xff;
            if let Ok(mut other) = resumed(&damaged) {
                simulate(&mut other, 3);
            }
            damaged.nodes.truncate(place);
            assert_eq!(resumed(&damaged).err(), Some(MctsError::Damaged));
        }
    }

    #[test]
    fn a_bad_answer_changes_nothing() {
        let mut search = search(SmallPosition::start(Size::Four), 1000);
        simulate(&mut search, 10);
        let before = search.trees.clone();
        assert!(matches!(search.update(&[f32::NAN; 17], &[0.0]), Err(MctsError::Prior { .. })));
        assert!(matches!(search.update(&[1.0; 17], &[1.5]), Err(MctsError::Value { .. })));
        assert_eq!(search.update(&[1.0; 16], &[0.0]), Err(MctsError::WrongLength));
        assert_eq!(search.trees, before);
    }
}
