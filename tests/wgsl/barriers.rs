//! WGSL wants proof that all invocations reach a barrier together.

use sksl_tests::compile::{Config, Source};
use sksl_tests::gpu::Resources;
use sksl_tests::route::Route;

use crate::{assert_accepted, assert_refused};

const FILE: &str = "barriers.compute";

fn shader(declarations: &str, body: &str) -> String {
    format!(
        "layout(local_size_x = 4) in;
         layout(binding = 0) buffer Results {{ uint results[]; }};
         layout(binding = 1) uniform Settings {{ uint rounds; }};
         layout(binding = 2) readonly buffer Counts {{ uint counts[]; }};
         workgroup uint tile[4];
         {declarations}
         void main() {{ uint lane = sk_LocalInvocationIndex; {body} }}"
    )
}

fn with_barriers_up_to(bound: &str) -> String {
    format!("for (uint i = 0; i < {bound}; i++) {{ results[lane] += i; storageBarrier(); }}")
}

#[test]
fn what_is_the_same_for_a_workgroup_may_decide() {
    let declarations = "const uint STEPS[3] = uint[3](1, 4, 2);
        const float2x2 GRID = float2x2(1, 2, 3, 4);
        uint limit = 3;
        noinline uint step(uint at) { return STEPS[at]; }
        noinline uint group() { return sk_WorkgroupID.x + limit; }
        noinline uint raise() { return limit += rounds; }";
    let bounds = [
        "STEPS[rounds]",
        "uint(GRID[rounds].y)",
        "step(i)",
        "sk_WorkgroupID.y",
        "sk_NumWorkgroups.x",
        "counts[sk_WorkgroupID.x]",
        "group()",
        "raise()",
    ];
    for bound in bounds {
        // Calls under a condition that varies must not spoil what they only read.
        let body =
            format!("if (lane == 0) results[0] = step(lane) + group(); {}", with_barriers_up_to(bound));
        assert_accepted(FILE, &shader(declarations, &body));
    }
}

#[test]
fn invocations_come_together_again() {
    let declarations = "uint first(uint n) { if (n > 2) return 1; return n; }";
    let bodies = [
        "if (lane > 1) tile[lane] = 1;",
        "for (uint i = 0; i < lane; i++) { if (tile[i] > 0) continue; if (i > rounds) break; tile[i] = 1; }",
        "switch (int(lane)) { case 0: tile[0] = 1; case 1: if (rounds > lane) break; default: tile[1] = 2; }",
        "tile[lane] = first(lane);",
        "uint n = lane; tile[n] = 1; n = rounds; if (n > 1) return;",
    ];
    for body in bodies {
        assert_accepted(FILE, &shader(declarations, &format!("{body} workgroupBarrier();")));
    }
}

#[test]
fn what_may_vary_is_refused_by_name() {
    const LANE: &str = "sk_LocalInvocationIndex";
    let declarations = "uint seen;
        noinline void wait() { workgroupBarrier(); }
        noinline void copy(uint from, out uint to) { to = from; }
        noinline void note(uint value) { seen = value; }";
    let cases = [
        ("if (lane > 1) return; wait();", LANE),
        ("if (tile[0] > 0) wait();", "tile"),
        ("if (results[0] > 0) wait();", "Results"),
        ("if (counts[lane] > 0) wait();", LANE),
        ("uint n = 0; if (lane > 1) n = 1; if (n > 0) wait();", LANE),
        ("uint n; copy(lane, n); if (n > 0) wait();", LANE),
        ("note(lane); if (seen > 0) wait();", LANE),
        ("uint n = 1; for (uint i = 0; i < n; i++) { wait(); n = lane; }", LANE),
        ("do { wait(); } while (lane > rounds);", LANE),
        ("for (uint i = 0; i < rounds; i++) { wait(); if (lane > i) break; }", LANE),
        ("uint n = 0; switch (int(rounds)) { case 0: n = lane; break; } if (n > 0) wait();", LANE),
    ];
    for (body, word) in cases {
        assert_refused(FILE, &shader(declarations, body), word);
    }
}

#[test]
fn globals_keep_their_values_as_locals() {
    let source = Source::new(
        FILE,
        "layout(local_size_x = 2) in;
         layout(binding = 0) buffer Results { uint results[]; };
         const uint STEPS[2] = uint[2](2, 3);
         uint total = 100, rounds = 0;
         noinline void add(uint amount) { total += amount + sk_LocalInvocationIndex; }
         noinline void pass(uint at) { rounds = STEPS[at]; }
         noinline void run() { for (uint i = 0; i < rounds; i++) { add(rounds); workgroupBarrier(); } }
         void main() {
             pass(sk_WorkgroupID.x);
             run();
             results[sk_GlobalInvocationID.x] = total;
         }",
    );
    let config = Config { route: Route::Wgsl, ..Config::default() };
    let run = config.at_each_level([&source], |[module]| {
        let results = Resources::new().storage_buffer(0, vec![0; 4]).dispatch(&module.words, [2, 1, 1])?;
        assert_eq!(results.buffer(0), [104, 106, 109, 112]);
        Ok(())
    });
    run.unwrap();
}
