//! Resources of every kind for the bindings of a reflection, whose contents tell where a read has gone.
//!
//! - A texture is 16 by 8 by 4 texels, as far as it has axes, and a cube 8 by 8. It has 3 levels unless it is
//!   for storage, and an array has 3 layers or 2 cubes.
//! - A texel is `(x, y, z, 100 * binding + 10 * element + level)`, where `z` may count layers and faces, and a
//!   sample takes the place of the level. Signed integers are negated.
//! - A depth is `(x + 3 * y + 5 * z + 7 * level) / 128`. A comparison passes if the reference is less.
//! - A storage image whose channels have fewer than 32 bits holds the bytes `0x31`, `0x32` and so on instead.
//! - Each word of a block is the float `1000 * element + offset`, with the offset in bytes.
//! - A sampler filters if its name starts with `linear`.

use anyhow::{Context, Result, bail};
use sksl::Reflection;
use sksl::reflection::{ArrayLength, Binding, BindingKind, Dimension, SampleType};
use vk_graph::driver::ash::vk;
use vk_graph::driver::compute::{ComputePipeline, ComputePipelineInfo};
use vk_graph::driver::format_texel_block_size;
use vk_graph::driver::image::{Image as DeviceImage, ImageInfo, SampleCount};
use vk_graph::driver::shader::Shader;
use vk_graph::driver::sync::AccessType;
use vk_graph::node::ImageNode;

use super::job::Job;
use super::resources::{Resource, Resources, Sampler, Slot};
use crate::glslang;

/// The size of each buffer, and of the push constants.
const BUFFER_BYTES: u32 = 1024;
const PUSHED_BYTES: u32 = 128;

/// A texture or a storage image.
#[derive(Clone, Debug)]
pub(super) struct Labelled {
    info: ImageInfo,
    sample_type: SampleType,
    /// The last channel of level 0.
    tag: u32,
    pub is_storage: bool,
}

impl Resources {
    /// Adds something for each of the bindings of `reflection`, and push constants.
    pub fn labelled(mut self, reflection: &Reflection) -> Result<Self> {
        let words = |element: u32, bytes| {
            Vec::from_iter((0..bytes).step_by(4).map(|offset| ((1000 * element + offset) as f32).to_bits()))
        };
        for binding in reflection.bindings() {
            let slot = Slot::from((binding.set(), binding.binding()));
            let is_depth = binding.texture().is_some_and(|it| it.sample_type() == SampleType::Depth);
            let filters = binding.name().starts_with("linear");
            self.samplers.insert(slot, Sampler { filters, compares: binding.is_comparison() || is_depth });
            let element = |element| {
                Ok(match binding.kind() {
                    BindingKind::UniformBuffer => Resource::UniformBuffer(words(element, BUFFER_BYTES)),
                    BindingKind::StorageBuffer => Resource::StorageBuffer(words(element, BUFFER_BYTES)),
                    BindingKind::Sampler => Resource::Sampler,
                    BindingKind::SubpassInput => Resource::SubpassInput,
                    BindingKind::CombinedSampler | BindingKind::Texture | BindingKind::StorageTexture => {
                        Resource::Labelled(Labelled::new(binding, element)?)
                    }
                    kind => bail!("vk-graph cannot bind a {kind:?}"),
                })
            };
            let resource = match binding.array_length() {
                ArrayLength::Fixed(length) => {
                    Resource::Array((0..length).map(element).collect::<Result<_>>()?)
                }
                _ => element(0)?,
            };
            self.slots.insert(slot, resource);
        }
        Ok(self.push_constants(words(0, PUSHED_BYTES)))
    }
}

impl Labelled {
    fn new(binding: &Binding, element: u32) -> Result<Self> {
        use vk::ImageUsageFlags as Usage;
        let texture = binding.texture().context("the reflection describes no texture")?;
        let (sample_type, is_storage) =
            (texture.sample_type(), binding.kind() == BindingKind::StorageTexture);
        let format = match (binding.format(), sample_type) {
            (Some(format), _) => vulkan_format(format.name())?,
            (None, SampleType::Depth) => vk::Format::D32_SFLOAT,
            (None, SampleType::Int) => vk::Format::R32G32B32A32_SINT,
            (None, SampleType::Uint) => vk::Format::R32G32B32A32_UINT,
            (None, _) => vk::Format::R32G32B32A32_SFLOAT,
        };
        let mut usage = Usage::TRANSFER_DST | if is_storage { Usage::STORAGE } else { Usage::SAMPLED };
        if texture.is_multisampled() {
            usage |= Usage::STORAGE;
        }
        let (mut info, layers) = match texture.dimension() {
            Dimension::One => (ImageInfo::image_1d(16, format, usage), 3),
            Dimension::Three => (ImageInfo::image_3d(16, 8, 4, format, usage), 1),
            Dimension::Cube => (ImageInfo::cube(8, format, usage), 2),
            _ => (ImageInfo::image_2d(16, 8, format, usage), 3),
        };
        info.array_layer_count *= if texture.is_array() { layers } else { 1 };
        match texture.is_multisampled() {
            true => info.sample_count = SampleCount::Type4,
            false => info.mip_level_count = if is_storage { 1 } else { 3 },
        }
        Ok(Self { info, sample_type, tag: 100 * binding.binding() + 10 * element, is_storage })
    }

