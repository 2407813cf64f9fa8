//! The class `othello`.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple, PyType};

use super::board::{Board, Source, join_arguments, pickled_board, repr_arguments};
use super::errors::{othello_error, wrong_argument};
use super::pickle::{AUTO_PASS_VERSION, VERSION, check_version, damaged};
use super::shared_game::SharedGame;
use super::{board_argument, convert, values};
use crate::rules::{Game, Move, PastedBoard, Position};

/// A game of Othello, which keeps the current position and the moves that led to it.
///
/// `othello()` has the usual start. `size` may be any even number from 4 to 16. With
/// `goal="fewest"`, the side with fewer discs wins.
///
/// To start from another position, give a `board`. It may be a Position, a list of rows, or text:
/// rows, one run of squares, or a diagram. Write B, X, * or 1 for black; W, O or -1 for white; and
/// -, . or 0 for an empty square.
///
/// A side with no legal move must pass. By default, as in the judge, it stays that side's turn
/// until you call `pass_turn` or play the opponent's move. With `auto_pass=True`, the game passes
/// at once. Then `legal_moves()` is empty only at the end, and `turn` is always the side that
/// places the next disc.
///
/// Two games are equal if they have the same start and the same history.
///
/// >>> game = othello()
/// >>> game.play(5, 6)
/// >>> game.turn, game.counts
/// ('W', Counts(black=4, white=1))
#[pyclass(name = "othello", module = "othello", frozen, subclass, weakref, extends = Board)]
pub struct PyGame(Arc<SharedGame>);

fn initializer() -> PyClassInitializer<PyGame> {
    let game = Arc::<SharedGame>::default();
    PyClassInitializer::from(Board(Source::Game(game.clone()))).add_subclass(PyGame(game))
}

fn maybe_auto_pass(auto_pass: bool, game: Game) -> Game {
    if auto_pass { game.with_auto_pass() } else { game }
}

/// The game inside `object`.
#[inline]
pub fn game_of<'a>(object: &'a Bound<'_, PyGame>) -> &'a SharedGame {
    &object.get().0
}

fn replace(object: &Bound<'_, PyGame>, new: Game) {
    game_of(object).change(|game| *game = new);
}

impl<'py> IntoPyObject<'py> for Game {
    type Target = PyGame;
    type Output = Bound<'py, PyGame>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let object = Bound::new(py, initializer())?;
        replace(&object, self);
        Ok(object)
    }
}

