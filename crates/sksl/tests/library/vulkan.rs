//! What reflection says of a program with the Vulkan extension.

use serde_json::{Value, json};
use sksl::reflection::{
    Access, ArrayLength, BindingKind, BlockLayout, Dimension, SampleType, Scalar, TextureFormat,
};
use sksl::{Kind, Options, Reflection, TargetEnv};

use crate::reflection::reflection;

fn extended(source: &str, options: Options) -> Reflection {
    reflection(&format!("#extension skslc_vulkan : enable\n{source}"), options)
}

fn json_of(reflection: &Reflection) -> Value {
    reflection.to_json().unwrap().parse().unwrap()
}

#[test]
fn a_texture_has_its_kind_shape_and_texels() {
    use {BindingKind::*, Dimension::*, SampleType::*};
    for (declaration, kind, described) in [
        ("sampler1D", CombinedSampler, (One, false, Float, false)),
        ("isampler3D", CombinedSampler, (Three, false, Int, false)),
        ("samplerCubeArrayShadow", CombinedSampler, (Cube, true, Depth, false)),
        ("utexture2DMSArray", Texture, (Two, true, Uint, true)),
        ("samplerBuffer", UniformTexelBuffer, (Buffer, false, Float, false)),
        ("layout(r32i) iimageBuffer", StorageTexelBuffer, (Buffer, false, Int, false)),
        ("layout(rg16f) image1DArray", StorageTexture, (One, true, Float, false)),
        ("layout(input_attachment_index = 0) usubpassInput", SubpassInput, (Two, false, Uint, false)),
    ] {
        let shader =
            extended(&format!("{declaration} it; void main() {{}}"), Options::new().kind(Kind::Fragment));
        let (binding, it) = (&shader.bindings()[0], shader.bindings()[0].texture().unwrap());
        assert_eq!(binding.kind(), kind, "{declaration}");
        assert_eq!(
            (it.dimension(), it.is_array(), it.sample_type(), it.is_multisampled()),
            described,
            "{declaration}"
        );
        assert_eq!(binding.is_comparison(), described.2 == Depth, "{declaration}");
    }
}

#[test]
fn an_image_has_its_format_access_and_number() {
    let source = "layout(local_size_x = 1) in;
        layout(rgb10_a2ui) readonly uimage2D a[3]; writeonly image3D b; layout(rg8_snorm) imageCube c;
        void main() {}";
    let shader = extended(source, Options::new().kind(Kind::Compute));
    assert_eq!(
        Vec::from_iter(shader.bindings().iter().map(|it| (it.format(), it.access(), it.array_length()))),
        [
            (Some(TextureFormat::Rgb10A2ui), Access::Read, ArrayLength::Fixed(3)),
            (None, Access::Write, ArrayLength::Single),
            (Some(TextureFormat::Rg8Snorm), Access::ReadWrite, ArrayLength::Single),
        ]
    );
    let last = &json_of(&shader)["bindings"][2];
    assert_eq!(last["format"], "rg8_snorm");
    assert_eq!(last["texture"], json!({"dimension": "cube", "array": false, "sample_type": "float"}));
}

#[test]
fn what_compares_is_known_through_functions_and_halves() {
    let source = "texture2D depths; texture2D colors; sampler test; sampler plain; sampler2DShadow joined;
        float lit(texture2D map, sampler how) { return texture(sampler2DShadow(map, how), float3(0)); }
        void main() {
            sk_FragColor = texture(sampler2D(colors, plain), float2(0)) * lit(depths, test) * texture(joined, float3(0));
        }";
    let options = Options::new().kind(Kind::Fragment).target_env(TargetEnv::WebGpu);
    let shader = sksl::reflect(&format!("#extension skslc_vulkan : enable\n{source}"), &options).unwrap();
    let described = shader
        .bindings()
        .iter()
        .map(|it| (it.name(), it.texture().map(|it| it.sample_type()), it.is_comparison()));
    assert_eq!(
        Vec::from_iter(described),
        [
            ("depths", Some(SampleType::Depth), false),
            ("colors", Some(SampleType::Float), false),
            ("test", None, true),
            ("plain", None, false),
            ("joined_texture", Some(SampleType::Depth), false),
            ("joined_sampler", None, true),
        ]
    );
}

#[test]
fn constants_have_their_ids_and_defaults() {
    let source = "layout(local_size_x = 8, local_size_y = 2, local_size_y_id = 7) in;
        layout(constant_id = 3) const float GAIN = 0.5; layout(constant_id = 0) const bool IS_ON = true;
        layout(constant_id = 1) const uint MASK = ~0u; void main() {}";
    let shader = extended(source, Options::new().kind(Kind::Compute));
    assert_eq!(
        (shader.workgroup_size(), shader.workgroup_size_ids()),
        (Some([8, 2, 1]), [None, Some(7), None])
    );
    let constants = shader.specialization_constants().iter();
    assert_eq!(
        Vec::from_iter(constants.map(|it| (it.name(), it.id(), it.scalar(), it.default_value()))),
        [
            ("GAIN", 3, Scalar::Float, 0.5),
            ("IS_ON", 0, Scalar::Bool, 1.0),
            ("MASK", 1, Scalar::Uint, 4294967295.0),
            ("local_size_y", 7, Scalar::Uint, 2.0),
        ]
    );
    let json = json_of(&shader);
    assert_eq!(
        json["specialization_constants"][1],
        json!({"name": "IS_ON", "id": 0, "type": "bool", "default": true})
    );
    assert_eq!(json["workgroup_size_ids"], json!([null, 7, null]));
}

#[test]
fn members_have_their_inner_lengths_and_order() {
    let source = "layout(local_size_x = 1) in;
        layout(std140, row_major) buffer Data { bool2 flags; float2x3 rows; layout(align = 128) int grid[2][3][4]; };
        void main() {}";
    let shader = extended(source, Options::new().kind(Kind::Compute));
    let block = shader.bindings()[0].block().unwrap();
    let [flags, rows, grid] = block.members() else { panic!() };
    assert_eq!((block.layout(), flags.ty().name(), flags.size()), (BlockLayout::Std140, "bool2", 8));
    assert_eq!(
        (rows.offset(), rows.size(), rows.matrix_stride(), rows.is_row_major()),
        (16, 48, Some(16), true)
    );
    assert_eq!(
        (grid.offset(), grid.size(), grid.array_stride(), grid.is_row_major()),
        (128, 384, Some(192), false)
    );
    assert_eq!((grid.array_length(), grid.inner_lengths()), (ArrayLength::Fixed(2), &[3, 4][..]));
}

#[test]
fn a_matrix_input_takes_a_location_for_each_column() {
    let source = "in float3x2 model; in float after; void main() { sk_ClipDistance[2] = after; }";
    let shader = extended(source, Options::new().kind(Kind::Vertex));
    let locations = Vec::from_iter(shader.inputs().iter().map(|it| (it.name(), it.location())));
    assert_eq!(locations, [("model", Some(0)), ("after", Some(3))]);
    let distances = shader.outputs().iter().find(|it| it.name() == "sk_ClipDistance").unwrap();
    assert_eq!(distances.array_length(), ArrayLength::Fixed(3));
}
