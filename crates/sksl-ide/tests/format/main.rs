//! The formatter: its style, and what it must keep in any file.

mod corpus;
mod style;
