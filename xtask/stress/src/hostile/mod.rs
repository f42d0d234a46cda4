//! Families of sources that are aimed at the compiler's limits. Each grows with a number.

mod counts;
mod depth;
mod family;
mod text;

pub use family::Family;

/// Every family.
pub fn all() -> impl Iterator<Item = &'static Family> {
    [depth::FAMILIES, counts::FAMILIES, text::FAMILIES].into_iter().flatten()
}
