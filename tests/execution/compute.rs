//! Compute programs: invocation ids, buffers, shared memory and storage textures.

use anyhow::{Result, ensure};
use sksl_tests::compile::{Config, Source};
use sksl_tests::gpu::{Format, Image, Resources};

use crate::support::{Runner, Test, expect_floats, expect_image, expect_words, labelled, load, tests};

pub fn tests() -> Vec<Test> {
    tests![
        invocation_ids,
        unsized_arrays,
        buffer_reloads,
        descriptor_sets,
        atomics,
        workgroup_barrier,
        storage_barrier,
        shared_vector_components,
        shared_matrix_members,
        storage_textures,
        storage_texture_formats,
        long_chain,
    ]
}

fn invocation_ids(config: Config) -> Result<()> {
    let (size, groups) = ([4, 2, 3], [2, 3, 2]);
    let [width, height, depth] = [0, 1, 2].map(|axis| size[axis] * groups[axis]);
    let digits = |[x, y, z]: [u32; 3]| x * 100 + y * 10 + z;
    let expected: Vec<_> = (0..width * height * depth)
        .flat_map(|i| {
            let global = [i % width, i / width % height, i / (width * height)];
            let local = [0, 1, 2].map(|axis| global[axis] % size[axis]);
            let group = [0, 1, 2].map(|axis| global[axis] / size[axis]);
            [
                digits(groups),
                digits(group),
                digits(local),
                local[0] + size[0] * (local[1] + size[1] * local[2]),
            ]
        })
        .collect();
    let shader = load("compute/invocation_ids.compute")?;
    Runner::new(config, Resources::new().storage_buffer(0, vec![0; expected.len()])).dispatch(
        &shader,
        groups,
        |results| expect_words(results.buffer(0), &expected),
    )
}

pub fn unsized_arrays(config: Config) -> Result<()> {
    let resources = Resources::new()
        .storage_buffer(0, [4, 1, 2, 3, 4])
        .storage_buffer(1, [10, 20, 30, 40])
        .storage_buffer(2, [0; 9]);
    Runner::new(config, resources).dispatch(&load("compute/unsized_arrays.compute")?, [1; 3], |results| {
        expect_words(results.buffer(0), &[4, 1, 2, 3, 4])?;
        expect_words(results.buffer(1), &[10, 21, 30, 42])?;
        expect_words(results.buffer(2), &[10, 100, 103, 0, 0, 0, 4, 21, 7])
    })
}

fn buffer_reloads(config: Config) -> Result<()> {
    let shader = load("compute/buffer_reloads.compute")?;
    Runner::new(config, Resources::new().storage_buffer(0, [1, 5, 6, 0, 0, 0, 0, 0, 0])).dispatch(
        &shader,
        [1; 3],
        |results| expect_words(results.buffer(0), &[1, 5, 40, 6, 7, 8, 9, 10, 40]),
    )
}

fn descriptor_sets(config: Config) -> Result<()> {
    let resources = Resources::new()
        .uniform_buffer(0, [1, 0, 0, 0])
        .uniform_buffer((1, 0), [2, 0, 0, 0])
        .storage_buffer((1, 3), [3, 4, 5])
        .storage_buffer((2, 1), [0]);
    let shader = load("compute/descriptor_sets.compute")?;
    Runner::new(config, resources)
        .dispatch(&shader, [1; 3], |results| expect_words(results.buffer((2, 1)), &[12345]))
}

pub fn atomics(config: Config) -> Result<()> {
    const INVOCATIONS: u32 = 3 * 32;
    let resources = Resources::new()
        .storage_buffer(0, [0, 0, 0, 0, 0, 0])
        .storage_buffer(1, [u32::MAX; INVOCATIONS as usize]);
    Runner::new(config, resources).dispatch(&load("compute/atomics.compute")?, [3, 1, 1], |results| {
        expect_words(results.buffer(0), &[INVOCATIONS, 24, 24, 24, 24, 3 * (100 + (0..32).sum::<u32>())])?;
        let mut tickets = results.buffer(1).to_vec();
        tickets.sort_unstable();
        ensure!(
            tickets.iter().copied().eq(0..INVOCATIONS),
            "the old values are not all distinct: {tickets:?}"
        );
        Ok(())
    })
}

