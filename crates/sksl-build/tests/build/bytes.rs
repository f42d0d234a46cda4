//! The bytes of generated structs, against the offsets in reflection.

use sksl::reflection::{ArrayLength, Block, BlockLayout, Member, Scalar};

use crate::Package;

const TAIL_LENGTH: u32 = 3;

/// Writes a struct in which each scalar has a number of its own, and notes where reflection puts it.
struct Filler {
    module: &'static str,
    is_skia: bool,
    /// By offset.
    words: Vec<(u32, u32)>,
}

impl Filler {
    fn record(&mut self, name: &str, members: &[Member], start: u32) -> String {
        let fields = Vec::from_iter(
            members.iter().map(|member| format!("{}: {}", member.name(), self.member(member, start))),
        );
        format!("shaders::{}::{name} {{ {} }}", self.module, fields.join(", "))
    }

    fn member(&mut self, member: &Member, start: u32) -> String {
        let start = start + if self.is_skia { member.skia_offset() } else { member.offset() };
        let (prefix, count) = match member.array_length() {
            ArrayLength::Fixed(count) => ("", count),
            ArrayLength::Unsized => ("&", TAIL_LENGTH),
            _ => return self.element(member, start),
        };
        let stride = if self.is_skia { member.skia_size() / count } else { member.array_stride().unwrap() };
        let elements = Vec::from_iter((0..count).map(|index| self.element(member, start + index * stride)));
        format!("{prefix}[{}]", elements.join(", "))
    }

    fn element(&mut self, member: &Member, start: u32) -> String {
        let ty = member.ty();
        let Some(scalar) = ty.scalar() else { return self.record(ty.name(), ty.members(), start) };
        let stride = member.matrix_stride().filter(|_| !self.is_skia).unwrap_or(4 * ty.rows());
        let array = |parts: Vec<String>| {
            if parts.len() > 1 { format!("[{}]", parts.join(", ")) } else { parts.concat() }
        };
        let mut column =
            |start: u32| array((0..ty.rows()).map(|row| self.scalar(scalar, start + 4 * row)).collect());
        array((0..ty.columns()).map(|index| column(start + index * stride)).collect())
    }

    fn scalar(&mut self, scalar: Scalar, offset: u32) -> String {
        let number = self.words.len() as u32 + 1;
        let (text, word) = match scalar {
            Scalar::Float | Scalar::Half => (format!("{number}f32"), (number as f32).to_bits()),
            Scalar::Int | Scalar::Short => (format!("-{number}i32"), number.wrapping_neg()),
            _ => (format!("{number}u32"), number),
        };
        self.words.push((offset, word));
        text
    }
}

/// A statement that checks one method of one block.
fn assertion(module: &'static str, name: &str, block: &Block, is_skia: bool) -> String {
    let mut filler = Filler { module, is_skia, words: Vec::new() };
    let value = filler.record(name, block.members(), 0);
    let tail = block.members().last().filter(|last| last.array_length() == ArrayLength::Unsized);
    let size = block.size() + tail.map_or(0, |tail| TAIL_LENGTH * tail.array_stride().unwrap());
    let (method, constant, size) = match block.layout() {
        _ if is_skia => ("to_skia", "SKIA_SIZE".to_owned(), block.skia_size()),
        BlockLayout::Std140 => ("to_std140", "STD140_SIZE".to_owned(), size),
        _ if tail.is_some() => ("to_std430::<Vec<u8>>", format!("std430_size({TAIL_LENGTH})"), size),
        _ => ("to_std430", "STD430_SIZE".to_owned(), size),
    };
    let mut bytes = vec![0; size as usize];
    for (offset, word) in filler.words {
        bytes[offset as usize..][..4].copy_from_slice(&word.to_ne_bytes());
    }
    format!(
        "assert_eq!({value}.{method}(), {bytes:?}, \"{module}::{name}::{method}\");
        assert_eq!(shaders::{module}::{name}::{constant}, {size});\n"
    )
}

