//! The steps that draws and dispatches share: upload, bind, submit, read back.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use anyhow::Result;
use vk_graph::Graph;
use vk_graph::cmd::PipelineCommand;
use vk_graph::driver::ash::vk;
use vk_graph::driver::buffer::Buffer;
use vk_graph::driver::compute::{ComputePipeline, ComputePipelineInfo};
use vk_graph::driver::device::Device;
use vk_graph::driver::graphics::GraphicsPipeline;
use vk_graph::driver::image::{Image as DeviceImage, ImageInfo};
use vk_graph::driver::shader::Shader;
use vk_graph::driver::sync::AccessType;
use vk_graph::node::{BufferNode, ImageNode};
use vk_graph::pool::hash::HashPool;

use super::device::device;
use super::interface::Interface;
use super::resources::{Resource, Resources, Results, Slot};
use super::validation::silently;
use super::{Format, Image};

impl Resources {
    /// Runs a compute shader in a grid of `workgroups`.
    pub fn dispatch(&self, module: &[u32], workgroups: [u32; 3]) -> Result<Results> {
        silently(None, || self.run_dispatch(module, workgroups))
    }

    /// Only makes the pipeline of a compute shader, which needs no resources.
    pub fn make_pipeline(&self, module: &[u32]) -> Result<()> {
        let (device, shader) = (device(self.is_validated)?, Shader::new_compute(module));
        silently(None, || {
            Ok(ComputePipeline::create(device, ComputePipelineInfo::default(), shader).map(drop)?)
        })
    }

    fn run_dispatch(&self, module: &[u32], workgroups: [u32; 3]) -> Result<Results> {
        let interface = Interface::check(module, self)?;
        let mut job = Job::new(self)?;
        let shader = interface.stage(vk::ShaderStageFlags::COMPUTE, interface.slots());
        let made = ComputePipeline::create(job.device, ComputePipelineInfo::default(), shader)?;
        let pipeline = job.kept.compute.get_or_init(|| made).clone();

        let push_constants = to_bytes(&self.push_constants);
        let [x, y, z] = workgroups;
        let mut command = job.graph.begin_cmd().bind_pipeline(&pipeline);
        bind(&mut command, &job.descriptors, &interface.slots().collect());
        command.record_cmd(move |command| {
            command.push_constants(0, &push_constants).dispatch(x, y, z);
        });
        job.finish(&[], None)
    }
}

/// A buffer or an image that has been uploaded.
pub(super) enum Descriptor {
    UniformBuffer(BufferNode),
    StorageBuffer(BufferNode),
    SampledImage(ImageNode),
    /// It is read back if it has a format.
    StorageImage(ImageNode, Option<Format>),
}

/// What holds a driver's compiled code from one job to the next.
#[derive(Debug, Default)]
pub(super) struct Kept {
    compute: OnceLock<ComputePipeline>,
    pub graphics: OnceLock<GraphicsPipeline>,
    pool: Mutex<Option<HashPool>>,
}

/// The commands of one submission.
pub(super) struct Job {
    pub kept: Arc<Kept>,
    pub device: &'static Device,
    pub graph: Graph,
    /// Each with its number in its array.
    pub descriptors: Vec<(Slot, u32, Descriptor)>,
}

impl Job {
    /// Starts with the upload of `resources`.
    pub fn new(resources: &Resources) -> Result<Self> {
        use {vk::BufferUsageFlags as BufferUsage, vk::ImageUsageFlags as ImageUsage};

        let device = device(resources.is_validated)?;
        let kept = resources.kept.clone().unwrap_or_default();
        let mut job = Self { kept, device, graph: Graph::new(), descriptors: Vec::new() };
        for (&slot, whole) in &resources.slots {
            for (resource, element) in whole.elements().iter().zip(0..) {
                let descriptor = match resource {
                    Resource::UniformBuffer(words) => {
                        Descriptor::UniformBuffer(job.buffer(words, BufferUsage::UNIFORM_BUFFER)?)
                    }
                    Resource::StorageBuffer(words) => {
                        Descriptor::StorageBuffer(job.buffer(words, BufferUsage::STORAGE_BUFFER)?)
                    }
                    Resource::CombinedSampler(levels) | Resource::Texture(levels) => {
                        Descriptor::SampledImage(job.image(levels, Format::Rgba32f, ImageUsage::SAMPLED)?)
                    }
                    Resource::StorageImage(format, image) => {
                        let node = job.image(std::slice::from_ref(image), *format, ImageUsage::STORAGE)?;
                        Descriptor::StorageImage(node, Some(*format))
                    }
                    Resource::Labelled(image) if image.is_storage => {
                        Descriptor::StorageImage(image.upload(&mut job)?, None)
                    }
                    Resource::Labelled(texture) => Descriptor::SampledImage(texture.upload(&mut job)?),
                    // The pipeline and the render pass provide these.
                    Resource::Sampler | Resource::SubpassInput => continue,
                    Resource::Array(_) => unreachable!("an array of descriptors has one dimension"),
                };
                job.descriptors.push((slot, element, descriptor));
            }
        }
        Ok(job)
    }

    pub fn buffer(&mut self, words: &[u32], usage: vk::BufferUsageFlags) -> Result<BufferNode> {
        self.buffer_of_bytes(&to_bytes(words), usage)
    }

    pub fn buffer_of_bytes(&mut self, bytes: &[u8], usage: vk::BufferUsageFlags) -> Result<BufferNode> {
        Ok(self.graph.bind_resource(Buffer::create_from_slice(self.device, usage, bytes)?))
    }

