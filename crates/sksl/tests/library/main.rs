//! The library as its callers see it: the API, and the modules that it returns.

mod api;
mod interface;
mod module;
mod options;
mod validity;
