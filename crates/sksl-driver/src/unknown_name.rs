//! The error of reading an option's value from its name.

use std::fmt;

/// A name that is no kind, target environment, version of Skia, lint or error code. Its message offers some that are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName(String);

/// The error with this whole message.
pub fn unknown_name(message: String) -> UnknownName {
    UnknownName(message)
}

impl UnknownName {
    pub(crate) fn look_up<T>(
        what: &str,
        name: &str,
        known: impl Iterator<Item = (&'static str, T)> + Clone,
    ) -> Result<T, Self> {
        known.clone().find(|(known, _)| *known == name).map(|(_, value)| value).ok_or_else(|| {
            let names: Vec<_> = known.map(|(known, _)| known).collect();
            Self(format!("unknown {what} `{name}`; expected one of {}", names.join(", ")))
        })
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UnknownName {}
