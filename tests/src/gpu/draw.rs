//! Draws with a vertex and a fragment shader into RGBA32F targets.
//!
//! There is no culling or blending, and a depth test only on request. The viewport is Vulkan's default, with y
//! pointing down, and a triangle that is counter-clockwise in the image is front-facing.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use anyhow::{Context, Result};
use sksl::reflection::SampleType;
use vk_graph::Graph;
use vk_graph::cmd::{LoadOp, PipelineCommand, StoreOp};
use vk_graph::driver::ash::vk;
use vk_graph::driver::graphics::{DepthStencilInfo, GraphicsPipeline, GraphicsPipelineInfo};
use vk_graph::driver::image::{Image as DeviceImage, ImageInfo, SampleCount};
use vk_graph::driver::shader::Shader;
use vk_graph::driver::sync::AccessType;
use vk_graph::node::ImageNode;

use super::interface::Interface;
use super::job::{Job, bind, to_bytes};
use super::resources::{Resource, Resources, Results};
use super::validation::silently;
use super::{Format, Image};

/// `void main() {}`, one instruction to a row.
#[rustfmt::skip]
const EMPTY_FRAGMENT_SHADER: [&[u32]; 11] = [
    &[0x0723_0203, 0x0001_0000, 0, 5, 0],                   // SPIR-V 1.0, with ids below 5
    &[2 << 16 | 17, 1],                                     // OpCapability Shader
    &[3 << 16 | 14, 0, 1],                                  // OpMemoryModel Logical GLSL450
    &[5 << 16 | 15, 4, 1, u32::from_le_bytes(*b"main"), 0], // OpEntryPoint Fragment %1 "main"
    &[3 << 16 | 16, 1, 7],                                  // OpExecutionMode %1 OriginUpperLeft
    &[2 << 16 | 19, 2],                                     // %2 = OpTypeVoid
    &[3 << 16 | 33, 3, 2],                                  // %3 = OpTypeFunction %2
    &[5 << 16 | 54, 2, 1, 0, 3],                            // %1 = OpFunction %2 None %3
    &[2 << 16 | 248, 4],                                    // %4 = OpLabel
    &[1 << 16 | 253],                                       // OpReturn
    &[1 << 16 | 56],                                        // OpFunctionEnd
];

#[derive(Clone, Debug, Default)]
struct VertexBuffers {
    bindings: Vec<vk::VertexInputBindingDescription>,
    attributes: Vec<vk::VertexInputAttributeDescription>,
    contents: Vec<Vec<u32>>,
}

/// The targets and the geometry of a draw.
#[derive(Clone, Debug)]
pub struct Draw {
    targets: Vec<Image>,
    topology: vk::PrimitiveTopology,
    vertices: Range<u32>,
    instances: Range<u32>,
    inputs: BTreeMap<u32, (vk::VertexInputRate, Vec<u32>)>,
    /// Takes the place of `inputs`.
    laid_out: Option<VertexBuffers>,
    depth: Option<f32>,
    /// What the targets hold, if they are neither uploaded nor read back.
    cleared: Option<SampleType>,
    samples: SampleCount,
}

impl Draw {
    /// The colour of the pixels that a draw from [`Draw::new`] leaves alone.
    pub const UNTOUCHED: [f32; 4] = [-7777.0; 4];

    /// One instance of one triangle, into one target.
    pub fn new(width: u32, height: u32) -> Self {
        Self::onto([Image::filled(width, height, Self::UNTOUCHED)])
    }

    /// One instance of one triangle, over the contents of `targets`, which are in order of location.
    pub fn onto(targets: impl Into<Vec<Image>>) -> Self {
        Self {
            targets: targets.into(),
            topology: vk::PrimitiveTopology::TRIANGLE_LIST,
            vertices: 0..3,
            instances: 0..1,
            inputs: BTreeMap::new(),
            laid_out: None,
            depth: None,
            cleared: None,
            samples: SampleCount::Type1,
        }
    }

    /// Draws a point for each vertex, instead of a triangle for every three.
    pub fn points(self) -> Self {
        Self { topology: vk::PrimitiveTopology::POINT_LIST, ..self }
    }

