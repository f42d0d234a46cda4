//! `skslc render`: the pixels that it draws, and what it says.

#[path = "render_cpu.rs"]
mod cpu;
#[path = "render_gallery.rs"]
mod gallery;
#[path = "render_images.rs"]
mod images;
#[path = "render_uniforms.rs"]
mod uniforms;
#[path = "render_watch.rs"]
mod watch;

use std::io::Cursor;

use crate::support::{BAD, Folder, Run};

const RED: &str = "half4 main(float2 p) { return half4(1, 0, 0, 1); }";

/// A PNG that `render` wrote.
struct Png {
    size: (u32, u32),
    frames: Vec<Vec<[u8; 4]>>,
    /// In seconds, if it is animated.
    delay: Option<f32>,
}

impl Png {
    fn decode(bytes: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
        assert_eq!(reader.output_color_type(), (png::ColorType::Rgba, png::BitDepth::Eight));
        let info = reader.info().clone();
        let frame = |_| {
            let mut pixels = vec![[0; 4]; (info.width * info.height) as usize];
            reader.next_frame(pixels.as_flattened_mut()).unwrap();
            pixels
        };
        let frames = (0..info.animation_control.map_or(1, |control| control.num_frames)).map(frame).collect();
        let delay =
            info.frame_control.map(|control| f32::from(control.delay_num) / f32::from(control.delay_den));
        Self { size: info.size(), frames, delay }
    }
}

/// Draws without a message, to standard output.
#[track_caller]
fn draw_with(folder: &Folder, arguments: &str, device: &str) -> Png {
    Png::decode(&folder.run(&format!("render {arguments} --device {device} -o -")).succeeds())
}

/// What both devices draw.
#[track_caller]
fn draw(folder: &Folder, arguments: &str) -> Png {
    let [cpu, gpu] = ["cpu", "gpu"].map(|device| draw_with(folder, arguments, device));
    assert_near(&cpu.frames.concat(), &gpu.frames.concat(), 1);
    cpu
}

#[track_caller]
fn pixels(source: &str, arguments: &str) -> Vec<[u8; 4]> {
    draw(&Folder::with(&[("a.sksl", source)]), &format!("a.sksl {arguments}")).frames.remove(0)
}

#[track_caller]
fn assert_near(found: &[[u8; 4]], expected: &[[u8; 4]], tolerance: u8) {
    let mut pairs = found.as_flattened().iter().zip(expected.as_flattened());
    let is_near = found.len() == expected.len() && pairs.all(|(a, b)| a.abs_diff(*b) <= tolerance);
    assert!(is_near, "found {found:?}, expected {expected:?}");
}

#[test]
fn coordinates_are_pixel_centres_from_the_top_left() {
    let found = pixels("half4 main(float2 p) { return half4(p * 20 / 255, 0, 1); }", "--size 2x2");
    assert_eq!(found, [[10, 10, 0, 255], [30, 10, 0, 255], [10, 30, 0, 255], [30, 30, 0, 255]]);
}

#[test]
fn a_picture_of_several_bands_has_every_row_in_its_place() {
    let source =
        "half4 main(float2 p) { return half4(mod(floor(p), 256) / 255, floor(p.y / 256) / 255, 1); }";
    let expected =
        (0..600u32).flat_map(|y| (0..1001u32).map(move |x| [x as u8, y as u8, (y >> 8) as u8, 255]));
    assert!(pixels(source, "--size 1001x600").into_iter().eq(expected));
}

#[test]
fn alpha_is_straight_and_wild_values_are_clamped() {
    let source = "uniform float zero;
        half4 main(float2 p) {
            if (p.x < 1) return half4(0.6, 0.2, 0.8, 1) * 0.02;
            if (p.x < 2) return half4(7, -3, 0.2, 2);
            if (p.x < 3) return half4(zero / zero, 1 / zero, -1 / zero, 1);
            return p.x < 4 ? half4(1, 1, 1, zero / zero) : half4(1, 1, 1, -1);
        }";
    let expected = [[153, 51, 204, 5], [255, 0, 51, 255], [0, 255, 0, 255], [0; 4], [0; 4]];
    assert_eq!(pixels(source, "--size 5x1 --uniform zero=0 --allow warnings"), expected);
}

#[test]
fn frames_follow_the_time() {
    let source = "uniform float iTime; uniform int iFrame;
        half4 main(float2 p) { return half4(iTime * 100 / 255, float(iFrame) / 255, 0, 1); }";
    let folder = Folder::with(&[("a.sksl", source)]);
    let png = draw(&folder, "a.sksl --size 1 --time 1 --frames 3 --fps 4");
    assert_eq!(png.frames, [[[100, 4, 0, 255]], [[125, 5, 0, 255]], [[150, 6, 0, 255]]]);
    assert_eq!((png.delay, draw(&folder, "a.sksl --size 1").delay), (Some(0.25), None));
}