    pub fn upload(&self, job: &mut Job) -> Result<ImageNode> {
        let node = job.graph.bind_resource(DeviceImage::create(job.device, self.info)?);
        if self.info.sample_count.is_multiple() {
            return self.fill_samples(job, node).map(|()| node);
        }
        let ImageInfo { array_layer_count: layer_count, .. } = self.info;
        for mip_level in 0..self.info.mip_level_count {
            let sides = [self.info.width, self.info.height, self.info.depth];
            let [width, height, depth] = sides.map(|side| (side >> mip_level).max(1));
            let texels = (0..width * height * depth * layer_count)
                .map(|number| [number % width, number / width % height, number / width / height, mip_level]);
            let bytes = Vec::from_iter(texels.flat_map(|texel| self.bytes(texel)));
            let staging = job.buffer_of_bytes(&bytes, vk::BufferUsageFlags::TRANSFER_SRC)?;
            let aspect_mask = self.info.into_image_view().aspect_mask;
            let region = vk::BufferImageCopy::default()
                .buffer_row_length(width)
                .buffer_image_height(height)
                .image_subresource(vk::ImageSubresourceLayers {
                    aspect_mask,
                    mip_level,
                    base_array_layer: 0,
                    layer_count,
                })
                .image_extent(vk::Extent3D { width, height, depth });
            job.graph.begin_cmd().copy_buffer_to_image(staging, node, [region]);
        }
        Ok(node)
    }

    fn bytes(&self, [x, y, z, level]: [u32; 4]) -> Vec<u8> {
        let size = format_texel_block_size(self.info.format) as usize;
        if !format!("{:?}", self.info.format).contains("32_") {
            return (0x31..).take(size).collect();
        }
        let words = [x, y, z, self.tag + level].map(|number| match self.sample_type {
            SampleType::Depth => ((x + 3 * y + 5 * z + 7 * level) as f32 / 128.0).to_bits(),
            SampleType::Int => number.wrapping_neg(),
            SampleType::Uint => number,
            _ => (number as f32).to_bits(),
        });
        words.into_iter().flat_map(u32::to_ne_bytes).take(size).collect()
    }

    /// Samples cannot be copied from a buffer, so a shader of glslang's writes them.
    fn fill_samples(&self, job: &mut Job, node: ImageNode) -> Result<()> {
        let (prefix, sign) = match self.sample_type {
            SampleType::Int => ("i", "-"),
            SampleType::Uint => ("u", ""),
            _ => ("", ""),
        };
        let ImageInfo { width, height, array_layer_count: layers, .. } = self.info;
        let (array, axes) = if layers > 1 { ("Array", 3) } else { ("", 2) };
        let text = format!(
            "#version 450
            layout(binding = 0) writeonly uniform {prefix}image2DMS{array} image;
            void main() {{
                ivec3 at = ivec3(gl_WorkGroupID);
                for (int i = 0; i < 4; i++) imageStore(image, ivec{axes}(at), i, {sign}{prefix}vec4(at, {} + i));
            }}",
            self.tag
        );
        let shader = Shader::new_compute(glslang::run(&text, "comp", &[])?);
        let pipeline = ComputePipeline::create(job.device, ComputePipelineInfo::default(), shader)?;
        let command = job.graph.begin_cmd().bind_pipeline(&pipeline);
        command.shader_resource_access(0, node, AccessType::General).record_cmd(move |command| {
            command.dispatch(width, height, layers);
        });
        Ok(())
    }
}

/// The format that GLSL calls `name`, found by Vulkan's own name for it.
fn vulkan_format(name: &str) -> Result<vk::Format> {
    let (channels, rest) = name.split_at(name.find(|it: char| it.is_ascii_digit()).unwrap_or_default());
    let suffix = rest.trim_start_matches(|it: char| it.is_ascii_digit());
    let bits = &rest[..rest.len() - suffix.len()];
    let encoding = match suffix {
        "_a2" => return Ok(vk::Format::A2B10G10R10_UNORM_PACK32),
        "_a2ui" => return Ok(vk::Format::A2B10G10R10_UINT_PACK32),
        "f_g11f_b10f" => return Ok(vk::Format::B10G11R11_UFLOAT_PACK32),
        "f" => "SFLOAT",
        "i" => "SINT",
        "ui" => "UINT",
        "_snorm" => "SNORM",
        _ => "UNORM",
    };
    let channels = String::from_iter(channels.to_uppercase().chars().map(|it| format!("{it}{bits}")));
    let mut core = (0..=vk::Format::R32G32B32A32_SFLOAT.as_raw()).map(vk::Format::from_raw);
    let found = core.find(|format| format!("{format:?}") == format!("{channels}_{encoding}"));
    found.with_context(|| format!("Vulkan has no format `{name}`"))
}
