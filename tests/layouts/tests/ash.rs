//! Gives the generated types of ash to Vulkan, under its validation layers.
//!
//! Every function of ash is `unsafe`, so vk-graph makes those calls. It lays out the sets by its own reflection, and
//! the generated layouts are compared with that.

use anyhow::Result;
use ash::vk;
use sksl_layout_tests::{kinds_comp, tiles_frag, tiles_pipeline, tiles_vert};
use sksl_tests::gpu::{Draw, Image, Resources};
use spirq::var::Variable;

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)).collect()
}

#[test]
fn every_value_reaches_the_picture() -> Result<()> {
    use tiles_pipeline::ash::{PUSH_CONSTANT_RANGES, VERTEX_ATTRIBUTES, VERTEX_BINDINGS};

    let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]
        .map(|corner| tiles_vert::PerVertex { corner }.to_bytes());
    let halves = [(-1.0, 11), (0.0, -12)].map(|(left, number)| {
        tiles_vert::PerInstance { transform: [[left, -1.0], [1.0, 2.0]], number }.to_bytes()
    });
    let mut buffers = vec![Vec::new(); 2];
    buffers[tiles_pipeline::PER_VERTEX_SLOT as usize] = words(&corners.concat());
    buffers[tiles_pipeline::PER_INSTANCE_SLOT as usize] = words(&halves.concat());
    let draw = Draw::new(2, 1).vertices(0..6).instances(0..2);
    let draw = draw.vertex_buffers(VERTEX_BINDINGS, VERTEX_ATTRIBUTES, buffers);

    let blocks: [&[u8]; 2] =
        [&tiles_vert::Early { red: 5.0 }.to_std430(), &tiles_frag::Late { alpha: 7.0 }.to_std430()];
    let mut pushed = Vec::new();
    for (range, bytes) in PUSH_CONSTANT_RANGES.iter().zip(blocks) {
        pushed.resize(range.offset as usize, 0);
        pushed.extend(&bytes[range.offset as usize..][..range.size as usize]);
    }
    let uniforms = tiles_frag::Both { scale: 3.0, blue: 20.0 }.to_std140();
    let image = Image::filled(1, 1, [0.0, 0.0, 0.5, 0.0]);
    let resources = Resources::new()
        .uniform_buffer((tiles_frag::BOTH_SET, tiles_frag::BOTH_BINDING), words(&uniforms))
        .combined_sampler((tiles_frag::IMAGE_SET, tiles_frag::IMAGE_BINDING), [image])
        .push_constants(words(&pushed));
    let values = tiles_frag::Specialization { DOUBLED: true, EXTRA: -3, ..Default::default() }.to_bytes();
    let resources = tiles_frag::ash::SPECIALIZATION_MAP.iter().fold(resources, |resources, entry| {
        resources.constant(entry.constant_id, words(&values[entry.offset as usize..][..entry.size])[0])
    });

    let results = resources.validated().draw(tiles_vert::SPIRV, tiles_frag::SPIRV, &draw)?;
    let pixels = [0, 1].map(|x| results.target(0).pixel(x, 0));
    assert_eq!(pixels, [[15.0, 11.0, 20.5, 11.0], [15.0, -12.0, 20.5, 11.0]]);
    Ok(())
}

/// A set, a binding, the number of a type of descriptor, a count, and the bits of the stages.
type Entry = (u32, u32, i32, u32, u32);

fn generated(sets: &[&[vk::DescriptorSetLayoutBinding]]) -> Vec<Entry> {
    let bindings = (0..).zip(sets).flat_map(|(set, bindings)| bindings.iter().map(move |it| (set, it)));
    let entry = |(set, it): (_, &vk::DescriptorSetLayoutBinding)| {
        (set, it.binding, it.descriptor_type.as_raw(), it.descriptor_count, it.stage_flags.as_raw())
    };
    bindings.map(entry).collect()
}

/// What a reflector that shares no code with the compiler finds.
fn reflected(stages: &[(vk::ShaderStageFlags, &[u32])]) -> Result<Vec<Entry>> {
    use spirq::ty::DescriptorType::*;
    let mut entries = std::collections::BTreeMap::<_, u32>::new();
    for &(stage, module) in stages {
        for variable in spirq::ReflectConfig::new().ref_all_rscs(true).spv(module).reflect()?.remove(0).vars {
            let Variable::Descriptor { desc_bind, desc_ty, nbind, .. } = variable else { continue };
            let ty = match desc_ty {
                Sampler() => vk::DescriptorType::SAMPLER,
                CombinedImageSampler() => vk::DescriptorType::COMBINED_IMAGE_SAMPLER,
                SampledImage() => vk::DescriptorType::SAMPLED_IMAGE,
                StorageImage(_) => vk::DescriptorType::STORAGE_IMAGE,
                UniformTexelBuffer() => vk::DescriptorType::UNIFORM_TEXEL_BUFFER,
                StorageTexelBuffer(_) => vk::DescriptorType::STORAGE_TEXEL_BUFFER,
                UniformBuffer() => vk::DescriptorType::UNIFORM_BUFFER,
                StorageBuffer(_) => vk::DescriptorType::STORAGE_BUFFER,
                other => panic!("no shader here has a {other:?}"),
            };
            *entries.entry((desc_bind.set(), desc_bind.bind(), ty.as_raw(), nbind)).or_default() |=
                stage.as_raw();
        }
    }
    Ok(entries
        .into_iter()
        .map(|((set, binding, ty, count), stages)| (set, binding, ty, count, stages))
        .collect())
}

#[test]
fn the_layouts_are_those_of_the_modules() -> Result<()> {
    let tiles = [(tiles_vert::ash::STAGE, tiles_vert::SPIRV), (tiles_frag::ash::STAGE, tiles_frag::SPIRV)];
    assert_eq!(generated(&tiles_pipeline::ash::SET_LAYOUT_BINDINGS), reflected(&tiles)?);
    let kinds = reflected(&[(vk::ShaderStageFlags::COMPUTE, kinds_comp::SPIRV)])?;
    assert_eq!(generated(&kinds_comp::ash::SET_LAYOUT_BINDINGS), kinds);
    let pooled: u32 = kinds_comp::ash::POOL_SIZES.iter().map(|size| size.descriptor_count).sum();
    assert_eq!(pooled, kinds.iter().map(|entry| entry.3).sum::<u32>());
    assert_eq!(kinds_comp::ash::VOLUME_FORMAT.as_raw(), vk::Format::R16G16B16A16_SFLOAT.as_raw());
    Ok(())
}