    /// Adds a depth buffer that starts at `depth`. A fragment passes if it is nearer.
    pub fn depth(self, depth: f32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Draws into targets of this type that start as (1, 2, 3, 4097), and are not read back.
    pub fn cleared(self, texel: SampleType) -> Self {
        Self { cleared: Some(texel), ..self }
    }

    /// Draws into [cleared](Self::cleared) targets with four samples.
    pub fn multisampled(self) -> Self {
        Self { samples: SampleCount::Type4, cleared: self.cleared.or(Some(SampleType::Float)), ..self }
    }

    /// Whether the targets are read back.
    pub fn keeps_targets(&self) -> bool {
        self.cleared.is_none()
    }

    /// Sets the indices of the vertices.
    pub fn vertices(self, vertices: Range<u32>) -> Self {
        Self { vertices, ..self }
    }

    /// Sets the indices of the instances.
    pub fn instances(self, instances: Range<u32>) -> Self {
        Self { instances, ..self }
    }

    /// Feeds the input at `location` with one tightly packed value of its type for each vertex.
    pub fn per_vertex(mut self, location: u32, words: impl Into<Vec<u32>>) -> Self {
        self.inputs.insert(location, (vk::VertexInputRate::VERTEX, words.into()));
        self
    }

    /// Feeds the input at `location` with one tightly packed value of its type for each instance.
    pub fn per_instance(mut self, location: u32, words: impl Into<Vec<u32>>) -> Self {
        self.inputs.insert(location, (vk::VertexInputRate::INSTANCE, words.into()));
        self
    }

    /// Feeds all inputs from buffers with these `contents`, as the host has laid them out.
    pub fn vertex_buffers(
        self,
        bindings: &[vk::VertexInputBindingDescription],
        attributes: &[vk::VertexInputAttributeDescription],
        contents: Vec<Vec<u32>>,
    ) -> Self {
        let buffers =
            VertexBuffers { bindings: bindings.to_vec(), attributes: attributes.to_vec(), contents };
        Self { laid_out: Some(buffers), ..self }
    }

    fn buffer_for_each_input(&self, vertex: &Interface) -> Result<VertexBuffers> {
        let mut buffers = VertexBuffers::default();
        for (binding, (location, format, stride)) in (0..).zip(vertex.vertex_inputs()?) {
            let &(input_rate, ref words) = (self.inputs.get(&location))
                .with_context(|| format!("nothing feeds the vertex input at location {location}"))?;
            buffers.contents.push(words.clone());
            buffers.bindings.push(vk::VertexInputBindingDescription { binding, stride, input_rate });
            buffers.attributes.push(vk::VertexInputAttributeDescription {
                location,
                binding,
                format,
                offset: 0,
            });
        }
        Ok(buffers)
    }

    fn target(&self, job: &mut Job, image: &Image) -> Result<ImageNode> {
        let usage = vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::INPUT_ATTACHMENT;
        let numbers = [1, 2, 3, 4097];
        let (format, bits) = match self.cleared {
            None => return job.image(std::slice::from_ref(image), Format::Rgba32f, usage),
            Some(SampleType::Int) => (vk::Format::R32G32B32A32_SINT, numbers),
            Some(SampleType::Uint) => (vk::Format::R32G32B32A32_UINT, numbers),
            Some(_) => (vk::Format::R32G32B32A32_SFLOAT, numbers.map(|number| (number as f32).to_bits())),
        };
        let node = self.attachment(job, format, usage)?;
        job.graph.clear_color_image(node, bits);
        Ok(node)
    }

    fn attachment(&self, job: &mut Job, format: vk::Format, usage: vk::ImageUsageFlags) -> Result<ImageNode> {
        let (width, height) = self.targets[0].size();
        let usage = usage | vk::ImageUsageFlags::TRANSFER_SRC | vk::ImageUsageFlags::TRANSFER_DST;
        let info =
            ImageInfo::image_2d(width, height, format, usage).into_builder().sample_count(self.samples);
        Ok(job.graph.bind_resource(DeviceImage::create(job.device, info)?))
    }
}

impl Resources {
    /// Runs a vertex and a fragment shader.
    pub fn draw(&self, vertex: &[u32], fragment: &[u32], draw: &Draw) -> Result<Results> {
        // That is true of the subpass that is added before an input attachment, which draws nothing.
        let has_empty_subpass = self.slots.values().any(|it| matches!(it, Resource::SubpassInput));
        silently(has_empty_subpass.then_some("Attachment 0 not written by fragment shader"), || {
            self.run_draw(vertex, fragment, draw)
        })
    }

