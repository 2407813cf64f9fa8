//! What the players want: more discs than the other at the end, or fewer.

use std::str::FromStr;

use crate::text::{ParseError, quote};

/// Who wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Goal {
    /// The side with more discs, which also gets the empty squares.
    #[default]
    Most,
    /// The side with fewer discs. Empty squares count for nobody.
    Fewest,
}

impl Goal {
    /// `most` or `fewest`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Most => "most",
            Self::Fewest => "fewest",
        }
    }

    /// 1 if having more discs is good, and -1 if it is bad.
    #[inline]
    pub const fn sign(self) -> i32 {
        match self {
            Self::Most => 1,
            Self::Fewest => -1,
        }
    }
}

impl FromStr for Goal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let named = [Self::Most, Self::Fewest].into_iter().find(|goal| goal.name() == text);
        named.ok_or_else(|| {
            ParseError::new(format!("goal must be 'most' or 'fewest', not {}", quote(text)))
        })
    }
}
