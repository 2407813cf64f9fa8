//! The base class of `othello` and `Position`, with the methods that both have.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyList;

use super::convert;
use super::errors::wrong_argument;
use super::shared_game::SharedGame;
use super::values::square_list;
use super::{pictures, values};
use crate::batch::action;
use crate::render::{self, Marks, View};
use crate::rules::{Colour, Goal, Position, Size, SmallPosition};
use crate::text::quote;

/// Where the current position is kept.
pub enum Source {
    /// Most boards are small. A search in Python makes millions of them, so they are not boxed.
    Small(SmallPosition),
    Large(Box<Position>),
    Game(Arc<SharedGame>),
}

/// The methods that games and positions share. None of them changes the board.
///
/// A square is `(row, col)` or a name: `(5, 6)` is `"f5"`. Rows and columns count from 1, and row 1
/// is at the top.
#[pyclass(name = "_Board", module = "othello._core", frozen, subclass, mapping)]
pub struct Board(pub Source);

impl Board {
    #[inline(always)]
    pub fn position(&self) -> Position {
        match &self.0 {
            Source::Small(position) => (*position).into(),
            Source::Large(position) => **position,
            Source::Game(game) => game.position(),
        }
    }

    pub fn view(&self, hints: bool, numbered: bool, outcome: bool) -> View {
        let (position, last_move) = match &self.0 {
            Source::Game(game) => game.read(|game| (game.position(), game.last_move())),
            _ => (self.position(), None),
        };
        View { position, last_move, hints, numbered, outcome, is_cut_short: false }
    }
}