#[test]
fn every_scalar_lies_where_reflection_says() {
    let shaders = [
        (
            "effect",
            "uniform half a; uniform float3 b; uniform int c; uniform float2x2 d; uniform half3x3 e[2];
            uniform float f[40]; uniform int2 g[3]; layout(color) uniform half4 h; uniform float4x4 i; uniform float2 j;
            half4 main(float2 p) { return h; }",
        ),
        (
            "program",
            "layout(local_size_x = 1) in;
            struct Inner { float x; float2 y[2]; };
            struct Outer { short a; Inner inner[2]; float3x2 m; Inner last; ushort3 b; };
            uniform float before; uniform Outer loose[2]; layout(offset = 1024) uniform float2x3 moved;
            uniform Named { float a; Outer outer; uint b; } named;
            uniform Nameless { float3 c; float d; Inner many[33]; };
            buffer Sized { atomicUint hits; Outer outer; float2x2 m[2]; float3 v[2]; } sized;
            buffer Structs { uint count; Outer items[]; };
            readonly buffer Vectors { float3 points[]; };
            buffer Matrices { float2 corner; float3x3 turns[]; };
            buffer Moved { layout(offset = 16) int numbers[]; };
            layout(vulkan, push_constant) uniform Push { float k[3]; Inner one; } push;
            void main() {}",
        ),
        (
            "mesh",
            "// kind=meshvert
            struct Attributes { float2 xy; }; struct Varyings { float2 position; }; uniform float3 a, b;
            Varyings main(const Attributes it) { return Varyings(it.xy + a.xy + b.xy); }",
        ),
    ];
    let (package, mut assertions) = (Package::new(&[]), Vec::new());
    for (module, text) in shaders {
        package.write(format!("shaders/{module}.sksl"), text);
        let reflection = sksl::reflect(text, &sksl::Options::new()).unwrap();
        let uniforms = reflection.uniform_block().unwrap();
        assertions.extend([false, true].map(|is_skia| assertion(module, "Uniforms", uniforms, is_skia)));
        let blocks = reflection
            .bindings()
            .iter()
            .filter_map(|binding| binding.block())
            .chain(reflection.push_constants());
        assertions.extend(
            blocks
                .filter(|&block| block != uniforms)
                .map(|block| assertion(module, block.name(), block, false)),
        );
    }
    assert_eq!(assertions.len(), 14);
    package.generate(package.build());
    package.run(&assertions.concat());
}

#[test]
fn known_layouts_and_defaults() {
    let package = Package::new(&[
        (
            "shaders/a.sksl",
            "uniform half a; uniform float3 b; uniform float2x2 m; half4 main(float2 p) { return a.xxxx; }",
        ),
        (
            "shaders/long.frag",
            "struct S { int i[40]; }; uniform S s[40]; buffer B { S tail[]; }; void main() {}",
        ),
        (
            "shaders/v.vert",
            "in float3 at; layout(location = 5) in float2 uv[2]; in float w; void main() { sk_Position = at.xyz1; }",
        ),
    ]);
    package.generate(package.build());
    package.run(
        "use shaders::{a, long_frag, v_vert::VertexInput};
        let bytes = |floats: &[f32]| floats.iter().flat_map(|float| float.to_ne_bytes()).collect::<Vec<u8>>();
        let uniforms = a::Uniforms { a: 1., b: [2., 3., 4.], m: [[5., 6.], [7., 8.]] };
        assert_eq!(bytes(&[1., 0., 0., 0., 2., 3., 4., 0., 5., 6., 0., 0., 7., 8., 0., 0.]), uniforms.to_std140());
        assert_eq!(bytes(&[1., 2., 3., 4., 5., 6., 7., 8.]), uniforms.to_skia());
        assert_eq!(long_frag::Uniforms::default().to_std140(), [0; 40 * 40 * 16]);
        assert_eq!(long_frag::B::default().to_std430::<Vec<u8>>(), []);
        let vertex = VertexInput { at: [1., 2., 3.], uv: [[4., 5.], [6., 7.]], w: 8. };
        assert_eq!(bytes(&[1., 2., 3., 4., 5., 6., 7., 8.]), vertex.to_bytes());
        assert_eq!([VertexInput::AT_OFFSET, VertexInput::UV_OFFSET, VertexInput::W_OFFSET, VertexInput::SIZE], [0, 12, 28, 32]);",
    );
}
