//! The tags that have no field of their own.

use std::borrow::Cow;

use super::Fault;

const MOST_TAGS: usize = 256;

/// The keys of what WTHOR stores as numbers.
const NUMBER_KEYS: [&str; 5] =
    ["TheoreticalScore", "TheoreticalEmpties", "EventNumber", "BlackNumber", "WhiteNumber"];

/// Keys and values in the order of the file. The order makes no difference to equality.
#[derive(Clone, Debug, Default)]
pub struct Tags {
    texts: Vec<(String, String)>,
    // WTHOR's numbers become text only on request, because that takes longer than replaying the
    // game.
    numbers: [Option<u16>; NUMBER_KEYS.len()],
}

impl Tags {
    /// The values of [`NUMBER_KEYS`].
    pub(super) const fn from_numbers(numbers: [Option<u16>; NUMBER_KEYS.len()]) -> Self {
        Self { texts: Vec::new(), numbers }
    }

    /// Every key with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        let numbers = NUMBER_KEYS.into_iter().zip(self.numbers);
        let numbers = numbers.filter_map(|(key, number)| Some((key, number?.to_string().into())));
        numbers.chain(self.texts.iter().map(|(key, value)| (key.as_str(), value.into())))
    }

    /// The value of `key`.
    pub fn get(&self, key: &str) -> Option<Cow<'_, str>> {
        self.iter().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    /// Adds a tag. A key that comes again is kept as `KEY_2`, `KEY_3` and so on.
    pub fn add(&mut self, key: &str, value: &str) -> Result<(), Fault> {
        if self.iter().count() == MOST_TAGS {
            return Err(Fault::new(format!("a game has at most {MOST_TAGS} tags")));
        }
        let mut free = key.to_owned();
        let mut copy = self.iter().filter(|(name, _)| name.starts_with(key)).count();
        while self.get(&free).is_some() {
            copy += 1;
            free = format!("{key}_{copy}");
        }
        self.texts.push((free, value.to_owned()));
        Ok(())
    }

    /// Removes the tags that `is_unwanted` picks, and says whether there were any.
    pub(super) fn remove_if(&mut self, is_unwanted: impl Fn(&str, &str) -> bool) -> bool {
        let before = self.texts.len();
        self.texts.retain(|(key, value)| !is_unwanted(key, value));
        self.texts.len() < before
    }

    /// Adds a tag that [`wrap`] made. If it has no `=`, another program wrote it, and it keeps
    /// `key`.
    pub(super) fn add_wrapped(&mut self, key: &str, wrapped: &str) -> Result<(), Fault> {
        match wrapped.split_once('=') {
            Some((key, value)) => self.add(&key.replace("%3D", "=").replace("%25", "%"), value),
            None => self.add(key, wrapped),
        }
    }
}

/// Packs a tag into one value, `key=value`. We do this when a format cannot spell the key, or
/// already uses it for something else.
pub(super) fn wrap(key: &str, value: &str) -> String {
    format!("{}={value}", key.replace('%', "%25").replace('=', "%3D"))
}

impl PartialEq for Tags {
    fn eq(&self, other: &Self) -> bool {
        self.iter().count() == other.iter().count()
            && self.iter().all(|(key, value)| other.get(key) == Some(value))
    }
}

impl Eq for Tags {}
