//! `skslc fmt`

use crate::args::Settings;
use crate::report::Status;

pub fn run(_settings: &Settings, _only_checks: bool) -> Status {
    Status::BadInput
}
