//! Hostile input, and what must hold for any input. The fuzz targets and the quick tests share it.

pub mod commands;
pub mod footprint;
pub mod hostile;
pub mod mutate;
pub mod properties;
mod well_formed;