#[test]
fn a_fragment_program_gets_the_inputs_of_a_flat_sheet() {
    let source = "in float2 uv; noperspective in half4 colour; in float3 worldNormal; in int id;
        void main() {
            if (sk_FragCoord.x > 3) discard;
            sk_FragColor = sk_FragCoord.x < 1 ? half4(half2(uv), half(id), 1)
                         : sk_FragCoord.x < 2 ? colour : half4(half3(worldNormal), 1);
        }";
    let expected = [[32, 128, 0, 255], [96, 128, 255, 255], [0, 0, 255, 255], [0; 4]];
    assert_near(&pixels(source, "--size 4x1"), &expected, 1);
    let own_output = "layout(location = 1) out half4 c; void main() { c = half4(0, 1, 0, 1); }";
    assert_eq!(pixels(own_output, "--size 1"), [[0, 255, 0, 255]]);
}

#[test]
fn without_flags_it_says_what_it_made_up() {
    let source = "uniform shader image; uniform float2 size; uniform half gain; uniform half3 tint;
        half4 main(float2 p) { return image.eval(p) + gain * tint.rgb1 * half(size.x); }";
    let folder =
        Folder::with(&[("a.sksl", source), ("clear.sksl", "half4 main(float2 p) { return half4(0); }")]);
    assert_eq!(
        folder.run("render a.sksl -o a.png").exits(0),
        "note: left at zero: `gain` and `tint`; set with `--uniform NAME=V,...`\n\
         note: given a test picture: `image`; set with `--image NAME=FILE`\n"
    );
    let png = Png::decode(&folder.read("a.png"));
    assert_eq!(png.size, (512, 512));
    assert!(std::collections::HashSet::<_>::from_iter(&png.frames[0]).len() > 1000);
    let notes = folder.run("render clear.sksl -o a.png --size 1 --frames 2").exits(0);
    assert!(notes.contains("no uniform follows the time") && notes.contains("fully transparent"), "{notes}");
}

#[test]
fn what_cannot_be_drawn_is_one_line_and_leaves_the_output() {
    let folder = Folder::with(&[
        ("red.sksl", RED),
        ("bad.sksl", BAD),
        ("a.vert", "void main() { sk_Position = float4(0); }"),
        ("a.compute", "layout(local_size_x = 1) in; void main() {}"),
        (
            "a.mfrag",
            "struct Varyings { float2 position; }; float2 main(const Varyings v) { return float2(0); }",
        ),
        ("mute.frag", "void main() {}"),
        ("int.frag", "out int id; void main() { id = 1; }"),
        (
            "far.frag",
            "layout(binding = 99999999) sampler2D s; void main() { sk_FragColor = sample(s, float2(0)); }",
        ),
        ("a.png", "old"),
    ]);
    for (arguments, status, message) in [
        ("a.vert", 2, "this is a vertex program"),
        ("a.compute", 2, "this is a compute program"),
        ("mute.frag --device gpu", 1, "writes no colour"),
        ("int.frag --device gpu", 1, "must be a `half4` or a `float4`"),
        ("mute.frag --device cpu --message-format short", 1, "writes no colour"),
        ("int.frag --device cpu --message-format short", 1, "must be a `half4` or a `float4`"),
        ("red.sksl --probe 1", 2, "`--probe` takes X,Y"),
        ("red.sksl --precision half --device gpu", 2, "need the evaluator"),
        ("far.frag --size 1 --device gpu", 1, "99999999"),
        ("bad.sksl --message-format short", 1, "E0201"),
        ("red.sksl --size 1000000x1", 2, "the picture is 1000000x1, and the limit of"),
        ("red.sksl --size 0x4", 2, "`--size` takes WxH"),
        ("red.sksl --time nan", 2, "`--time` takes"),
        ("red.sksl --frames 0", 2, "`--frames` takes"),
        ("red.sksl --fps 0", 2, "`--fps` takes"),
        ("red.sksl --uniform a", 2, "`--uniform` takes"),
        ("red.sksl --image a.png", 2, "`--image` takes"),
        ("red.sksl --image a=a.png", 2, "would overwrite the input `a.png`"),
        ("- --watch", 2, "`--watch` needs"),
    ] {
        folder.run(&format!("render {arguments} -o a.png")).fails(status, message);
    }
    folder.run("render a.mfrag -o a.png").fails(2, "this is a mesh program");
    folder.run("render red.sksl -o red.sksl").fails(2, "would overwrite");
    folder.run("render red.sksl -o bad.sksl").fails(2, "use `-o bad.png`");
    folder.run("render red.sksl -o a.JPG").fails(2, "writes a PNG");
    folder.run("render red.sksl --size 1 -o missing/a.png").fails(3, "cannot write");
    assert_eq!(folder.read("a.png"), b"old");
}

#[test]
fn the_source_can_be_piped() {
    let png = Png::decode(&Folder::with(&[]).pipe(RED, "render - -o - --size 1").succeeds());
    assert_eq!(png.frames, [[[255, 0, 0, 255]]]);
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_driver_only_the_gpu_is_missing() {
    let folder = Folder::with(&[("red.sksl", RED)]);
    let nothing = folder.path("nothing.json");
    let run = |arguments| {
        Run::of(folder.command(arguments).env("VK_DRIVER_FILES", &nothing).env("VK_ICD_FILENAMES", &nothing))
    };
    for arguments in
        ["render red.sksl -o a.png --device gpu", "render red.sksl -o a.png --device gpu --watch"]
    {
        run(arguments).fails(2, "mesa-vulkan-drivers");
    }
    assert_eq!(Png::decode(&run("render red.sksl --size 1 -o -").succeeds()).frames, [[[255, 0, 0, 255]]]);
}
