//! Exit statuses, and the problems that lie outside any shader.

use std::path::Path;

use sksl_project::WriteError;

/// The exit status. Where several apply, the highest wins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Success = 0,
    ShaderErrors = 1,
    BadInput = 2,
    Unwritable = 3,
    /// In Skia's forms, an output that is not offered.
    Configuration = 4,
}

/// A problem outside any shader, told in one line.
#[derive(Clone)]
pub struct Failure {
    pub status: Status,
    pub message: String,
}

impl Failure {
    /// Bad usage, or an input that cannot be read.
    pub fn usage(message: impl ToString) -> Self {
        Self { status: Status::BadInput, message: message.to_string() }
    }

    pub fn unwritten(path: &Path, error: &WriteError) -> Self {
        let status = match error {
            WriteError::IsInput(_) => Status::BadInput,
            WriteError::Edited | WriteError::Io(_) => Status::Unwritable,
        };
        Self { status, message: error.message(path) }
    }

    pub fn unwritable(name: &str, reason: &str) -> Self {
        Self { status: Status::Unwritable, message: format!("cannot write `{name}`: {reason}") }
    }
}