fn workgroup_barrier(config: Config) -> Result<()> {
    let values: Vec<u32> = (0..256).map(|i| i * i % 17).collect();
    let prefix_sums: Vec<_> = (0..256).map(|i| values[i / 128 * 128..=i].iter().sum()).collect();
    let shader = load("compute/prefix_sum.compute")?;
    Runner::new(config, Resources::new().storage_buffer(0, values))
        .dispatch(&shader, [2, 1, 1], |results| expect_words(results.buffer(0), &prefix_sums))
}

fn storage_barrier(config: Config) -> Result<()> {
    let expected: Vec<_> = (0..64).map(|i| i * 3).chain((0..64).rev().map(|i| i * 3)).collect();
    let shader = load("compute/storage_barrier.compute")?;
    Runner::new(config, Resources::new().storage_buffer(0, [0; 128]))
        .dispatch(&shader, [1; 3], |results| expect_words(results.buffer(0), &expected))
}

fn shared_vector_components(config: Config) -> Result<()> {
    let shader = load("compute/shared_components.compute")?;
    Runner::new(config, Resources::new().storage_buffer(0, [0; 12])).dispatch(&shader, [1; 3], |results| {
        expect_words(results.buffer(0), &[1, 2, 3, 4, 10, 30, 20, 40, 5, 6, 7, 8])
    })
}

fn shared_matrix_members(config: Config) -> Result<()> {
    let columns = [1., 2., 3., 4., 5., 6., 7., 8.];
    let expected = [columns, columns.map(|value| value * 10.), [9., 0., 0., 9., 0., 0., 0., 0.]].concat();
    let shader = load("compute/shared_matrix_members.compute")?;
    Runner::new(config, Resources::new().storage_buffer(0, [0; 24]))
        .dispatch(&shader, [1; 3], |results| expect_floats(results.buffer(0), &expected))
}

fn storage_textures(config: Config) -> Result<()> {
    let resources = Resources::new().storage_image(0, Format::Rgba32f, labelled(4, 2, 9.)).storage_image(
        1,
        Format::Rgba32f,
        Image::filled(2, 4, [0.; 4]),
    );
    let expected = Image::from_fn(2, 4, |x, y| [y as f32, x as f32, 42., 24.]);
    let shader = load("compute/transpose_texture.compute")?;
    Runner::new(config, resources)
        .dispatch(&shader, [1; 3], |results| expect_image(results.image(1), &expected))
}

fn storage_texture_formats(config: Config) -> Result<()> {
    let resources = Resources::new()
        .storage_image(0, Format::Rgba8, Image::filled(1, 1, [0.2, 0.4, 0.6, 1.]))
        .storage_image(1, Format::R32f, Image::filled(1, 1, [0.8; 4]))
        .storage_image(2, Format::Rgba8, Image::filled(1, 1, [0.; 4]))
        .storage_image(3, Format::R32f, Image::filled(1, 1, [0.; 4]));
    Runner::precise(config, resources).dispatch(
        &load("compute/texture_formats.compute")?,
        [1; 3],
        |results| {
            expect_image(results.image(2), &Image::filled(1, 1, [0.6, 0.4, 0.2, 0.8]))?;
            expect_image(results.image(3), &Image::filled(1, 1, [4., 0., 0., 1.]))
        },
    )
}

/// Each value is used once, so a translation may nest them all in one expression, deeper than its reader goes.
fn long_chain(config: Config) -> Result<()> {
    const STEPS: u32 = 600;
    let steps: String = (0..STEPS).map(|step| format!("x = x * 3 ^ {step};\n")).collect();
    let text = format!(
        "layout(local_size_x=1) in;
         layout(binding=0) buffer Value {{ uint value; }};
         void main() {{ uint x = value; {steps} value = x; }}"
    );
    let expected = (0..STEPS).fold(7u32, |x, step| x.wrapping_mul(3) ^ step);
    let shader = Source::new("chain.compute", text);
    Runner::new(config, Resources::new().storage_buffer(0, [7]))
        .dispatch(&shader, [1; 3], |results| expect_words(results.buffer(0), &[expected]))
}
