//! The resources that a shader's reflection lists, as wgpu's bind groups.
//!
//! Invariant: every descriptor is bound, used or not. Every sampler filters linearly and clamps.

use std::collections::BTreeMap;

use sksl::reflection::{self, Access, ArrayLength, Binding, BindingKind, Dimension, Reflection, SampleType};
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BindingType, BufferUsages, StorageTextureAccess, TextureFormat, TextureUsages};

use super::device::Renderer;
use super::texels;
use crate::{Error, Image, Memory, Slot};

/// How many pixels of an image are converted at once.
const UPLOAD_PIXELS: usize = 1 << 20;

enum Resource {
    /// Made anew for each picture, so that none sees what another wrote.
    Buffer(BufferUsages),
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

pub(super) struct Bindings {
    /// One for each set up to the last.
    pub layouts: Vec<wgpu::BindGroupLayout>,
    resources: BTreeMap<Slot, Resource>,
}

impl Bindings {
    pub fn new(
        renderer: &Renderer,
        reflection: &Reflection,
        images: &BTreeMap<Slot, Image>,
    ) -> Result<Self, Error> {
        let limit = renderer.device.limits().max_bind_groups;
        let (mut sets, mut resources) = (Vec::<Vec<_>>::new(), BTreeMap::new());
        for binding in reflection.bindings() {
            let (name, set) = (binding.name(), binding.set());
            if set >= limit {
                return Err(Error::Shader(format!(
                    "`{name}` is in set {set}, and the device has {limit} sets"
                )));
            }
            let (ty, resource) = create(renderer, binding, images.get(&(set, binding.binding())))?;
            resources.insert((set, binding.binding()), resource);
            sets.resize_with(sets.len().max(set as usize + 1), Vec::new);
            let (binding, visibility) = (binding.binding(), wgpu::ShaderStages::FRAGMENT);
            sets[set as usize].push(wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None });
        }
        let layout = |entries: &Vec<_>| {
            renderer
                .device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
        };
        Ok(Self { layouts: sets.iter().map(layout).collect(), resources })
    }

    /// The bind groups for one picture. A buffer that `memory` lacks is left out, which wgpu reports.
    pub fn groups(&self, device: &wgpu::Device, memory: &Memory) -> Result<Vec<wgpu::BindGroup>, Error> {
        let (limits, mut buffers) = (device.limits(), BTreeMap::new());
        for (slot, contents) in &memory.buffers {
            let Some(&Resource::Buffer(usage)) = self.resources.get(slot) else { continue };
            let limit = match usage {
                BufferUsages::UNIFORM => limits.max_uniform_buffer_binding_size,
                _ => limits.max_storage_buffer_binding_size,
            };
            if contents.len() as u64 > limit {
                let (binding, size) = (slot.1, contents.len());
                return Err(Error::Shader(format!(
                    "the block at binding {binding} has {size} bytes, and the device's limit is {limit}"
                )));
            }
            let descriptor = wgpu::util::BufferInitDescriptor { label: None, contents, usage };
            buffers.insert(slot, device.create_buffer_init(&descriptor));
        }
        let group = |(layout, set)| {
            let entries = self.resources.range((set, 0)..(set + 1, 0)).filter_map(|(slot, resource)| {
                let resource = match resource {
                    Resource::Buffer(_) => buffers.get(slot)?.as_entire_binding(),
                    Resource::Texture(view) => BindingResource::TextureView(view),
                    Resource::Sampler(sampler) => BindingResource::Sampler(sampler),
                };
                Some(wgpu::BindGroupEntry { binding: slot.1, resource })
            });
            device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout,
                entries: &Vec::from_iter(entries),
            })
        };
        Ok(self.layouts.iter().zip(0..).map(group).collect())
    }
}

