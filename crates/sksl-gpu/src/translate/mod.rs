//! Other languages through naga.
