//! The camera, the sun, and the shape of a column, in the structs that the build script has made.

use std::f32::consts::TAU;

use glam::{Mat3, Mat4, Vec3, vec3};

use crate::shaders::column_vert::PerVertex;
use crate::shaders::shared::Scene;

pub fn scene([width, height]: [u32; 2]) -> Scene {
    let (eye, target, to_sun) =
        (vec3(-11.0, 6.0, 29.0), vec3(1.0, 2.4, 0.0), vec3(-0.92, 0.27, -0.3).normalize());
    let (field_of_view, aspect) = (0.66_f32, width as f32 / height as f32);
    let view = Mat4::look_at_rh(eye, target, Vec3::Y);
    let from_sun = Mat4::look_at_rh(50.0 * to_sun, Vec3::ZERO, Vec3::Y);
    let reach = (field_of_view / 2.0).tan();
    Scene {
        toClip: (Mat4::perspective_rh(field_of_view, aspect, 1.0, 2000.0) * view).to_cols_array_2d(),
        toShadow: (Mat4::orthographic_rh(-34.0, 34.0, -18.0, 20.0, 0.0, 120.0) * from_sun).to_cols_array_2d(),
        toRay: (Mat3::from_mat4(view).transpose() * Mat3::from_diagonal(vec3(reach * aspect, reach, -1.0)))
            .to_cols_array_2d(),
        eye: eye.into(),
        toSun: to_sun.into(),
        sunlight: [5.6, 2.9, 1.1],
    }
}

/// The triangles of a hexagonal prism with a worn edge. Its top is at 0, and its foot far below.
pub fn column() -> Vec<PerVertex> {
    let around = |sixths: f32| vec3((sixths * TAU / 6.0).sin(), 0.0, (sixths * TAU / 6.0).cos());
    // Each ring has a radius and a height. The bands between them face ever less upwards.
    let (rings, rise) = ([(0.0, 0.0), (0.88, 0.0), (1.0, -0.06), (1.0, -100.0)], [1.0, 0.55, 0.0]);
    let mut vertices = Vec::new();
    for side in (0..6).map(|side| side as f32) {
        for (band, rise) in rings.windows(2).zip(rise) {
            let facing = around(side + 0.5).lerp(Vec3::Y, rise).normalize().into();
            for (ring, turn) in [(0, 0.0), (1, 0.0), (1, 1.0), (0, 0.0), (1, 1.0), (0, 1.0)] {
                let (radius, height) = band[ring];
                vertices.push(PerVertex {
                    corner: (radius * around(side + turn) + height * Vec3::Y).into(),
                    facing,
                });
            }
        }
    }
    vertices
}