#[pymethods]
impl Board {
    /// Return the squares where the side to move can play, row by row.
    ///
    /// The list is empty if that side must pass or the game is over. Asking never changes the turn.
    /// Give a `colour` to get that side's moves, whoever is to move.
    ///
    /// >>> othello().legal_moves()
    /// [(3, 4), (4, 3), (5, 6), (6, 5)]
    #[pyo3(signature = (colour=None))]
    #[inline]
    pub fn legal_moves<'py>(
        &self,
        py: Python<'py>,
        colour: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let (position, side) = (self.position(), colour.map(convert::colour).transpose()?);
        square_list(py, side.map_or(position, |side| position.with_turn(side)).legal_moves())
    }

    /// Return the legal moves as the action numbers that `othello.batch` uses.
    ///
    /// If the side to move must pass, the list holds only the action for a pass.
    ///
    /// >>> othello().legal_actions()
    /// [19, 26, 37, 44]
    fn legal_actions(&self) -> PyResult<Vec<u32>> {
        let small = convert::small(self.position())?;
        Ok(small.children().map(|(ply, _)| action(ply, small.size()).into()).collect())
    }

    /// Return discs of `colour` that can never be flipped, row by row.
    ///
    /// Every disc in the list is safe, but discs whose safety is hard to prove may be missing.
    ///
    /// >>> Position("BBW-/-BW-/-BW-/----").stable("B")
    /// [(1, 1), (1, 2)]
    fn stable<'py>(&self, colour: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        let side = convert::colour(colour)?;
        square_list(colour.py(), self.position().stable(side))
    }

    /// Return the discs of `colour` that are next to an empty square, row by row.
    fn frontier<'py>(&self, colour: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        let side = convert::colour(colour)?;
        square_list(colour.py(), self.position().frontier(side))
    }

    /// Return the board and the side to move as one line of text.
    ///
    /// Both `othello(...)` and `Position(...)` can read this text back.
    ///
    /// >>> Position(size=4).obf()
    /// '-----OX--XO----- X'
    fn obf(&self) -> String {
        self.position().obf()
    }

    /// Return the board as a list of rows, with 1 for black, -1 for white and 0 for empty.
    ///
    /// >>> Position(size=4).grid()[1]
    /// [0, -1, 1, 0]
    fn grid(&self) -> Vec<Vec<i8>> {
        let position = self.position();
        let number = |square| match position.disc(square) {
            Some(Colour::Black) => 1,
            Some(Colour::White) => -1,
            None => 0,
        };
        let cells: Vec<i8> = position.size().squares().map(number).collect();
        cells.chunks(position.size().side().into()).map(Vec::from).collect()
    }

    /// Return whether the side to move may make this move. `None` means a pass.
    ///
    /// >>> othello().is_legal("f5"), othello().is_legal(1, 1)
    /// (True, False)
    #[pyo3(signature = (r#move, col=None))]
    fn is_legal(
        &self,
        r#move: &Bound<'_, PyAny>,
        col: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<bool> {
        let (tried, position) = (convert::tried(r#move, col)?, self.position());
        Ok(convert::on_board(position, tried).and_then(|chosen| position.after(chosen)).is_ok())
    }

    /// Return the discs that this move would flip, row by row, or `[]` if it is illegal.
    ///
    /// >>> othello().flips("f5")
    /// [(5, 5)]
    #[pyo3(signature = (r#move, col=None))]
    fn flips<'py>(
        &self,
        r#move: &Bound<'py, PyAny>,
        col: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let (tried, position) = (convert::tried(r#move, col)?, self.position());
        let square = convert::on_board(position, tried).ok().flatten();
        square_list(r#move.py(), square.map(|square| position.flips(square)).unwrap_or_default())
    }

    /// The side to move: `"B"` or `"W"`.
    #[getter]
    fn turn(&self) -> Colour {
        self.position().turn()
    }

    /// The number of rows, which is an even number from 4 to 16.
    #[getter]
    fn size(&self) -> u8 {
        self.position().size().side()
    }

    /// `"most"` if the side with more discs wins, or `"fewest"` if the side with fewer does.
    #[getter]
    fn goal(&self) -> &'static str {
        self.position().goal().name()
    }

    /// Whether the side to move has no move but its opponent has one.
    ///
    /// It is False once the game is over.
    #[getter]
    fn must_pass(&self) -> bool {
        self.position().must_pass()
    }

    /// Whether the game is over, which it is when neither side can move.
    #[getter]
    fn is_over(&self) -> bool {
        match &self.0 {
            Source::Small(position) => position.is_over(),
            Source::Large(position) => position.is_over(),
            Source::Game(game) => game.is_over(),
        }
    }

    /// How many discs each side has, as the named tuple `Counts(black, white)`.
    #[getter]
    fn counts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let counts = match &self.0 {
            Source::Small(position) => position.counts(),
            _ => {
                let position = self.position();
                position.small().map_or_else(|| position.counts(), SmallPosition::counts)
            }
        };
        values::counts(py, counts)
    }

    /// Return how many discs of `colour` are on the board.
    ///
    /// >>> othello().count("B")
    /// 2
    fn count(&self, colour: &Bound<'_, PyAny>) -> PyResult<u16> {
        let (side, (black, white)) = (convert::colour(colour)?, self.position().counts());
        Ok(if side == Colour::Black { black } else { white })
    }

    /// The result as `Outcome(winner, black, white)`, or `None` if the game is not over.
    ///
    /// The score is the official one: empty squares go to the winner, and are shared in a draw. In
    /// a game for the fewest discs, empty squares count for nobody.
    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        static OUTCOME: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let Some(end) = self.position().outcome() else { return Ok(None) };
        let class = OUTCOME
            .get_or_try_init(py, || values::from_base(py, "types", "Outcome").map(Bound::unbind))?
            .bind(py);
        class.call1((end.winner, end.black, end.white)).map(Some)
    }

    fn __getitem__(&self, square: &Bound<'_, PyAny>) -> PyResult<char> {
        let (at, position) = (convert::coordinates(square, None)?, self.position());
        Ok(position.cell(convert::square_at(at, position.size())?))
    }

    /// Return the board as text, with no newline at the end.
    ///
    /// The style `"plain"` gives only the rows, as the judge's command Q prints them. `"pretty"`
    /// adds coordinates, the legal moves (`*`), the last move (in brackets), the counts and the
    /// turn. `"colour"` draws the same picture in colour, for a terminal.
    ///
    /// `hints=False` hides the legal moves. `numbered=True` labels the columns with numbers, as UVa
    /// 220 does. With `outcome=False`, a finished game shows the side to move instead of the
    /// result.
    ///
    /// >>> print(othello(size=4).render())
    /// ----
    /// -WB-
    /// -BW-
    /// ----
    #[pyo3(signature = (style="plain", *, hints=true, numbered=false, outcome=true))]
    fn render(&self, style: &str, hints: bool, numbered: bool, outcome: bool) -> PyResult<String> {
        let view = || self.view(hints, numbered, outcome);
        match style {
            "plain" => Ok(self.__str__()),
            "pretty" => Ok(render::pretty(view(), false)),
            "colour" | "color" => Ok(render::pretty(view(), true)),
            _ => Err(wrong_argument(format!(
                "style must be 'plain', 'pretty' or 'colour', not {}",
                quote(style)
            ))),
        }
    }

    /// Return a picture of the board as SVG text, which a notebook shows as an image.
    ///
    /// `highlight` lists squares to outline, up to 100,000 with repeats. `labels` gives text to
    /// write on squares, and `heat` gives numbers to shade them by. Each of those two is either a
    /// dict keyed by square, or a list of rows like the board's. A value of `None`, or a heat of
    /// NaN, leaves its square alone. `hints`, `numbered` and `outcome` work as in `render`.
    ///
    /// >>> othello().svg(highlight=["f5"], labels={"d3": "+2"}).startswith("<svg")
    /// True
    #[pyo3(signature = (
        *, highlight=None, labels=None, heat=None, hints=true, numbered=false, outcome=true
    ))]
    fn svg<'py>(
        this: &Bound<'py, Self>,
        highlight: Option<&Bound<'py, PyAny>>,
        labels: Option<&Bound<'py, PyAny>>,
        heat: Option<&Bound<'py, PyAny>>,
        hints: bool,
        numbered: bool,
        outcome: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let view = this.get().view(hints, numbered, outcome);
        let marks = pictures::marks(view.position.size(), highlight, labels, heat)?;
        pictures::board_svg(this.py(), view, &marks)
    }

    /// Return the picture that a notebook shows.
    fn _repr_svg_(&self) -> String {
        render::svg(self.view(true, false, true), &Marks::default())
    }

    /// Return the picture as HTML, which shrinks to fit and shows in untrusted notebooks.
    fn _repr_html_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let picture = pictures::board_svg(py, self.view(true, false, true), &Marks::default())?;
        picture.call_method0("_repr_html_")
    }

    fn __str__(&self) -> String {
        self.position().to_text("\n")
    }
}

/// The arguments that rebuild `position`, for a `repr`.
pub fn repr_arguments(position: Position) -> String {
    let board = match position.size() {
        _ if !position.is_start() => {
            format!("'{}', '{}'", position.to_text("/"), position.turn().letter())
        }
        Size::Eight => String::new(),
        size => format!("size={}", size.side()),
    };
    join_arguments(&[&board, if position.goal() == Goal::Most { "" } else { "goal='fewest'" }])
}

/// The arguments that are not empty, with commas between.
pub fn join_arguments(arguments: &[&str]) -> String {
    arguments.iter().filter(|text| !text.is_empty()).copied().collect::<Vec<_>>().join(", ")
}

/// The text that a pickle stores for `position`: its rows, and its goal if that is the fewest.
pub fn pickled_board(position: Position) -> String {
    position.to_text("/") + if position.goal() == Goal::Most { "" } else { "\nfewest" }
}
