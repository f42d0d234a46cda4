//! `--uniform`, and the uniforms that are filled in.

use super::pixels;
use crate::support::Folder;

const EFFECT: &str = "
    uniform int2 n; uniform float weights[3]; uniform float2x2 m; uniform float3x3 big[2];
    layout(color) uniform half4 tint; uniform half3 ramp[2];
    half4 main(float2 p) {
        if (p.x < 1) return half4(float3(n.x, -n.y, weights[2]) / 255, 1);
        if (p.x < 2) return half4(float3(m[0][1], m[1][0], big[1][2][1]) / 255, 1);
        return p.x < 3 ? tint.rga1 : ramp[1].rgb1;
    }";

const BLOCKS: &str = "
    struct Light { float3 position; int power; };
    uniform Scene { Light lights[2]; float gain; } scene;
    uniform Other { float gain; uint count; };
    layout(vulkan, push_constant) uniform Pushed { float2 shift; float more[2]; } pushed;
    readonly buffer Data { float3 points[]; };
    void main() {
        float3 c = sk_FragCoord.x < 1 ? float3(scene.lights[0].position.z, scene.lights[1].power, scene.gain)
                 : sk_FragCoord.x < 2 ? float3(gain, count, points[1].z)
                 : float3(pushed.shift, pushed.more[1]);
        sk_FragColor = half4(half3(c / 255), 1);
    }";

fn flags(values: &str) -> String {
    values.split_whitespace().flat_map(|value| [" --uniform ", value]).collect()
}

#[test]
fn values_are_packed_by_type() {
    let values = "n=1,-2 weights=9,9,3 m=9,4,5,9 big[1]=0,0,0,0,0,0,0,6,0 tint=#10203080 ramp=#000,#f80";
    let expected = [[1, 2, 3, 255], [4, 5, 6, 255], [16, 32, 128, 255], [255, 136, 0, 255]];
    assert_eq!(pixels(EFFECT, &format!("--size 4x1 {}", flags(values))), expected);
}

#[test]
fn blocks_buffers_and_push_constants_are_set_by_path() {
    let values = "lights[0]=0,0,1,0 scene.lights[1].power=2 scene.gain=3 Other.gain=4 count=5 \
                  points=0,0,0,0,0,6 pushed.shift=7,8 more=0,9";
    let expected = [[1, 2, 3, 255], [4, 5, 6, 255], [7, 8, 9, 255]];
    assert_eq!(pixels(BLOCKS, &format!("--size 3x1 {}", flags(values))), expected);
}

#[test]
fn the_usual_uniforms_are_filled_in_unless_given() {
    for (declaration, value) in [
        ("float3 iResolution; uniform float iTime", "iResolution.xy * iResolution.z, iTime"),
        ("float2 u_resolution; uniform half u_time", "u_resolution, u_time"),
        ("int2 uResolution; uniform float time", "uResolution, time"),
        ("half2 size; uniform float uTime", "size, uTime"),
    ] {
        let source =
            format!("uniform {declaration}; half4 main(float2 p) {{ return (float3({value}) / 255).xyz1; }}");
        assert_eq!(pixels(&source, "--size 3x2 --time 7")[0], [3, 2, 7, 255], "{declaration}");
    }
    let source = "uniform float2 resolution; half4 main(float2 p) { return (resolution / 255).xy01; }";
    assert_eq!(pixels(source, "--size 1 --uniform resolution=8,9"), [[8, 9, 0, 255]]);
}

#[test]
fn a_mistake_names_the_fix() {
    let folder = Folder::with(&[("a.rts", EFFECT), ("b.frag", BLOCKS)]);
    for (file, value, message) in [
        ("a.rts", "tnit=1", "no uniform `tnit`; did you mean `tint`?"),
        ("a.rts", "zzzzzz=1", "it has `n`, `weights`, `m`, `big`, `tint` and `ramp`"),
        ("a.rts", "tint=1,1,1", "`tint` is a `half4`, which takes 4 values, not 3"),
        ("a.rts", "weights=", "`weights` is a `float[3]`, which takes 3 values, not 0"),
        ("a.rts", "weights[3]=1", "an index of `weights` is from 0 to 2"),
        ("a.rts", "weights[0]=1e99", "`1e99` is not a finite number"),
        ("a.rts", "n=1,0.5", "`0.5` is not a whole number"),
        ("a.rts", "n=#fff", "needs a vector of three or four floats"),
        ("a.rts", "tint=#éé", "is not a colour"),
        ("a.rts", "ramp[0]=#ffffff80", "has an alpha"),
        ("a.rts", "tint.x=1", "has no part `.x`"),
        ("b.frag", "gain=1", "`gain` is in several blocks: `scene.gain` and `Other.gain`"),
        ("b.frag", "count=-1", "without a sign"),
        ("b.frag", "lights.power=1", "as in `lights[0].power`"),
        (
            "b.frag",
            "scene.lights[0].powre=1",
            "`scene.lights[0]` has no field `powre`; did you mean `power`?",
        ),
        ("b.frag", "points=1,2", "takes 3 values for each element, not 2"),
    ] {
        folder.run(&format!("render {file} -o a.png --uniform {value}")).fails(2, message);
    }
}

#[test]
fn the_vulkan_extension_adds_bools_and_arrays_of_arrays() {
    let source = "#extension skslc_vulkan : enable
        uniform bool2 flags; uniform int grid[2][3];
        void main() { sk_FragColor = float4(grid[0][2], grid[1][1], flags.y && !flags.x ? 9 : 0, 255) / 255; }";
    let values = flags("flags=0,true grid=1,2,3,4,5,6 grid[1][1]=7");
    assert_eq!(pixels(source, &format!("--size 1 {values}")), [[3, 7, 9, 255]]);
}
