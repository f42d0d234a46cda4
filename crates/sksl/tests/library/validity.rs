//! Constructs that the execution tests do not run pass `spirv-val`, at both levels, in the oldest and
//! the newest environment.

use rspirv::spirv::Op;
use sksl::{Kind, OptLevel, Options};

use crate::module::Module;

/// Each module must also have the instruction that its case is about.
macro_rules! valid {
    ($($name:ident: $kind:ident, $opcode:ident, $source:literal;)*) => {$(
        #[test]
        fn $name() {
            assert_valid(Kind::$kind, Op::$opcode, $source);
        }
    )*};
}

fn assert_valid(kind: Kind, opcode: Op, source: &str) {
    for level in [OptLevel::O0, OptLevel::O1] {
        for env in ["vulkan1.0", "vulkan1.3"] {
            let module = Module::for_env(source, Options::new().kind(kind).opt_level(level), env);
            assert_ne!(module.count(opcode), 0, "no {opcode:?} at {level:?}");
        }
    }
}

valid! {
    rectangle_sampler: Fragment, TypeSampledImage,
        "sampler2DRect s;
         void main() { sk_FragColor = sample(s, sk_FragCoord.xy) + sample(s, sk_FragCoord.xyw); }";
    external_sampler: Fragment, ImageSampleImplicitLod,
        "samplerExternalOES s; void main() { sk_FragColor = sample(s, sk_FragCoord.xy); }";
    multisampled_subpass_input: Fragment, ImageRead,
        "layout(input_attachment_index=1) subpassInputMS s;
         noinline half4 load(subpassInputMS from) { return subpassLoad(from, 2); }
         void main() { sk_FragColor = load(s); }";
    sample_masks: Fragment, BitwiseAnd,
        "noinline void clip(inout uint mask) { mask &= 5; }
         void main() { sk_SampleMask = sk_SampleMaskIn; clip(sk_SampleMask); }";
    secondary_colour: Fragment, Store,
        "void main() { sk_FragColor = half4(1); sk_SecondaryFragColor.ba = sk_FragColor.rg; }";
    output_blocks_and_structs: Vertex, TypeStruct,
        "struct Light { float3 to; int id; };
         out Light light; out Surface { float2 uv; float3x3 frame; } surface;
         void main() {
             light = Light(float3(1), 2); surface.frame = float3x3(1); sk_Position = float4(1);
         }";
    input_blocks_and_structs: Fragment, TypeStruct,
        "struct Light { float3 to; int id; };
         in Light light; in Surface { layout(location=4) float2 uv; int layer; };
         void main() { sk_FragColor = half4(uv, layer, light.id); }";
    arrays_of_blocks: Fragment, AccessChain,
        "uniform Tint { half4 color; } tints[2]; buffer Data { half4 items[]; } data[3];
         void main() { sk_FragColor = tints[1].color + data[2].items[int(sk_FragCoord.x)]; }";
    sample_in_vertex: Vertex, ImageSampleExplicitLod,
        "sampler2D s;
         void main() { sk_Position = sample(s, float2(0)) + sample(s, float3(1), 0.5); }";
    sample_in_compute: Compute, ImageSampleExplicitLod,
        "layout(local_size_x=1) in; sampler2D s; buffer Out { half4 color; };
         void main() { color = sample(s, float2(0)); }";
    atomics_as_arguments: Compute, AtomicIAdd,
        "layout(local_size_x=4) in;
         struct Tally { atomicUint hits; };
         workgroup atomicUint local; buffer Totals { Tally tally; atomicUint bins[4]; };
         noinline uint bump(atomicUint counter) { return atomicAdd(counter, 1); }
         noinline void count(inout Tally t) { bump(t.hits); }
         void main() { bump(bins[bump(local)]); count(tally); }";
    unsized_arrays_as_arguments: Compute, TypeRuntimeArray,
        "layout(local_size_x=4) in;
         buffer A { float a[]; }; buffer B { int n; float b[]; };
         noinline float at(float list[], int i) { return list[i]; }
         noinline void shift(inout float list[]) { list[0] = at(list, 1); }
         void main() { shift(a); shift(b); a[2] = at(b, n); }";
    endless_for: Fragment, LoopMerge,
        "void main() { for (;;) { sk_FragColor += half4(1); } }";
    endless_loop_in_a_callee: Fragment, LoopMerge,
        "half spin(half x) { while (true) { if (x > 1) continue; x++; } return x; }
         void main() { sk_FragColor = half4(spin(half(sk_FragCoord.x))); }";
    loop_that_only_discards: Fragment, Kill,
        "void main() { do { for (;;) { discard; } } while (true); }";
}
