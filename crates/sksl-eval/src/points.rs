//! Which point each lane of a batch stands for.
//!
//! Invariant: the lanes are a square, by rows. A quad is two by two of them, from an even row and column.

use crate::Size;
use crate::lanes::{LANES, Lanes};

/// Coordinates from the top left. The centre of the first pixel is (0.5, 0.5).
pub type Point = [f32; 2];

/// The side of the square of pixels that are drawn together.
pub const TILE: u32 = LANES.isqrt() as u32;

/// The bits in which the numbers of the lanes of a quad differ.
pub(crate) const ACROSS: usize = 1;
pub(crate) const DOWN: usize = TILE as usize;

pub(crate) struct Batch {
    pub coordinates: [Lanes; 2],
    pub wanted: Lanes,
}

impl Batch {
    /// The square whose first pixel is `corner`, in a picture of this size.
    pub fn tile(corner: [u32; 2], size: Size) -> Self {
        // Beyond the last quad, a lane repeats its work, so that it cannot take longer than the picture.
        let [columns, rows]: [[u32; DOWN]; 2] = [0, 1].map(|axis| {
            let centre =
                |step| ((corner[axis] + step as u32).min((size[axis] - 1) | 1) as f32 + 0.5).to_bits();
            std::array::from_fn(centre)
        });
        let [width, height] = [0, 1].map(|axis| (size[axis] - corner[axis]) as usize);
        Self {
            coordinates: [
                Lanes::from_fn(|lane| columns[lane % DOWN]),
                Lanes::from_fn(|lane| rows[lane / DOWN]),
            ],
            wanted: match width.min(height) >= DOWN {
                true => Lanes([u32::MAX; LANES]),
                false => Lanes::from_fn(|lane| lane % DOWN < width && lane / DOWN < height),
            },
        }
    }

    /// How many points that lie apart fit into one batch.
    pub fn capacity(needs_quads: bool) -> usize {
        if needs_quads { LANES / 4 } else { LANES }
    }

    /// A batch for `points`, and the lane of each.
    pub fn scattered(points: &[Point], needs_quads: bool) -> (Self, Vec<usize>) {
        let mut batch = Self { coordinates: [Lanes::ZERO; 2], wanted: Lanes::ZERO };
        let mut lanes = vec![0; points.len()];
        for lane in 0..LANES {
            let place = [lane % DOWN, lane / DOWN];
            let number = if needs_quads { place[1] / 2 * (DOWN / 2) + place[0] / 2 } else { lane };
            let point = points[number.min(points.len() - 1)];
            let shift = |axis: usize| (place[axis] % 2) as f32 - point[axis].floor().rem_euclid(2.0);
            let shifts = if needs_quads { [shift(0), shift(1)] } else { [0.0; 2] };
            (0..2).for_each(|axis| batch.coordinates[axis].0[lane] = (point[axis] + shifts[axis]).to_bits());
            if number < points.len() && shifts == [0.0; 2] {
                (lanes[number], batch.wanted.0[lane]) = (lane, u32::MAX);
            }
        }
        (batch, lanes)
    }
}
