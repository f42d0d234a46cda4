//! The library as its callers see it: the API, and the modules that it returns.

mod api;
mod defined;
mod evaluator;
mod explain;
mod interface;
mod mesh;
mod module;
mod options;
mod reflection;
mod several_files;
mod validity;
mod vulkan;