#[pymethods]
impl PyGame {
    // It accepts any arguments, so that a subclass can have an `__init__` with arguments of its
    // own.
    #[new]
    #[pyo3(
        signature = (*_args, **_kwargs),
        text_signature = "(board=None, turn='B', *, size=None, goal=None, auto_pass=False)"
    )]
    fn new(
        _args: &Bound<'_, PyTuple>,
        _kwargs: Option<&Bound<'_, PyDict>>,
    ) -> PyClassInitializer<Self> {
        initializer()
    }

    #[pyo3(signature = (board=None, turn=None, *, size=None, goal=None, auto_pass=false))]
    fn __init__(
        slf: &Bound<'_, Self>,
        board: Option<&Bound<'_, PyAny>>,
        turn: Option<&Bound<'_, PyAny>>,
        size: Option<&Bound<'_, PyAny>>,
        goal: Option<&Bound<'_, PyAny>>,
        auto_pass: bool,
    ) -> PyResult<()> {
        let start = board_argument::position(board, turn, size, goal)?;
        replace(slf, maybe_auto_pass(auto_pass, Game::new(start)));
        Ok(())
    }

    /// Return the squares where the side to move can play, row by row.
    ///
    /// Give a `colour` to get that side's moves, whoever is to move.
    // Repeated from the base class because CPython calls a class's own methods faster.
    #[pyo3(signature = (colour=None))]
    fn legal_moves<'py>(
        slf: &Bound<'py, Self>,
        colour: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyList>> {
        match (game_of(slf).legal_moves(), colour) {
            (Some(moves), None) => values::square_list(slf.py(), moves),
            _ => slf.as_super().get().legal_moves(slf.py(), colour),
        }
    }

    /// Play a move: `play(5, 6)`, `play((5, 6))` or `play("f5")`. `play(None)` passes.
    ///
    /// If the side to move has no move, it passes first and its opponent plays the square, as with
    /// the judge's command M. An illegal move raises IllegalMoveError and changes nothing.
    #[pyo3(signature = (r#move, col=None))]
    fn play(
        slf: &Bound<'_, Self>,
        r#move: &Bound<'_, PyAny>,
        col: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        let tried = convert::tried(r#move, col)?;
        Ok(game_of(slf).change(|game| game.make(convert::on_board(game.position(), tried)?))?)
    }

    /// Pass the turn. This raises IllegalMoveError unless `must_pass` is true.
    fn pass_turn(slf: &Bound<'_, Self>) -> PyResult<()> {
        Ok(game_of(slf).change(Game::pass)?)
    }

    /// Take back the last `play` or `pass_turn`, and any automatic pass that came with it.
    ///
    /// This raises OthelloError if there is nothing to take back.
    fn undo(slf: &Bound<'_, Self>) -> PyResult<()> {
        let undone = game_of(slf).change(Game::undo);
        if undone { Ok(()) } else { Err(othello_error("there is no move to undo")) }
    }

    /// Return a copy of the game, with its history. Playing in one leaves the other alone.
    fn copy<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        if slf.is_exact_instance_of::<Self>() {
            let game = game_of(slf).read(Game::clone);
            return Ok(game.into_pyobject(slf.py())?.into_any());
        }
        slf.py().import("copy")?.call_method1("copy", (slf,))
    }

    /// A tuple of all the moves so far. Every pass is in it as `None`, even an automatic one.
    #[getter]
    fn history<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let plies: Vec<Move> = game_of(slf).read(|game| game.history().collect());
        PyTuple::new(slf.py(), plies)
    }

    /// The current Position.
    #[getter]
    fn position(slf: &Bound<'_, Self>) -> Position {
        game_of(slf).position()
    }

    /// The Position that the game began from.
    #[getter]
    fn start(slf: &Bound<'_, Self>) -> Position {
        game_of(slf).read(Game::start)
    }

    /// Return a list of Positions: the start, and then one after each move or pass.
    fn positions(slf: &Bound<'_, Self>) -> Vec<Position> {
        game_of(slf).read(|game| game.positions().collect())
    }

    /// Return the moves as one string, such as `"f5d6c3"`. Passes are left out.
    ///
    /// If the game has an unusual size, goal or start, the string begins by saying so, as in
    /// `"6x6;c2"`. That lets `from_transcript` read it back.
    fn transcript(slf: &Bound<'_, Self>) -> String {
        game_of(slf).read(|game| game.start().before_moves() + &game.transcript())
    }

    /// Return the game whose moves are in `text`.
    ///
    /// The moves are played from `start`, or else from the usual start for `size`. The text may be
    /// one game in any form that `othello.records` reads: it may have move numbers, a label, notes
    /// or several lines, or be PGN. Passes may be left out, or written as `--`, `pa`, `ps` or
    /// `pass`. You may also give a list of moves, such as another game's `history`.
    ///
    /// A bad move raises ParseError or IllegalMoveError, whose message names the move.
    ///
    /// >>> othello.from_transcript("1. F5 d6, 2. C3").history
    /// ((5, 6), (6, 4), (3, 3))
    #[classmethod]
    #[pyo3(signature = (text, start=None, *, size=None, goal=None, auto_pass=false))]
    fn from_transcript<'py>(
        class: &Bound<'py, PyType>,
        text: &Bound<'py, PyAny>,
        start: Option<&Bound<'py, PyAny>>,
        size: Option<&Bound<'py, PyAny>>,
        goal: Option<&Bound<'py, PyAny>>,
        auto_pass: bool,
    ) -> PyResult<Bound<'py, Self>> {
        let text = convert::transcript(text)?;
        let given =
            start.map(|start| board_argument::position_with_side(start, None)).transpose()?;
        let usual = board_argument::position(None, None, size, goal)?;
        let given =
            given.map(|given| if goal.is_some() { given.with_goal(usual.goal()) } else { given });
        let game = board_argument::game_in(&text, given.unwrap_or(usual))?;
        if given.is_some_and(|given| given != game.start()) {
            return Err(wrong_argument(
                "the text has a start of its own, and it is not the one given",
            ));
        }
        if goal.is_some() && game.start().goal() != usual.goal() {
            return Err(wrong_argument(
                "goal is 'most', but the text is of a game for the fewest discs",
            ));
        }
        if size.is_some() {
            board_argument::check_size(game.start(), usual.size())?;
        }
        let object = class.call0()?.cast_into::<Self>()?;
        // A subclass may have turned on `auto_pass` in its own `__init__`.
        let auto_pass = auto_pass || game_of(&object).read(Game::has_auto_pass);
        replace(&object, maybe_auto_pass(auto_pass, game));
        Ok(object)
    }

    fn __eq__(slf: &Bound<'_, Self>, other: &Bound<'_, Self>) -> bool {
        // One lock at a time: `other` may be this very game.
        let ours = game_of(slf).read(Game::clone);
        game_of(other).read(|theirs| ours == *theirs)
    }

    #[classattr]
    const __hash__: Option<Py<PyAny>> = None;

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let game = game_of(slf).read(Game::clone);
        let (class, start) = (slf.get_type().name()?, repr_arguments(game.start()));
        let auto_pass = if game.has_auto_pass() { "auto_pass=True" } else { "" };
        let Some(last_explicit) = game.plies().iter().rfind(|ply| !ply.implied) else {
            return Ok(format!("{class}({})", join_arguments(&[&start, auto_pass])));
        };
        let last_pass = if last_explicit.played.is_none() { "--" } else { "" };
        let moves = format!("'{}{last_pass}'", game.transcript());
        let start = if start.is_empty() { start } else { format!("Position({start})") };
        Ok(format!("{class}.from_transcript({})", join_arguments(&[&moves, &start, auto_pass])))
    }

    // The copy is made without `__init__`, whose arguments a subclass may have changed.
    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let create = slf.py().import("copyreg")?.getattr("__newobj__")?;
        (create, (slf.get_type(),), slf.call_method0("__getstate__")?).into_pyobject(slf.py())
    }

    // The state is `(version, rows of the start, its turn, explicit, __dict__, slots)`. `explicit`
    // is a transcript with `--` for each pass that the caller made. So `undo` takes back the same
    // moves after unpickling.
    fn __getstate__<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let (py, game) = (slf.py(), game_of(slf).read(Game::clone));
        let explicit = game.plies().iter().filter(|ply| !ply.implied);
        let explicit: String = explicit
            .map(|ply| ply.played.map_or("--".into(), |square| square.to_string()))
            .collect();
        let attributes = PyDict::new(py);
        if let Some(own) = slf.getattr_opt("__dict__")? {
            attributes.update(own.cast()?)?;
        }
        let start = game.start();
        let version = if game.has_auto_pass() { AUTO_PASS_VERSION } else { VERSION };
        (version, pickled_board(start), start.turn(), explicit, attributes, slots(slf)?)
            .into_pyobject(py)
    }

    fn __setstate__(slf: &Bound<'_, Self>, state: &Bound<'_, PyTuple>) -> PyResult<()> {
        type State<'py> = (u32, String, String, String, Bound<'py, PyDict>, Bound<'py, PyDict>);
        let auto_pass = check_version(state, AUTO_PASS_VERSION)? == AUTO_PASS_VERSION;
        let (_, rows, turn, explicit, attributes, slots): State<'_> =
            state.extract().map_err(damaged)?;
        let start = PastedBoard::parse(&rows)?.position(Some(turn.parse()?))?;
        let game = Game::from_transcript(&explicit, start)?;
        if !attributes.is_empty() {
            slf.getattr("__dict__")?.call_method1("update", (attributes,))?;
        }
        for (name, value) in slots.copy()? {
            slf.setattr(name.extract::<String>()?, value)?;
        }
        replace(slf, maybe_auto_pass(auto_pass, game));
        Ok(())
    }
}

/// The values of the `__slots__` of a subclass.
fn slots<'py>(object: &Bound<'py, PyGame>) -> PyResult<Bound<'py, PyDict>> {
    let slots = PyDict::new(object.py());
    if object.is_exact_instance_of::<PyGame>() {
        return Ok(slots);
    }
    let inspect = object.py().import("inspect")?;
    let is_slot = inspect.getattr("ismemberdescriptor")?;
    for member in inspect.call_method1("getmembers", (object.get_type(), is_slot))?.try_iter()? {
        let name: String = member?.get_item(0)?.extract()?;
        if let Some(value) = object.getattr_opt(&name)? {
            slots.set_item(name, value)?;
        }
    }
    Ok(slots)
}
