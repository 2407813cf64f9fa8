//! The class `othello.records.Record`.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyInt, PyMapping, PyString, PyTuple};

use super::board_argument;
use super::convert::{self, bounded};
use super::errors::{othello_error, wrong_type};
use super::game::{PyGame, game_of};
use super::pickle::{VERSION, check_version, damaged};
use crate::record::{Moves, Record, Score, Tags, highest_score};
use crate::rules::{Game, Position};

/// A game, finished or not, with details such as its players and score. It never changes.
///
/// `game` is an `othello` game, or its moves as text. For a record with no moves, give a Position.
/// `score` is `(black, white)` or None. If you leave it out and the game is over, it is taken from
/// the board. `date` may be text, a year or a date. `tags` is a dict of any other details, whose
/// keys are text and whose values are text or numbers.
///
/// >>> record = Record(othello.from_transcript("f5d6"), black="Ada", tags={"Round": 1})
/// >>> record.black, record.white, record.tags, record.game().turn
/// ('Ada', None, {'Round': '1'}, 'B')
#[pyclass(name = "Record", module = "othello.records", frozen)]
pub struct PyRecord(pub Record);

/// An argument that may be left out, which is not the same as giving `None`.
struct MaybeOmitted<'py>(Option<Bound<'py, PyAny>>);

impl<'py> FromPyObject<'_, 'py> for MaybeOmitted<'py> {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self(Some(value.to_owned())))
    }
}

/// A `str` that can be written to a file. `name` says in errors which argument it is.
fn storable_text(value: &Bound<'_, PyAny>, name: &str) -> PyResult<Arc<str>> {
    let string =
        value.cast::<PyString>().map_err(|_| wrong_type(&format!("{name} is text"), value))?;
    let text = string.to_str();
    text.map(Arc::from)
        .map_err(|_| othello_error(format!("{name} has a lone surrogate, which no file can hold")))
}

fn text_or_number(value: &Bound<'_, PyAny>, name: &str) -> PyResult<Arc<str>> {
    if value.is_instance_of::<PyInt>() || value.is_instance_of::<PyFloat>() {
        return storable_text(value.str()?.as_any(), name);
    }
    storable_text(value, name)
}

fn date_text(value: &Bound<'_, PyAny>) -> PyResult<Arc<str>> {
    match value.getattr_opt("isoformat")? {
        Some(spell) => storable_text(&spell.call0()?, "date"),
        None => text_or_number(value, "date"),
    }
}

fn score_pair(value: &Bound<'_, PyAny>, moves: &Moves) -> PyResult<Option<Score>> {
    if value.is_none() {
        return Ok(None);
    }
    if value.is_instance_of::<PyString>() || !value.len().is_ok_and(|length| length == 2) {
        return Err(wrong_type("score is the pair (black, white), or None", value));
    }
    let most = highest_score(moves.start().size()).into();
    let points =
        |side| Ok::<_, PyErr>(bounded(&value.get_item(side)?, "a score", 0..=most)? as u16);
    Ok(Some((points(0)?, points(1)?)))
}

fn tag_list(value: &Bound<'_, PyAny>) -> PyResult<Tags> {
    let mapping = value.cast::<PyMapping>().map_err(|_| wrong_type("tags is a dict", value))?;
    let mut tags = Tags::default();
    for item in mapping.items()? {
        let (key, value) = (item.get_item(0)?, item.get_item(1)?);
        let added = tags
            .add(&storable_text(&key, "a tag's key")?, &text_or_number(&value, "a tag's value")?);
        added.map_err(|fault| othello_error(fault.to_string()))?;
    }
    Ok(tags)
}

impl PyRecord {
    /// The keywords that rebuild this record, without those that can be left out.
    fn keywords<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let keywords = PyDict::new(py);
        let texts = [self.black(), self.white(), self.event(), self.date()];
        for (key, text) in ["black", "white", "event", "date"].into_iter().zip(texts) {
            text.map(|text| keywords.set_item(key, text)).transpose()?;
        }
        if self.0.score.or(self.0.moves.final_score()).is_some() {
            keywords.set_item("score", self.0.score)?;
        }
        if self.0.tags.iter().next().is_some() {
            keywords.set_item("tags", self.tags(py)?)?;
        }
        Ok(keywords)
    }
}

