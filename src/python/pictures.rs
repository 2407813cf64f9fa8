//! Pictures as `Svg` strings, and the marks that callers add to them.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::board::Board;
use super::convert::{self, coordinates, square_at};
use super::errors::{wrong_argument, wrong_type};
use super::values::from_base;
use crate::render::{self, Marks, Pieces, Plot, View};
use crate::rules::{Bits, Colour, Size, Square, Squares, Wide};

/// The most squares in `highlight`, repeats included, so that an endless iterator is an error.
const MOST_HIGHLIGHTS: usize = 100_000;

fn labelled(py: Python<'_>, svg: String, label: String) -> PyResult<Bound<'_, PyAny>> {
    from_base(py, "values", "labelled_svg")?.call1((svg, label))
}

pub fn board_svg<'py>(py: Python<'py>, view: View, marks: &Marks) -> PyResult<Bound<'py, PyAny>> {
    labelled(py, render::svg(view, marks), view.label())
}

/// Reads the arguments of `svg()`.
pub fn marks(
    size: Size,
    highlight: Option<&Bound<'_, PyAny>>,
    labels: Option<&Bound<'_, PyAny>>,
    heat: Option<&Bound<'_, PyAny>>,
) -> PyResult<Marks> {
    let mut marks = Marks::default();
    if let Some(highlight) = highlight {
        marks.highlight = squares(highlight, size)?;
    }
    for (square, label) in per_square(labels, "labels", size)? {
        let text = label.str()?.to_string_lossy().into_owned();
        marks.labels.extend((!text.is_empty()).then_some((square, text)));
    }
    for (square, value) in per_square(heat, "heat", size)? {
        let wanted = format!("the heat of {square} is a number");
        let value: f64 = value.extract().map_err(|_| wrong_type(&wanted, &value))?;
        if value.is_infinite() {
            return Err(wrong_argument(format!("the heat of {square} is infinite")));
        }
        // NaN is how arrays and data frames say "no value".
        marks.heat.extend((!value.is_nan()).then_some((square, value)));
    }
    Ok(marks)
}

/// Reads `highlight`, which is one square or any number of them.
fn squares(value: &Bound<'_, PyAny>, size: Size) -> PyResult<Squares<Wide>> {
    match coordinates(value, None) {
        Ok(at) => return Ok(Squares(Wide::of(square_at(at, size)?))),
        Err(error) if value.is_instance_of::<PyString>() => return Err(error),
        Err(_) => {}
    }
    let mut items = value.try_iter().map_err(|_| wrong_type("highlight is squares", value))?;
    let listed = items.by_ref().take(MOST_HIGHLIGHTS);
    let squares = listed.map(|item| square_at(coordinates(&item?, None)?, size));
    let squares = squares.collect::<PyResult<_>>()?;
    match items.next() {
        None => Ok(squares),
        Some(_) => Err(wrong_argument(format!("highlight has over {MOST_HIGHLIGHTS} squares"))),
    }
}

/// Reads a value for each square, from a dict or a list of rows. `None` values are left out.
fn per_square<'py>(
    values: Option<&Bound<'py, PyAny>>,
    name: &str,
    size: Size,
) -> PyResult<Vec<(Square, Bound<'py, PyAny>)>> {
    let Some(values) = values else { return Ok(Vec::new()) };
    let mut found = std::collections::BTreeMap::new();
    if values.hasattr("items")? {
        for item in values.call_method0("items")?.try_iter()? {
            let (square, value): (Bound<'py, PyAny>, _) = item?.extract()?;
            found.insert(square_at(coordinates(&square, None)?, size)?, value);
        }
    } else {
        let side = usize::from(size.side());
        let wanted = format!("{name} is a dict keyed by square, or {side} rows of {side} values");
        let check = |line: &Bound<'_, PyAny>| match line.len() {
            Ok(length) if length == side => Ok(()),
            Ok(length) => Err(wrong_argument(format!("{wanted}; found {length}"))),
            Err(_) => Err(wrong_type(&wanted, line)),
        };
        check(values)?;
        for square in size.squares() {
            let row = values.get_item(square.row() - 1)?;
            check(&row)?;
            found.insert(square, row.get_item(square.col() - 1)?);
        }
    }
    Ok(found.into_iter().filter(|(_, value)| !value.is_none()).collect())
}

/// Plot `leads`. Each `(ply, text)` in `mistakes` gets a dot, and the ply `cursor` gets a line.
#[pyfunction]
fn lead_plot(
    py: Python<'_>,
    leads: Vec<f64>,
    mistakes: Vec<(usize, String)>,
    cursor: Option<f64>,
) -> PyResult<Bound<'_, PyAny>> {
    let plot = Plot { leads, mistakes, cursor };
    labelled(py, plot.svg(), plot.label())
}

/// Draw a game that was stopped early, so that nobody is to move.
#[pyfunction]
fn cut_short_svg<'py>(game: &Bound<'py, Board>) -> PyResult<Bound<'py, PyAny>> {
    let view = View { is_cut_short: true, ..game.get().view(false, false, true) };
    board_svg(game.py(), view, &Marks::default())
}

/// Return a dict of the parts from which a page can draw its own board.
///
/// `board` is the SVG of an empty board. `B`, `W` and `outline` are two discs and an outline, all
/// drawn on a1. `cell` is the width of a square.
#[pyfunction]
fn board_pieces<'py>(size: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyDict>> {
    let (pieces, named) = (Pieces::new(convert::size(size)?), PyDict::new(size.py()));
    named.set_item("board", pieces.board)?;
    named.set_item("B", pieces.black)?;
    named.set_item("W", pieces.white)?;
    named.set_item("outline", pieces.outline)?;
    named.set_item("cell", pieces.cell)?;
    Ok(named)
}

/// Say that `name` has won, as in "White wins 40-24".
#[pyfunction]
fn victory(name: &str, is_black: bool, black: u16, white: u16) -> String {
    render::victory(name, if is_black { Colour::Black } else { Colour::White }, black, white)
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(lead_plot, module)?)?;
    module.add_function(wrap_pyfunction!(cut_short_svg, module)?)?;
    module.add_function(wrap_pyfunction!(victory, module)?)?;
    module.add_function(wrap_pyfunction!(board_pieces, module)?)
}
