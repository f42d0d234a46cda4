//! wgpu compares the generated layouts with the modules, by its own reading of them.

use sksl_layout_tests::webgpu_interface::BindingKind;
use sksl_layout_tests::{formats_comp, kinds_frag, kinds_pipeline, kinds_vert};

#[test]
fn wgpu_takes_the_layout_of_every_kind_of_binding() {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let descriptor = wgpu::DeviceDescriptor {
        required_features: wgpu::Features::IMMEDIATES,
        required_limits: wgpu::Limits {
            max_immediate_size: kinds_pipeline::wgpu::IMMEDIATE_SIZE,
            ..Default::default()
        },
        ..Default::default()
    };
    let (device, _queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();

    let constants =
        kinds_frag::wgpu::constants(&kinds_frag::Specialization { LEVEL: 2, ..Default::default() });
    assert_eq!(constants, [("7", 1.0), ("1", 2.0)]);
    let errors = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let _pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&kinds_pipeline::wgpu::layout(&device)),
        vertex: wgpu::VertexState {
            module: &kinds_vert::wgpu::module(&device),
            entry_point: None,
            compilation_options: Default::default(),
            buffers: kinds_pipeline::wgpu::VERTEX_BUFFERS,
        },
        fragment: Some(wgpu::FragmentState {
            module: &kinds_frag::wgpu::module(&device),
            entry_point: None,
            compilation_options: wgpu::PipelineCompilationOptions {
                constants: &constants,
                ..Default::default()
            },
            targets: &[Some(wgpu::TextureFormat::Rgba8Unorm.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    assert_eq!(pollster::block_on(errors.pop()).map(|error| error.to_string()), None);
}

#[test]
fn each_format_has_the_channels_and_the_numbers_that_its_name_says() {
    let entries = formats_comp::wgpu::BIND_GROUP_LAYOUTS[0].entries;
    assert_eq!(entries.len(), 39);
    for (entry, row) in entries.iter().zip(formats_comp::BINDINGS) {
        let (wgpu::BindingType::StorageTexture { format, .. }, BindingKind::StorageTexture { texture, .. }) =
            (entry.ty, row.kind)
        else {
            panic!("`{}` is a storage texture", row.name);
        };
        let channels =
            row.name.matches(['r', 'g', 'b', 'a']).count() - usize::from(row.name.ends_with("snorm"));
        let numbers = match format.sample_type(None, None).unwrap() {
            wgpu::TextureSampleType::Sint => "Int",
            wgpu::TextureSampleType::Uint => "Uint",
            _ => "Float",
        };
        assert_eq!(
            (usize::from(format.components()), numbers),
            (channels, &*format!("{:?}", texture.sample_type)),
            "{}",
            row.name
        );
    }
}
