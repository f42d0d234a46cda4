//! The points at which a shader is run.

use sksl_eval::{Point, Size};

/// How many rows and columns of pixels are sampled.
const SIDE: u32 = 31;

/// The exact centre, the corners, and then pixels along the edges and all over the picture.
pub(crate) fn points(size @ [width, height]: Size) -> Vec<Point> {
    let centre_of = |pixel: [u32; 2]| pixel.map(|number| number as f32 + 0.5);
    let corners = [[0, 0], [width - 1, 0], [0, height - 1], [width - 1, height - 1]];
    let mut points = vec![size.map(|side| side as f32 / 2.0)];
    points.extend(corners.map(centre_of));
    let counts = size.map(|side| side.min(SIDE));
    for cell in (0..counts[1]).flat_map(|row| (0..counts[0]).map(move |column| [column, row])) {
        let pixel = [0, 1].map(|axis| {
            let (last, step) = (counts[axis] - 1, (size[axis] - 1) / (counts[axis] - 1).max(1));
            let on_grid = cell[axis] * (size[axis] - 1) / last.max(1);
            // A regular grid could fall in step with a pattern. The edges, the middle and a diagonal stay on it.
            let is_kept = [0, last / 2, last].contains(&cell[axis]) || cell[0] == cell[1];
            if is_kept { on_grid } else { on_grid + (cell[axis] * 7 + cell[1 - axis] * 11) % step }
        });
        points.extend((!corners.contains(&pixel)).then(|| centre_of(pixel)));
    }
    points
}

#[cfg(test)]
mod tests {
    use super::points;

    #[test]
    fn the_sample_has_the_centre_and_the_corners_and_stays_inside() {
        for size in [[512, 512], [1, 1], [2, 40], [31, 32], [16_384, 33]] {
            let ([width, height], all) = (size.map(|side| side as f32), points(size));
            assert!(all.contains(&[width / 2.0, height / 2.0]) && all.contains(&[width - 0.5, 0.5]));
            assert!(all.iter().all(|&[x, y]| x > 0.0 && x < width && y > 0.0 && y < height), "{size:?}");
        }
    }
}
