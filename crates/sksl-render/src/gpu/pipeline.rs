//! One shader with its images and its target, to be drawn any number of times.
//!
//! Invariant: a picture is drawn and read back in bands of rows, so that neither one command nor one buffer
//! grows with its size. A system resets a GPU that spends seconds on a command.

use super::bindings::Bindings;
use super::device::Renderer;
use super::{failure, stage, texels};
use crate::{Error, Memory, Pixel, Scene};

const BAND_PIXELS: u32 = 1 << 19;

/// A scene that is ready to draw.
pub struct Pipeline<'a> {
    renderer: &'a Renderer,
    pipeline: wgpu::RenderPipeline,
    bindings: Bindings,
    target: wgpu::Texture,
    /// The location of the output that goes to the target.
    output: usize,
}

impl Renderer {
    fn pipeline(
        &self,
        shader: &sksl::Output,
        stages: &stage::Stages,
        bindings: &Bindings,
    ) -> Result<wgpu::RenderPipeline, Error> {
        let immediate_size = shader.reflection().push_constants().map_or(0, |block| block.size());
        let limit = self.device.limits().max_immediate_size;
        if immediate_size > limit {
            return Err(Error::Shader(format!(
                "its push constants have {immediate_size} bytes, and the device's limit is {limit}"
            )));
        }
        if shader.reflection().outputs().iter().any(|output| output.name() == "sk_FragDepth") {
            return Err(Error::Shader(
                "the picture has no depths for `sk_FragDepth`; `--device cpu` ignores it".into(),
            ));
        }
        let module =
            |source| self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let fragment = module(wgpu::ShaderSource::SpirV(shader.words().into()));
        let vertex = module(wgpu::ShaderSource::Wgsl(stages.vertex.as_str().into()));
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &Vec::from_iter(bindings.layouts.iter().map(Some)),
            immediate_size,
        });
        let mut targets = vec![None; stages.output as usize];
        targets.push(Some(self.target_format.into()));
        let pipeline = self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &vertex,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: wgpu::PrimitiveState { front_face: wgpu::FrontFace::Cw, ..Default::default() },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &fragment,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        });
        self.check().map(|()| pipeline)
    }
}

impl<'a> Pipeline<'a> {
    /// Gives the device a `shader` that was compiled for WebGPU, and the images of its `scene`.
    pub fn new(renderer: &'a Renderer, shader: &sksl::Output, scene: &mut Scene) -> Result<Self, Error> {
        renderer.check_size("the picture", scene.size())?;
        renderer.run(|| {
            let stages = stage::around(shader)?;
            let images = scene.take_images().into_iter().map(|(_, slot, image)| (slot, image)).collect();
            let bindings = Bindings::new(renderer, shader.reflection(), &images)?;
            let pipeline = renderer.pipeline(shader, &stages, &bindings)?;
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
            let target = renderer.texture(scene.size(), renderer.target_format, usage)?;
            Ok(Self { renderer, pipeline, bindings, target, output: stages.output as usize })
        })
    }

    /// Draws one picture, and gives `row` each of its rows from the top, as the shader returned them. A
    /// discarded pixel is all zeros.
    pub fn draw(&self, memory: &Memory, mut row: impl FnMut(&[Pixel])) -> Result<(), Error> {
        let (device, format) = (&self.renderer.device, self.target.format());
        let (width, height) = (self.target.width(), self.target.height());
        let stride = (width * texels::size(format)).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let band = BAND_PIXELS.div_ceil(width).next_multiple_of(2).min(height);
        self.renderer.run(|| {
            let groups = self.bindings.groups(device, memory)?;
            let mut pixels = vec![[0.0; 4]; width as usize];
            let buffer = device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: u64::from(stride * band),
                usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
                mapped_at_creation: false,
            });
            for y in (0..height).step_by(band as usize) {
                let rows = band.min(height - y);
                let mut encoder = device.create_command_encoder(&Default::default());
                self.draw_band(&mut encoder, &groups, &memory.push_constants, y, rows);
                let layout =
                    wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
                encoder.copy_texture_to_buffer(
                    wgpu::TexelCopyTextureInfo {
                        origin: wgpu::Origin3d { x: 0, y, z: 0 },
                        ..self.target.as_image_copy()
                    },
                    wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                    wgpu::Extent3d { width, height: rows, depth_or_array_layers: 1 },
                );
                // If this fails, so does `get_mapped_range`.
                encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., |_| {});
                self.renderer.finish(Some(encoder.finish()))?;
                let view =
                    buffer.get_mapped_range(..).map_err(|error| Error::Device(failure::causes(&error)))?;
                for bytes in view.chunks(stride as usize).take(rows as usize) {
                    texels::decode(format, bytes, &mut pixels);
                    row(&pixels);
                }
                drop(view);
                buffer.unmap();
            }
            Ok(())
        })
    }

    fn draw_band(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        groups: &[wgpu::BindGroup],
        push_constants: &[u8],
        y: u32,
        rows: u32,
    ) {
        let view = self.target.create_view(&Default::default());
        let load = if y == 0 { wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT) } else { wgpu::LoadOp::Load };
        let mut attachments = vec![None; self.output];
        attachments.push(Some(wgpu::RenderPassColorAttachment {
            view: &view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        }));
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &attachments,
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        groups.iter().zip(0..).for_each(|(group, set)| pass.set_bind_group(set, group, &[]));
        if !push_constants.is_empty() {
            pass.set_immediates(0, push_constants);
        }
        pass.set_scissor_rect(0, y, self.target.width(), rows);
        pass.draw(0..3, 0..1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_device_is_an_error() {
        let options = sksl::Options::new().target_env(sksl::TargetEnv::WebGpu);
        let output = sksl::compile("half4 main(float2 p) { return p.xyxy; }", &options).unwrap();
        let renderer = Renderer::new().unwrap();
        let mut scene = Scene::new(output.reflection(), &Default::default(), |_| Err(String::new())).unwrap();
        let pipeline = Pipeline::new(&renderer, &output, &mut scene).unwrap();
        renderer.device.destroy();
        assert!(matches!(pipeline.draw(&Default::default(), |_| {}), Err(Error::Device(_))));
    }
}
