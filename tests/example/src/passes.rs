//! The passes of the picture: the compute pass, the shadow map, the reflection, the view, and developing it.

use std::error::Error;

use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use crate::gpu::{DEPTH, Gpu, Stages, Target};
use crate::shaders::shared::Scene;
use crate::shaders::{
    column_frag, column_pipeline, column_vert, cover_vert, develop, develop_pipeline, paint_sky_comp,
    place_columns_comp, sea_frag, sea_pipeline, sea_vert, sky_frag, sky_pipeline, sky_vert,
};
use crate::world;

const LIGHT: TextureFormat = TextureFormat::Rgba16Float;
const COLUMNS_ACROSS: u32 = 64;
const COLUMNS: u32 = COLUMNS_ACROSS * COLUMNS_ACROSS;
const SKY_SIZE: u32 = 768;
const SHADOW_SIZE: u32 = 2048;
const SHADOW_TAPS: i32 = 3;

// The compute pass writes what the vertex stage then reads as instances.
const _: () = assert!(place_columns_comp::Columns::ALL_STRIDE == column_vert::PerInstance::SIZE);

/// What the passes share.
struct Frame<'a> {
    gpu: &'a Gpu,
    scene: wgpu::Buffer,
    prism: wgpu::Buffer,
    columns: wgpu::Buffer,
    sky: wgpu::TextureView,
    shadow_map: wgpu::TextureView,
    smooth: wgpu::Sampler,
    comparing: wgpu::Sampler,
}

/// The RGBA bytes of the picture, from the top row.
pub fn draw(gpu: &Gpu, scene: &Scene, size: [u32; 2]) -> Result<Vec<u8>, Box<dyn Error>> {
    let attachment = |size, format| {
        gpu.texture(size, 1, format, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC)
    };
    let faces = gpu.texture([SKY_SIZE; 2], 6, LIGHT, TextureUsages::STORAGE_BINDING);
    let cube = wgpu::TextureViewDescriptor {
        dimension: Some(wgpu::TextureViewDimension::Cube),
        ..Default::default()
    };
    let prism = Vec::from_iter(world::column().iter().flat_map(column_vert::PerVertex::to_bytes));
    let columns = vec![0; place_columns_comp::Columns::std430_size(COLUMNS as usize)];
    let frame = Frame {
        gpu,
        scene: gpu.buffer(&scene.to_std140(), BufferUsages::UNIFORM),
        prism: gpu.buffer(&prism, BufferUsages::VERTEX),
        columns: gpu.buffer(&columns, BufferUsages::STORAGE | BufferUsages::VERTEX),
        sky: faces.texture().create_view(&cube),
        shadow_map: attachment([SHADOW_SIZE; 2], DEPTH),
        smooth: gpu.sampler(None),
        comparing: gpu.sampler(Some(wgpu::CompareFunction::LessEqual)),
    };
    frame.compute(&faces);
    frame.cast_shadows();

    // Twice the size, for smooth edges.
    let [reflection, view, depth] =
        [LIGHT, LIGHT, DEPTH].map(|format| attachment(size.map(|side| 2 * side), format));
    let (device, target) = (&gpu.device, Target { colour: Some(&reflection), depth: Some(&depth) });
    gpu.render(target, |pass| {
        frame.columns(pass, column_vert::mirrored::wgpu::module(device), target);
        frame.sky_box(pass, sky_vert::mirrored::wgpu::module(device), target);
    });
    let target = Target { colour: Some(&view), ..target };
    gpu.render(target, |pass| {
        frame.columns(pass, column_vert::wgpu::module(device), target);
        frame.sea(pass, &reflection, target);
        frame.sky_box(pass, sky_vert::wgpu::module(device), target);
    });

    let picture = attachment(size, TextureFormat::Rgba8Unorm);
    frame.develop(&view, &picture, &develop::Uniforms { size: size.map(|side| side as f32), exposure: 0.9 });
    gpu.read(picture.texture())
}

