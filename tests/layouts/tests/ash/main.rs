//! Builds pipelines with ash from the generated types alone, under Vulkan's validation layer.

#![allow(unsafe_code, reason = "every function of ash is unsafe")]

mod vulkan;

use ash::prelude::VkResult;
use ash::vk;
use sksl_layout_tests::{kinds_comp, tiles_frag, tiles_pipeline, tiles_vert};
use vulkan::{FORMAT, Vulkan};

const SIZE: vk::Extent2D = vk::Extent2D { width: 2, height: 1 };

/// Creates the layouts of the sets, and that of a pipeline.
fn layouts(
    Vulkan { device, .. }: &Vulkan,
    sets: &[&[vk::DescriptorSetLayoutBinding]],
    ranges: &[vk::PushConstantRange],
) -> VkResult<(Vec<vk::DescriptorSetLayout>, vk::PipelineLayout)> {
    let set = |bindings| unsafe {
        device.create_descriptor_set_layout(
            &vk::DescriptorSetLayoutCreateInfo::default().bindings(bindings),
            None,
        )
    };
    let sets = sets.iter().copied().map(set).collect::<VkResult<Vec<_>>>()?;
    let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(ranges);
    let layout = unsafe { device.create_pipeline_layout(&info, None) }?;
    Ok((sets, layout))
}

fn tiles(
    vulkan: &Vulkan,
    layout: vk::PipelineLayout,
    values: &tiles_frag::Specialization,
) -> VkResult<vk::Pipeline> {
    let data = values.to_bytes();
    let specialization =
        vk::SpecializationInfo::default().map_entries(tiles_frag::ash::SPECIALIZATION_MAP).data(&data);
    let stages = [
        vulkan.stage(tiles_vert::ash::STAGE, tiles_vert::SPIRV)?,
        vulkan.stage(tiles_frag::ash::STAGE, tiles_frag::SPIRV)?.specialization_info(&specialization),
    ];
    let input = vk::PipelineVertexInputStateCreateInfo::default()
        .vertex_binding_descriptions(tiles_pipeline::ash::VERTEX_BINDINGS)
        .vertex_attribute_descriptions(tiles_pipeline::ash::VERTEX_ATTRIBUTES);

    let assembly =
        vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::TRIANGLE_STRIP);
    let viewports = [vk::Viewport::default().width(SIZE.width as f32).height(SIZE.height as f32)];
    let scissors = [SIZE.into()];
    let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
    let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
    let samples =
        vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
    let blends =
        [vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA)];
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
    let mut rendering = vk::PipelineRenderingCreateInfo::default().color_attachment_formats(&[FORMAT]);
    let info = vk::GraphicsPipelineCreateInfo::default()
        .layout(layout)
        .stages(&stages)
        .vertex_input_state(&input)
        .input_assembly_state(&assembly)
        .viewport_state(&viewport)
        .rasterization_state(&raster)
        .multisample_state(&samples)
        .color_blend_state(&blend)
        .push_next(&mut rendering);
    let pipelines = unsafe { vulkan.device.create_graphics_pipelines(Default::default(), &[info], None) };
    Ok(pipelines.map_err(|(_, error)| error)?[0])
}

/// Allocates the sets, and puts `uniforms` and `image` in them.
fn descriptor_sets(
    Vulkan { device, .. }: &Vulkan,
    layouts: &[vk::DescriptorSetLayout],
    uniforms: vk::Buffer,
    image: vk::ImageView,
) -> VkResult<Vec<vk::DescriptorSet>> {
    let pool = vk::DescriptorPoolCreateInfo::default()
        .max_sets(layouts.len() as u32)
        .pool_sizes(tiles_pipeline::ash::POOL_SIZES);
    let pool = unsafe { device.create_descriptor_pool(&pool, None) }?;
    let sets = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(layouts);
    let sets = unsafe { device.allocate_descriptor_sets(&sets) }?;

    let sampler = unsafe { device.create_sampler(&Default::default(), None) }?;
    let images =
        [vk::DescriptorImageInfo { sampler, image_view: image, image_layout: vk::ImageLayout::GENERAL }];
    let buffers = [vk::DescriptorBufferInfo { buffer: uniforms, offset: 0, range: vk::WHOLE_SIZE }];
    let write = |set: u32, binding, ty| {
        vk::WriteDescriptorSet::default().dst_set(sets[set as usize]).dst_binding(binding).descriptor_type(ty)
    };
    let writes = [
        write(tiles_frag::BOTH_SET, tiles_frag::BOTH_BINDING, tiles_frag::ash::BOTH_TYPE)
            .buffer_info(&buffers),
        write(tiles_frag::IMAGE_SET, tiles_frag::IMAGE_BINDING, tiles_frag::ash::IMAGE_TYPE)
            .image_info(&images),
    ];
    unsafe { device.update_descriptor_sets(&writes, &[]) };
    Ok(sets)
}

