//! WGSL states no offsets, so the ones that follow from its types must be the reflection's.

use naga::{Handle, Module, Type, TypeInner};
use sksl::Options;

use crate::read_back;

/// The offset of what `path` names in a block. A number in it is an index.
fn offset(module: &Module, mut ty: Handle<Type>, path: &str) -> u32 {
    let mut total = 0;
    for step in path.split('.') {
        match module.types[ty].inner {
            TypeInner::Struct { ref members, .. } => {
                let member = match step.parse::<usize>() {
                    Ok(index) => &members[index],
                    Err(_) => members.iter().find(|member| member.name.as_deref() == Some(step)).expect(step),
                };
                (total, ty) = (total + member.offset, member.ty);
            }
            TypeInner::Array { base, stride, .. } => {
                (total, ty) = (total + stride * step.parse::<u32>().unwrap(), base)
            }
            TypeInner::Matrix { rows, .. } => {
                total += 4 * (rows as u32).next_power_of_two() * step.parse::<u32>().unwrap()
            }
            _ => panic!("`{step}` is part of nothing"),
        }
    }
    total
}

#[track_caller]
fn assert_offsets(source: &str, options: &Options, block: &str, expected: &[(&str, u32)]) {
    let (module, translation) = read_back(source, options);
    let name = &translation.resource(block).unwrap().name;
    let (_, global) =
        module.global_variables.iter().find(|(_, global)| global.name.as_ref() == Some(name)).unwrap();
    let found: Vec<_> = expected.iter().map(|&(path, _)| (path, offset(&module, global.ty, path))).collect();
    assert_eq!(found, expected);
}

#[test]
fn uniforms_keep_their_std140_offsets() {
    let source = "struct Small { float x; };
        struct Nest { float2x2 m; Small small[2]; float2 pairs[2]; };
        uniform float first; uniform Small lone; uniform float after; uniform int counts[3];
        uniform Nest nests[2]; layout(offset = 1028) uniform float far;
        void main() { Nest nest = nests[counts[1]]; sk_FragColor = half4(half(nest.m[counts[2]].y + far)); }";
    let expected = [
        ("lone.x", 16),
        ("after", 32),
        ("counts.2", 80),
        ("nests.0.m.1", 112),
        ("nests.0.small.1.x", 144),
        ("nests.1.pairs.1", 272),
        ("far", 1028),
    ];
    assert_offsets(source, &Options::new(), "_UniformBuffer", &expected);
}

#[test]
fn buffers_and_push_constants_keep_their_std430_offsets() {
    let source = "buffer Data { float head; layout(offset = 40) float2 pair; float rest[]; };
        layout(vulkan, push_constant) uniform Push { int at; float3 axes[2]; layout(offset = 64) float2x2 m[2]; };
        void main() { rest[at] = axes[at].x + m[at][1].y; }";
    assert_offsets(source, &Options::new(), "Data", &[("pair", 40), ("rest.3", 60)]);
    assert_offsets(source, &Options::new(), "Push", &[("axes.1", 32), ("m.1.1", 88)]);
}

#[test]
fn rt_flip_lies_where_it_is_asked_to() {
    let source = "uniform half gain; void main() { sk_FragColor = half4(sk_FragCoord) * gain; }";
    let options = Options::new().rt_flip(true).rt_flip_offset(16384);
    assert_offsets(source, &options, "_UniformBuffer", &[("u_skRTFlip", 16384)]);
}

#[test]
fn stripped_blocks_of_one_shape_stay_what_they_are() {
    let source = "uniform A { float4 x; } a; readonly buffer B { float4 x; } b; buffer C { float4 x; } c;
        void main() { c.x = a.x + b.x; }";
    let (module, _) = read_back(source, &Options::new().strip(true));
    let mut spaces: Vec<_> =
        module.global_variables.iter().map(|(_, global)| (global.binding, global.space)).collect();
    spaces.sort();
    let storage = |access| naga::AddressSpace::Storage { access };
    let (load, store) = (naga::StorageAccess::LOAD, naga::StorageAccess::STORE);
    let spaces: Vec<_> = spaces.into_iter().map(|(_, space)| space).collect();
    assert_eq!(spaces, [naga::AddressSpace::Uniform, storage(load), storage(load | store)]);
}