    fn run_draw(&self, vertex: &[u32], fragment: &[u32], draw: &Draw) -> Result<Results> {
        let vertex = Interface::check(vertex, self).context("vertex shader")?;
        let fragment = Interface::check(fragment, self).context("fragment shader")?;
        let mut job = Job::new(self)?;

        let VertexBuffers { bindings, attributes, contents } =
            draw.laid_out.clone().map_or_else(|| draw.buffer_for_each_input(&vertex), Ok)?;
        let buffers = contents.iter().map(|words| job.buffer(words, vk::BufferUsageFlags::VERTEX_BUFFER));
        let buffers = buffers.collect::<Result<Vec<_>>>()?;
        let targets =
            draw.targets.iter().map(|image| draw.target(&mut job, image)).collect::<Result<Vec<_>>>()?;
        let usage = vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT;
        let depth =
            draw.depth.map(|_| draw.attachment(&mut job, vk::Format::D32_SFLOAT, usage)).transpose()?;

        // A sampler that both stages declare may be set up by only one of them.
        let mut declared: BTreeSet<_> = vertex.slots().collect();
        let fragment_only = fragment.slots().filter(|slot| !declared.contains(slot));
        let stages = [
            vertex.stage(vk::ShaderStageFlags::VERTEX, vertex.slots()).vertex_input(bindings, attributes),
            fragment.stage(vk::ShaderStageFlags::FRAGMENT, fragment_only),
        ];
        declared.extend(fragment.slots());
        let mut info = GraphicsPipelineInfo::builder()
            .cull_mode(vk::CullModeFlags::NONE)
            .topology(draw.topology)
            .samples(draw.samples)
            .build();
        if !fragment.has_outputs() {
            info.blend.color_write_mask = vk::ColorComponentFlags::empty();
        }

        // vk-graph takes an input attachment only from an earlier subpass, so add one that draws nothing.
        if declared.iter().any(|slot| matches!(self.slots[slot], Resource::SubpassInput)) {
            let stages = [stages[0].clone(), Shader::new_fragment(EMPTY_FRAGMENT_SHADER.concat())];
            let pipeline = GraphicsPipeline::create(job.device, info, stages)?;
            begin_subpass(&mut job.graph, &pipeline, &targets).record_cmd(|_| {});
        }

        let made = GraphicsPipeline::create(job.device, info, stages)?;
        let pipeline = job.kept.graphics.get_or_init(|| made).clone();
        let mut command = begin_subpass(&mut job.graph, &pipeline, &targets);
        if let Some((node, start)) = depth.zip(draw.depth) {
            command.set_depth_stencil(DepthStencilInfo::DEPTH_WRITE_LESS);
            command.set_depth_stencil_attachment_image(
                node,
                LoadOp::clear_depth_stencil(start, 0),
                StoreOp::Store,
            );
        }
        bind(&mut command, &job.descriptors, &declared);
        for &buffer in &buffers {
            command.set_resource_access(buffer, AccessType::VertexBuffer);
        }
        let push_constants = to_bytes(&self.push_constants);
        let (vertices, instances) = (draw.vertices.clone(), draw.instances.clone());
        command.record_cmd(move |command| {
            for (binding, buffer) in (0..).zip(buffers) {
                command.bind_vertex_buffer(binding, buffer, 0);
            }
            command.push_constants(0, &push_constants);
            command.draw(vertices.len() as u32, instances.len() as u32, vertices.start, instances.start);
        });
        job.finish(if draw.keeps_targets() { &targets } else { &[] }, depth)
    }
}

fn begin_subpass<'a>(
    graph: &'a mut Graph,
    pipeline: &'a GraphicsPipeline,
    targets: &[ImageNode],
) -> PipelineCommand<'a, GraphicsPipeline> {
    (0..).zip(targets).fold(graph.begin_cmd().bind_pipeline(pipeline), |command, (location, &target)| {
        command.color_attachment_image(location, target, LoadOp::Load, StoreOp::Store)
    })
}