    pub fn image(
        &mut self,
        levels: &[Image],
        format: Format,
        usage: vk::ImageUsageFlags,
    ) -> Result<ImageNode> {
        let (width, height) = levels[0].size();
        let usage = usage | vk::ImageUsageFlags::TRANSFER_SRC | vk::ImageUsageFlags::TRANSFER_DST;
        let info = ImageInfo::image_2d(width, height, format.to_vulkan(), usage)
            .into_builder()
            .mip_level_count(levels.len() as u32);
        let node = self.graph.bind_resource(DeviceImage::create(self.device, info)?);
        for (level, image) in (0..).zip(levels) {
            let staging = self.buffer(&image.encode(format), vk::BufferUsageFlags::TRANSFER_SRC)?;
            self.graph.begin_cmd().copy_buffer_to_image(staging, node, [whole_level(level, image.size())]);
        }
        Ok(node)
    }

    /// Submits the commands, waits, and reads back `targets`, any `depth` and all that is writable.
    pub fn finish(mut self, targets: &[ImageNode], depth: Option<ImageNode>) -> Result<Results> {
        let (mut buffers, mut images) = (Vec::new(), Vec::new());
        for (slot, _, descriptor) in std::mem::take(&mut self.descriptors) {
            match descriptor {
                Descriptor::StorageBuffer(node) => buffers.push((slot, self.download_buffer(node))),
                Descriptor::StorageImage(node, Some(format)) => {
                    images.push((slot, self.download(node, format)?))
                }
                Descriptor::UniformBuffer(_)
                | Descriptor::SampledImage(_)
                | Descriptor::StorageImage(_, None) => {}
            }
        }
        let targets: Vec<_> =
            targets.iter().map(|&node| self.download(node, Format::Rgba32f)).collect::<Result<_>>()?;
        let depth = depth.map(|node| self.download(node, Format::R32f)).transpose()?;

        let mut pool = self.kept.pool.lock().expect("no thread panics with the lock");
        let (pool, start) = (pool.get_or_insert_with(|| HashPool::new(self.device)), Instant::now());
        self.graph.finalize().queue_submit(pool, 0, 0)?.wait()?;

        Ok(Results {
            elapsed: start.elapsed(),
            buffers: buffers.iter().map(|(slot, buffer)| (*slot, read_words(buffer))).collect(),
            images: images.iter().map(|(slot, download)| (*slot, download.read())).collect(),
            targets: targets.iter().map(Download::read).collect(),
            depth: depth.as_ref().map(Download::read),
        })
    }

    /// Makes earlier writes to the buffer visible to the host.
    fn download_buffer(&mut self, node: BufferNode) -> Arc<Buffer> {
        self.graph.begin_cmd().resource_access(node, AccessType::HostRead).record_cmd(|_| {});
        self.graph.resource(node).clone()
    }

    fn download(&mut self, image: ImageNode, format: Format) -> Result<Download> {
        let info = self.graph.resource(image).info;
        let size = (info.width, info.height);
        let zeros = vec![0; (info.width * info.height * format.words_per_pixel()) as usize];
        let staging = self.buffer(&zeros, vk::BufferUsageFlags::TRANSFER_DST)?;
        let mut region = whole_level(0, size);
        region.image_subresource.aspect_mask = info.into_image_view().aspect_mask;
        self.graph.begin_cmd().copy_image_to_buffer(image, staging, [region]);
        Ok(Download { buffer: self.download_buffer(staging), size, format })
    }
}

/// A buffer that will hold an image once the job has run.
struct Download {
    buffer: Arc<Buffer>,
    size: (u32, u32),
    format: Format,
}

impl Download {
    fn read(&self) -> Image {
        Image::decode(self.size, self.format, &read_words(&self.buffer))
    }
}

/// Binds those of `descriptors` that the pipeline declares.
pub(super) fn bind<P>(
    command: &mut PipelineCommand<'_, P>,
    descriptors: &[(Slot, u32, Descriptor)],
    declared: &BTreeSet<Slot>,
) {
    for (slot, element, descriptor) in descriptors.iter().filter(|(slot, ..)| declared.contains(slot)) {
        let at = (slot.set, slot.binding, [*element]);
        match *descriptor {
            Descriptor::UniformBuffer(node) => {
                command.set_shader_resource_access(at, node, AccessType::AnyShaderReadUniformBuffer)
            }
            Descriptor::StorageBuffer(node) => {
                command.set_shader_resource_access(at, node, AccessType::General)
            }
            Descriptor::SampledImage(node) => {
                let access = AccessType::AnyShaderReadSampledImageOrUniformTexelBuffer;
                command.set_shader_resource_access(at, node, access)
            }
            Descriptor::StorageImage(node, _) => {
                command.set_shader_resource_access(at, node, AccessType::General)
            }
        };
    }
}

fn whole_level(mip_level: u32, (width, height): (u32, u32)) -> vk::BufferImageCopy {
    let layers = vk::ImageSubresourceLayers {
        aspect_mask: vk::ImageAspectFlags::COLOR,
        mip_level,
        base_array_layer: 0,
        layer_count: 1,
    };
    vk::BufferImageCopy::default()
        .buffer_row_length(width)
        .buffer_image_height(height)
        .image_subresource(layers)
        .image_extent(vk::Extent3D { width, height, depth: 1 })
}

pub(crate) fn to_bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_ne_bytes()).collect()
}

fn read_words(buffer: &Buffer) -> Vec<u32> {
    buffer.mapped_slice().as_chunks().0.iter().map(|&bytes| u32::from_ne_bytes(bytes)).collect()
}
