//! A program that is defined stays so: what its guards skip is skipped, and shared memory is touched only
//! as it says. No device shows these faults reliably, so the modules are read instead.

use rspirv::dr::{Instruction, Operand};
use rspirv::spirv::Decoration::Coherent;
use rspirv::spirv::{Capability, Op, StorageClass};
use sksl::{OptLevel, Options};

use crate::module::Module;

/// A compute program that runs `body`, which gives `result` its value.
fn program(body: &str) -> String {
    format!(
        "layout(local_size_x=8) in;
         uniform int i; uniform uint u; uniform float x; uniform float y; uniform float3 v;
         buffer Data {{ float4 stored; float list[]; }};
         buffer Out {{ float answer; }};
         uniform Light {{ float power; }} lights[2];
         workgroup float total; workgroup float4 lanes; workgroup float2x2 columns;
         void main() {{ float result = 0; bool ok = y > 7; {body} answer = result; }}"
    )
}

fn guarded(value: &str) -> Module {
    Module::of(&program(&format!("if (ok) {{ result = float({value}); }}")))
}

#[test]
fn what_can_be_undefined_stays_behind_its_guard() {
    let integers = ["7 / i", "7 % i", "7 / u", "7 % u", "(int2(i) / int2(2, -1)).y", "1 << i", "u >> u"];
    let floats =
        ["int(x)", "uint(x)", "1 / x", "mod(1, x)", "v[i]", "sqrt(x)", "log(x)", "pow(x, y)", "asin(x)"];
    let ranges = ["clamp(1, x, y)", "smoothstep(x, y, 1)", "normalize(v).x", "ldexp(x, i)", "atan(x, y)"];
    let memory = ["total", "stored.x", "list[3]", "lights[1].power"];
    for value in [&integers[..], &floats, &ranges, &memory].concat() {
        let module = guarded(value);
        assert_eq!([Op::BranchConditional, Op::Select].map(|op| module.count(op)), [1, 0], "{value}");
    }
}

#[test]
fn what_is_always_defined_needs_no_branch() {
    for value in
        ["i / 3", "i % 3", "u >> 4", "x / 3", "x * y + 1", "saturate(x)", "smoothstep(0, 1, x)", "sin(x)"]
    {
        assert_eq!(guarded(value).count(Op::BranchConditional), 0, "{value}");
    }
}

#[test]
fn every_kind_of_guard_protects_a_divisor_that_inlining_shows_to_be_zero() {
    for guard in ["ok ? i / zero : 0", "ok && i / zero > 1", "ok || i % zero > 1"] {
        let module = Module::of(&program(&format!("int zero = 0; result = float({guard});")));
        assert_eq!(module.count(Op::BranchConditional), 1, "{guard}");
    }
}

#[test]
fn a_derivative_stays_behind_its_guard() {
    let module = Module::of("in half h; void main() { sk_FragColor = half4(h > 0 ? dFdx(h) : 0); }");
    assert_eq!(module.count(Op::BranchConditional), 1);
}

fn definition(module: &Module, id: u32) -> &Instruction {
    module.0.all_inst_iter().find(|instruction| instruction.result_id == Some(id)).unwrap()
}

#[test]
fn no_pointer_is_made_to_an_element_that_may_not_exist() {
    for value in ["list[3]", "lights[1].power"] {
        let module = guarded(value);
        let blocks = &module.0.functions[0].blocks;
        let is_element =
            |chain: &&Instruction| chain.class.opcode == Op::AccessChain && chain.operands.len() == 3;
        let elements = |block: usize| blocks[block].instructions.iter().filter(is_element).count();
        assert_eq!([elements(0), elements(1)], [0, 1], "{value}");
    }
}

#[test]
fn only_the_named_parts_of_shared_memory_are_read() {
    let bodies = [
        "result = lanes.x;",
        "result = length(stored.zy);",
        "lanes.yw += 1;",
        "int k = i; result = lanes[k++];",
        "int k = i; result = columns[k++].y;",
    ];
    for (body, level) in bodies.into_iter().flat_map(|body| [(body, OptLevel::O0), (body, OptLevel::O1)]) {
        let module = Module::with(&program(body), Options::new().opt_level(level));
        for load in module.0.all_inst_iter().filter(|instruction| instruction.class.opcode == Op::Load) {
            let ty = definition(&module, load.result_type.unwrap()).class.opcode;
            assert!(matches!(ty, Op::TypeFloat | Op::TypeInt), "{body} loads a {ty:?} at {level:?}");
        }
    }
}

#[test]
fn a_copy_of_push_constants_is_indexed_in_their_stead() {
    let module = Module::of(
        "struct Ramp { half4 stops[3]; };
         layout(vulkan, push_constant) uniform Push { Ramp ramp; };
         flat in int stop;
         half4 at(half4 stops[3]) { return stops[stop]; }
         half4 along(Ramp r) { return at(r.stops); }
         void main() { sk_FragColor = along(ramp); }",
    );
    let chains = module.0.all_inst_iter().filter(|instruction| instruction.class.opcode == Op::AccessChain);
    let is_dynamic = |chain: &&Instruction| {
        chain.operands[1..]
            .iter()
            .any(|index| definition(&module, index.unwrap_id_ref()).class.opcode != Op::Constant)
    };
    let class = |chain: &Instruction| definition(&module, chain.result_type.unwrap()).operands[0].clone();
    let classes: Vec<_> = chains.filter(is_dynamic).map(class).collect();
    assert_eq!(classes, [Operand::StorageClass(StorageClass::Function)]);
}

#[test]
fn buffers_are_coherent_where_a_storage_barrier_can_run() {
    for (call, is_coherent) in [("wait()", true), ("workgroupBarrier()", false)] {
        let source = format!(
            "layout(local_size_x=2) in;
             buffer Pair {{ int first; int second; }}; readonly buffer Seed {{ int seed; }};
             uniform Step {{ int stride; }};
             noinline void wait() {{ storageBarrier(); }}
             void main() {{ first = seed; {call}; second = first + stride; }}"
        );
        for env in ["vulkan1.0", "vulkan1.3"] {
            let module = Module::for_env(&source, Options::new(), env);
            let found = ["first", "second", "seed", "stride"].map(|member| module.has(member, Coherent));
            assert_eq!(found, [is_coherent, is_coherent, false, false], "{call} in {env}");
        }
    }
}

#[test]
fn a_run_time_index_into_an_array_of_blocks_asks_for_its_capability() {
    let cases = [
        ("lights[i].levels[0]", Some(Capability::UniformBufferArrayDynamicIndexing)),
        ("logs[i].entries[0]", Some(Capability::StorageBufferArrayDynamicIndexing)),
        ("head(logs[i].entries)", Some(Capability::StorageBufferArrayDynamicIndexing)),
        ("lights[1].levels[i] + logs[1].entries[i]", None),
    ];
    for (value, capability) in cases {
        let source = format!(
            "uniform int i; uniform Light {{ half levels[2]; }} lights[2]; buffer Log {{ half entries[]; }} logs[2];
             noinline half head(half list[]) {{ return list[0]; }}
             void main() {{ sk_FragColor = half4({value}); }}"
        );
        for (level, env) in [(OptLevel::O0, "vulkan1.3"), (OptLevel::O1, "vulkan1.0")] {
            let module = Module::for_env(&source, Options::new().opt_level(level), env);
            let added = module.0.capabilities[1..]
                .iter()
                .map(|capability| capability.operands[0].unwrap_capability());
            assert_eq!(Vec::from_iter(added), Vec::from_iter(capability), "{value}");
        }
    }
}