#[test]
fn every_value_reaches_the_picture() -> VkResult<()> {
    use tiles_pipeline::ash::{PUSH_CONSTANT_RANGES, SET_LAYOUT_BINDINGS};

    let vulkan = Vulkan::open()?;
    let (set_layouts, layout) = layouts(&vulkan, &SET_LAYOUT_BINDINGS, PUSH_CONSTANT_RANGES)?;
    let values = tiles_frag::Specialization { DOUBLED: true, EXTRA: -3, ..Default::default() };
    let pipeline = tiles(&vulkan, layout, &values)?;

    let corners = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]]
        .map(|corner| tiles_vert::PerVertex { corner }.to_bytes());
    let halves = [(-1.0, 11), (0.0, -12)].map(|(left, number)| {
        tiles_vert::PerInstance { transform: [[left, -1.0], [1.0, 2.0]], number }.to_bytes()
    });
    let (corners, halves) = (vulkan.buffer(&corners.concat())?.0, vulkan.buffer(&halves.concat())?.0);
    let uniforms = vulkan.buffer(&tiles_frag::Both { scale: 3.0, blue: 20.0 }.to_std140())?.0;
    let sets = descriptor_sets(&vulkan, &set_layouts, uniforms, vulkan.image(SIZE, [0.0, 0.0, 0.5, 0.0])?.1)?;
    let pushed: [&[u8]; 2] =
        [&tiles_vert::Early { red: 5.0 }.to_std430(), &tiles_frag::Late { alpha: 7.0 }.to_std430()];

    let pixels = vulkan.draw(SIZE, |device, commands| unsafe {
        device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, pipeline);
        device.cmd_bind_descriptor_sets(commands, vk::PipelineBindPoint::GRAPHICS, layout, 0, &sets, &[]);
        device.cmd_bind_vertex_buffers(commands, tiles_pipeline::PER_VERTEX_SLOT, &[corners], &[0]);
        device.cmd_bind_vertex_buffers(commands, tiles_pipeline::PER_INSTANCE_SLOT, &[halves], &[0]);
        for (range, bytes) in PUSH_CONSTANT_RANGES.iter().zip(pushed) {
            device.cmd_push_constants(
                commands,
                layout,
                range.stage_flags,
                range.offset,
                &bytes[range.offset as usize..],
            );
        }
        device.cmd_draw(commands, 4, 2, 0, 0);
    })?;
    assert_eq!(vulkan.complaints(), [""; 0]);
    assert_eq!(pixels, [15.0, 11.0, 20.5, 11.0, 15.0, -12.0, 20.5, 11.0]);
    Ok(())
}

#[test]
fn the_layer_takes_the_layout_of_every_kind_of_binding_and_no_other() -> VkResult<()> {
    use kinds_comp::ash::{SET_LAYOUT_BINDINGS, SPECIALIZATION_MAP, STAGE, VOLUME_FORMAT};

    let (vulkan, data) = (Vulkan::open()?, kinds_comp::Specialization { local_size_x: 4 }.to_bytes());
    let specialization = vk::SpecializationInfo::default().map_entries(SPECIALIZATION_MAP).data(&data);
    let stage = vulkan.stage(STAGE, kinds_comp::SPIRV)?.specialization_info(&specialization);
    let complaints = |sets: &[&[vk::DescriptorSetLayoutBinding]]| {
        let info =
            vk::ComputePipelineCreateInfo::default().stage(stage).layout(layouts(&vulkan, sets, &[])?.1);
        let pipelines = unsafe { vulkan.device.create_compute_pipelines(Default::default(), &[info], None) };
        VkResult::Ok((pipelines.is_ok(), vulkan.complaints()))
    };
    assert_eq!(complaints(&SET_LAYOUT_BINDINGS)?, (true, Vec::new()));
    assert!(!complaints(&[&SET_LAYOUT_BINDINGS[0][1..]])?.1.is_empty());
    assert_eq!(VOLUME_FORMAT.as_raw(), vk::Format::R16G16B16A16_SFLOAT.as_raw());
    Ok(())
}