#[pymethods]
impl PyRecord {
    #[new]
    #[pyo3(signature = (game, *, black=None, white=None, event=None, date=None, score=MaybeOmitted(None), tags=None))]
    fn new(
        game: &Bound<'_, PyAny>,
        black: Option<&Bound<'_, PyAny>>,
        white: Option<&Bound<'_, PyAny>>,
        event: Option<&Bound<'_, PyAny>>,
        date: Option<&Bound<'_, PyAny>>,
        score: MaybeOmitted<'_>,
        tags: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let moves = match (game.cast::<PyGame>(), game.extract::<Position>()) {
            (Ok(game), _) => game_of(game).read(|game| Moves::from(game)),
            (_, Ok(position)) => Moves::new(position),
            _ => {
                let moves =
                    convert::text(game, "a record is made of a game, its moves or a Position")?;
                Moves::from(&board_argument::game_in(&moves, Position::default())?)
            }
        };
        let tags = tags.map(tag_list).transpose()?.unwrap_or_default();
        let mut played = Record { moves, tags, ..Record::default() };
        played.take_goal_from_tags();
        let moves = &played.moves;
        Ok(Self(Record {
            black: black.map(|name| storable_text(name, "black")).transpose()?,
            white: white.map(|name| storable_text(name, "white")).transpose()?,
            event: event.map(|name| storable_text(name, "event")).transpose()?,
            date: date.map(date_text).transpose()?,
            score: score
                .0
                .map_or_else(|| Ok(moves.final_score()), |score| score_pair(&score, moves))?,
            ..played
        }))
    }

    /// Black's name, or None.
    #[getter]
    fn black(&self) -> Option<&str> {
        self.0.black.as_deref()
    }

    /// White's name, or None.
    #[getter]
    fn white(&self) -> Option<&str> {
        self.0.white.as_deref()
    }

    /// The name of the tournament or match, or None.
    #[getter]
    fn event(&self) -> Option<&str> {
        self.0.event.as_deref()
    }

    /// The date, written as it is in the file, or None.
    #[getter]
    fn date(&self) -> Option<&str> {
        self.0.date.as_deref()
    }

    /// The recorded score as `(black, white)`, or None.
    ///
    /// It may differ from the score on the board, which is `position.outcome`.
    #[getter]
    fn score(&self) -> Option<Score> {
        self.0.score
    }

    /// A new dict of the tags that have no attribute of their own.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let tags = PyDict::new(py);
        self.0.tags.iter().try_for_each(|(key, value)| tags.set_item(key, value))?;
        Ok(tags)
    }

    /// The Position that the game began from.
    #[getter]
    fn start(&self) -> Position {
        self.0.moves.start()
    }

    /// The Position after the last move.
    #[getter]
    fn position(&self) -> Position {
        self.0.moves.end()
    }

    /// A tuple of all the moves. Every pass is in it as `None`, even if the file left it out.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.moves.history().collect::<Vec<_>>())
    }

    /// Return the moves as one string, such as `"f5d6c3"`. Passes are left out.
    ///
    /// If the game has an unusual size, goal or start, the string begins by saying so, as in
    /// `"6x6;c2"`. That lets `othello.from_transcript` read it back.
    fn transcript(&self) -> String {
        self.0.moves.start().before_moves() + &self.0.moves.transcript().replace('-', "")
    }

    /// Return a list of Positions: the start, and then one after each move or pass.
    fn positions(&self) -> Vec<Position> {
        self.game().positions().collect()
    }

    /// Return a new `othello` game in which all the moves have been played.
    fn game(&self) -> Game {
        self.0.moves.game()
    }

    fn __eq__(&self, other: &Bound<'_, Self>) -> bool {
        self.0 == other.get().0
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.position(), self.black(), self.white(), self.date()).hash(&mut hasher);
        hasher.finish()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let mut text = format!("Record({}", self.game().into_pyobject(py)?.repr()?);
        for (key, value) in self.keywords(py)? {
            text += &format!(", {key}={}", value.repr()?);
        }
        Ok(text + ")")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let create = py.import("copyreg")?.getattr("__newobj_ex__")?;
        (create, (py.get_type::<Self>(), (self.game(),), self.keywords(py)?)).into_pyobject(py)
    }
}

/// Load a Record that version 0.1.0 pickled as `(1, rows, turn, transcript, keywords)`.
#[pyfunction]
#[pyo3(name = "_restore_record", signature = (*payload))]
pub fn restore_record<'py>(payload: &Bound<'py, PyTuple>) -> PyResult<Bound<'py, PyAny>> {
    check_version(payload, VERSION)?;
    let (_, rows, turn, moves, keywords): (u32, String, String, String, Bound<'_, PyDict>) =
        payload.extract().map_err(damaged)?;
    let game = Game::from_transcript(&moves, Position::from_text(&rows, turn.parse()?)?)?;
    payload.py().get_type::<PyRecord>().call((game,), Some(&keywords))
}