fn create(
    renderer: &Renderer,
    binding: &Binding,
    image: Option<&Image>,
) -> Result<(BindingType, Resource), Error> {
    let (name, is_read_only) = (binding.name(), binding.access() == Access::Read);
    let buffer = |ty, usage| {
        (
            BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
            Resource::Buffer(usage),
        )
    };
    let texture = |format, usage| {
        let image = image.ok_or_else(|| Error::Request(format!("`{name}` has no image")))?;
        renderer.check_size(&format!("the image for `{name}`"), image.size())?;
        upload(renderer, image, format, usage).map(Resource::Texture)
    };
    let is_plain = |it: &reflection::Texture| {
        (it.dimension(), it.sample_type()) == (Dimension::Two, SampleType::Float)
            && !it.is_array()
            && !it.is_multisampled()
    };
    if !binding.texture().is_none_or(is_plain) || binding.is_comparison() {
        let name = name.strip_suffix("_texture").unwrap_or(name);
        return Err(Error::Shader(format!(
            "only two-dimensional textures of floats get a picture, and `{name}` is of another kind"
        )));
    }
    let view_dimension = wgpu::TextureViewDimension::D2;
    Ok(match (binding.kind(), binding.array_length()) {
        (BindingKind::UniformBuffer, ArrayLength::Single) => {
            buffer(wgpu::BufferBindingType::Uniform, BufferUsages::UNIFORM)
        }
        (BindingKind::StorageBuffer, ArrayLength::Single) => {
            buffer(wgpu::BufferBindingType::Storage { read_only: is_read_only }, BufferUsages::STORAGE)
        }
        (BindingKind::Sampler, ArrayLength::Single) => {
            let sampler = renderer.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            });
            (BindingType::Sampler(wgpu::SamplerBindingType::Filtering), Resource::Sampler(sampler))
        }
        (BindingKind::Texture, ArrayLength::Single) => {
            let sample_type = wgpu::TextureSampleType::Float { filterable: true };
            let ty = BindingType::Texture { sample_type, view_dimension, multisampled: false };
            (ty, texture(renderer.image_format, TextureUsages::TEXTURE_BINDING)?)
        }
        (BindingKind::StorageTexture, ArrayLength::Single) => {
            let format = match binding.format() {
                Some(reflection::TextureFormat::Rgba32f) => TextureFormat::Rgba32Float,
                Some(reflection::TextureFormat::R32f) => TextureFormat::R32Float,
                Some(reflection::TextureFormat::Rgba8) => TextureFormat::Rgba8Unorm,
                _ => {
                    return Err(Error::Shader(format!(
                        "`{name}` gets a picture only as `rgba8`, `rgba32f` or `r32f`"
                    )));
                }
            };
            let access = match binding.access() {
                Access::Read => StorageTextureAccess::ReadOnly,
                Access::Write => StorageTextureAccess::WriteOnly,
                _ => StorageTextureAccess::ReadWrite,
            };
            let ty = BindingType::StorageTexture { access, format, view_dimension };
            (ty, texture(format, TextureUsages::STORAGE_BINDING)?)
        }
        _ => return Err(Error::Shader(format!("WebGPU has no resource like `{name}`"))),
    })
}

fn upload(
    renderer: &Renderer,
    image: &Image,
    format: TextureFormat,
    usage: TextureUsages,
) -> Result<wgpu::TextureView, Error> {
    let texture = renderer.texture(image.size(), format, usage | TextureUsages::COPY_DST)?;
    let (width, rows) = (image.size()[0], UPLOAD_PIXELS.div_ceil(image.size()[0] as usize));
    for (band, y) in image.pixels().chunks(rows * width as usize).zip((0..).step_by(rows)) {
        renderer.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: 0, y, z: 0 },
                ..texture.as_image_copy()
            },
            &texels::encode(format, band),
            wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(width * texels::size(format)),
                ..Default::default()
            },
            wgpu::Extent3d { width, height: band.len() as u32 / width, depth_or_array_layers: 1 },
        );
        // This frees the band's staging buffer.
        renderer.finish(None)?;
    }
    Ok(texture.create_view(&Default::default()))
}
