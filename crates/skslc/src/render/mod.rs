//! `skslc render`.

use std::ffi::OsString;

use crate::args::Settings;
use crate::files::Stream;
use crate::report::Status;

#[derive(Default)]
pub struct Request {}

impl Request {
    pub fn set(&mut self, _option: &str, _value: OsString) -> Result<(), String> {
        Ok(())
    }
}

pub fn run(_settings: &Settings, _output: &Stream, _request: &Request) -> Status {
    Status::Success
}