impl Frame<'_> {
    /// Fills the buffer of instances, and the `faces` of the sky.
    fn compute(&self, faces: &wgpu::TextureView) {
        use paint_sky_comp::wgpu as paint;
        use place_columns_comp::wgpu as place;

        let (gpu, device) = (self.gpu, &self.gpu.device);
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());

        let group = place::Group0 { columns: self.columns.as_entire_buffer_binding() };
        let [x, y, _] = place_columns_comp::WORKGROUP_SIZE;
        pass.set_pipeline(&gpu.compute_pipeline(&place::layout(device), &place::module(device)));
        pass.set_bind_group(place::Group0::SET, &group.create(device), &[]);
        pass.dispatch_workgroups(COLUMNS_ACROSS / x, COLUMNS_ACROSS / y, 1);

        let group = paint::Group0 { scene: self.scene.as_entire_buffer_binding(), faces };
        let [x, y, _] = paint_sky_comp::WORKGROUP_SIZE;
        pass.set_pipeline(&gpu.compute_pipeline(&paint::layout(device), &paint::module(device)));
        pass.set_bind_group(paint::Group0::SET, &group.create(device), &[]);
        pass.dispatch_workgroups(SKY_SIZE / x, SKY_SIZE / y, faces.texture().depth_or_array_layers());

        drop(pass);
        gpu.queue.submit([encoder.finish()]);
    }

    /// This pipeline has no fragment stage, so its layout is that of the vertex program alone.
    fn cast_shadows(&self) {
        use column_vert::shadow::wgpu::{Group0, VERTEX_BUFFERS, layout, module};

        let (device, target) = (&self.gpu.device, Target { colour: None, depth: Some(&self.shadow_map) });
        let stages = Stages {
            layout: layout(device),
            buffers: VERTEX_BUFFERS,
            vertex: module(device),
            fragment: None,
            constants: &[],
        };
        self.gpu.render(target, |pass| {
            pass.set_pipeline(&self.gpu.render_pipeline(&stages, target));
            pass.set_bind_group(
                Group0::SET,
                &Group0 { scene: self.scene.as_entire_buffer_binding() }.create(device),
                &[],
            );
            self.draw_instances(pass);
        });
    }

    fn draw_instances(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(column_vert::PER_VERTEX_SLOT, self.prism.slice(..));
        pass.set_vertex_buffer(column_vert::PER_INSTANCE_SLOT, self.columns.slice(..));
        pass.draw(0..self.prism.size() as u32 / column_vert::PerVertex::SIZE as u32, 0..COLUMNS);
    }

    fn columns(&self, pass: &mut wgpu::RenderPass, vertex: wgpu::ShaderModule, target: Target) {
        use column_pipeline::wgpu::{Group0, Group1, VERTEX_BUFFERS, layout};

        let device = &self.gpu.device;
        let fragment = Some(column_frag::wgpu::module(device));
        let constants = &column_frag::wgpu::constants(&column_frag::Specialization { TAPS: SHADOW_TAPS });
        let stages = Stages { layout: layout(device), buffers: VERTEX_BUFFERS, vertex, fragment, constants };
        let textures = Group1 {
            shadowMap_texture: &self.shadow_map,
            shadowMap_sampler: &self.comparing,
            sky_texture: &self.sky,
            sky_sampler: &self.smooth,
        };
        pass.set_pipeline(&self.gpu.render_pipeline(&stages, target));
        pass.set_bind_group(
            Group0::SET,
            &Group0 { scene: self.scene.as_entire_buffer_binding() }.create(device),
            &[],
        );
        pass.set_bind_group(Group1::SET, &textures.create(device), &[]);
        self.draw_instances(pass);
    }

    fn sea(&self, pass: &mut wgpu::RenderPass, reflection: &wgpu::TextureView, target: Target) {
        use sea_pipeline::wgpu::{Group0, Group1, VERTEX_BUFFERS, layout};

        let device = &self.gpu.device;
        let (vertex, fragment) = (sea_vert::wgpu::module(device), Some(sea_frag::wgpu::module(device)));
        let constants = &sea_frag::wgpu::constants(&sea_frag::Specialization { TAPS: SHADOW_TAPS });
        let stages = Stages { layout: layout(device), buffers: VERTEX_BUFFERS, vertex, fragment, constants };
        let textures = Group1 {
            shadowMap_texture: &self.shadow_map,
            shadowMap_sampler: &self.comparing,
            sky_texture: &self.sky,
            sky_sampler: &self.smooth,
            reflection_texture: reflection,
            reflection_sampler: &self.smooth,
        };
        pass.set_pipeline(&self.gpu.render_pipeline(&stages, target));
        pass.set_bind_group(
            Group0::SET,
            &Group0 { scene: self.scene.as_entire_buffer_binding() }.create(device),
            &[],
        );
        pass.set_bind_group(Group1::SET, &textures.create(device), &[]);
        pass.draw(0..3, 0..1);
    }

    fn sky_box(&self, pass: &mut wgpu::RenderPass, vertex: wgpu::ShaderModule, target: Target) {
        use sky_pipeline::wgpu::{Group0, Group1, VERTEX_BUFFERS, layout};

        let device = &self.gpu.device;
        let fragment = Some(sky_frag::wgpu::module(device));
        let stages =
            Stages { layout: layout(device), buffers: VERTEX_BUFFERS, vertex, fragment, constants: &[] };
        let textures = Group1 { sky_texture: &self.sky, sky_sampler: &self.smooth };
        pass.set_pipeline(&self.gpu.render_pipeline(&stages, target));
        pass.set_bind_group(
            Group0::SET,
            &Group0 { scene: self.scene.as_entire_buffer_binding() }.create(device),
            &[],
        );
        pass.set_bind_group(Group1::SET, &textures.create(device), &[]);
        pass.draw(0..3, 0..1);
    }

    fn develop(&self, image: &wgpu::TextureView, picture: &wgpu::TextureView, uniforms: &develop::Uniforms) {
        use develop_pipeline::wgpu::{Group0, VERTEX_BUFFERS, layout};

        let (device, target) = (&self.gpu.device, Target { colour: Some(picture), depth: None });
        let (vertex, fragment) = (cover_vert::wgpu::module(device), Some(develop::wgpu::module(device)));
        let stages =
            Stages { layout: layout(device), buffers: VERTEX_BUFFERS, vertex, fragment, constants: &[] };
        let uniforms = self.gpu.buffer(&uniforms.to_std140(), BufferUsages::UNIFORM);
        let group = Group0 {
            uniforms: uniforms.as_entire_buffer_binding(),
            image_texture: image,
            image_sampler: &self.smooth,
        };
        self.gpu.render(target, |pass| {
            pass.set_pipeline(&self.gpu.render_pipeline(&stages, target));
            pass.set_bind_group(Group0::SET, &group.create(device), &[]);
            pass.draw(0..3, 0..1);
        });
    }
}
