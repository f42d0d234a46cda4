//! Declares the variables of the interface, and gives the globals behind them their homes.
//!
//! Invariant: nothing is decided here, and nothing can fail: slots, offsets and locations are the interface's.

mod descriptors;
mod resources;
mod stage;
