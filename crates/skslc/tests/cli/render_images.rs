//! `--image`: decoding, and how a shader samples the result.

use png::{BitDepth, ColorType};

use super::{assert_near, draw};
use crate::support::Folder;

const COPY: &str = "uniform shader image; half4 main(float2 p) { return image.eval(p); }";

/// A PNG of one row.
fn png(width: u32, colour: ColorType, depth: BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[10, 20, 30, 40, 50, 60][..]);
        encoder.set_trns(&[255, 128][..]);
    }
    encoder.write_header().and_then(|mut writer| writer.write_image_data(samples)).unwrap();
    bytes
}

fn rgba(pixels: &[[u8; 4]]) -> Vec<u8> {
    png(pixels.len() as u32, ColorType::Rgba, BitDepth::Eight, pixels.as_flattened())
}

#[test]
fn every_form_of_png_comes_back_as_it_went_in() {
    let folder = Folder::with(&[("a.sksl", COPY)]);
    for (colour, depth, samples, expected) in [
        (
            ColorType::Rgba,
            BitDepth::Eight,
            &[200, 100, 50, 3, 1, 2, 3, 255][..],
            [[200, 100, 50, 3], [1, 2, 3, 255]],
        ),
        (
            ColorType::Rgb,
            BitDepth::Sixteen,
            &[1, 1, 2, 2, 3, 3, 255, 255, 0, 0, 0, 200],
            [[1, 2, 3, 255], [255, 0, 1, 255]],
        ),
        (ColorType::Grayscale, BitDepth::One, &[0b0100_0000], [[0, 0, 0, 255], [255; 4]]),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, &[90, 128, 7, 255], [[90, 90, 90, 128], [7, 7, 7, 255]]),
        (ColorType::Indexed, BitDepth::Four, &[0x01], [[10, 20, 30, 255], [40, 50, 60, 128]]),
    ] {
        folder.write("in=put.png", png(2, colour, depth, samples));
        assert_eq!(draw(&folder, "a.sksl --image image=in=put.png").frames, [expected], "{colour:?}");
    }
}

#[test]
fn a_jpeg_is_turned_upright() {
    use jpeg_encoder::ColorType::{Luma, Rgb};
    let folder = Folder::with(&[("a.sksl", COPY)]);
    for (colour, left, expected) in
        [(Rgb, &[200, 40, 90][..], [200, 40, 90, 255]), (Luma, &[170], [170, 170, 170, 255])]
    {
        let row = [left.repeat(16), vec![0; 16 * left.len()]].concat();
        let mut bytes = Vec::new();
        let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, 100);
        // One tag: orientation 6, a quarter turn clockwise.
        let exif = b"Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
        encoder.add_app_segment(1, exif).unwrap();
        encoder.encode(&row.repeat(16), 32, 16, colour).unwrap();
        folder.write("photo.jpg", bytes);
        let png = draw(&folder, "a.sksl --image image=photo.jpg");
        assert_eq!(png.size, (16, 32));
        assert_near(&[png.frames[0][15], png.frames[0][31 * 16]], &[expected, [0, 0, 0, 255]], 3);
    }
}

#[test]
fn half_of_a_jpeg_is_refused() {
    let (folder, mut bytes) = (Folder::with(&[("a.sksl", COPY)]), Vec::new());
    let pixels = Vec::from_iter((0..64 * 64u32).map(|number| (number * number) as u8));
    jpeg_encoder::Encoder::new(&mut bytes, 100)
        .encode(&pixels, 64, 64, jpeg_encoder::ColorType::Luma)
        .unwrap();
    folder.write("half.jpg", &bytes[..bytes.len() / 2]);
    folder.run("render a.sksl --image image=half.jpg -o a.png").fails(2, "damaged or unusual JPEG");
}

#[test]
fn images_are_premultiplied_filtered_and_clamped() {
    let effect =
        "uniform shader image; half4 main(float2 p) { return image.eval(float2(5 * p.x - 6.5, -9)); }";
    let program =
        "sampler2D image; void main() { sk_FragColor = sample(image, float2(sk_FragCoord.x - 1, 9)); }";
    let folder = Folder::with(&[("a.rts", effect), ("a.frag", program)]);
    folder.write("in.png", rgba(&[[255, 0, 0, 255], [0, 255, 0, 51]]));
    for file in ["a.rts", "a.frag"] {
        let png = draw(&folder, &format!("{file} --image image=in.png --size 3x1"));
        assert_near(&png.frames[0], &[[255, 0, 0, 255], [212, 42, 0, 153], [0, 255, 0, 51]], 1);
    }
}

#[test]
fn filters_blenders_and_storage_textures_take_their_images() {
    let folder = Folder::with(&[
        ("a.rtcf", "half4 main(half4 c) { return c.bgra; }"),
        ("a.rtb", "half4 main(half4 s, half4 d) { return s + (1 - s.a) * d; }"),
        (
            "a.frag",
            "layout(rgba8) readonly texture2D t; void main() { sk_FragColor = textureRead(t, uint2(0)); }",
        ),
    ]);
    folder.write("red.png", rgba(&[[255, 0, 0, 51]]));
    folder.write("blue.png", rgba(&[[0, 0, 255, 255]]));
    assert_eq!(draw(&folder, "a.rtcf --image sk_Input=red.png").frames, [[[0, 0, 255, 51]]]);
    assert_eq!(
        draw(&folder, "a.rtb --image sk_Dst=blue.png --image sk_Src=red.png").frames,
        [[[51, 0, 204, 255]]]
    );
    assert_eq!(draw(&folder, "a.frag --image t=red.png").frames, [[[255, 0, 0, 51]]]);
}

#[test]
fn a_channel_covers_the_picture_unless_the_shader_asks_for_its_size() {
    let asks = "uniform shader iChannel1; uniform float3 iChannelResolution[4];
        half4 main(float2 p) { return half4(iChannel1.eval(p).r, iChannelResolution[1].xy / 255, 1); }";
    let folder = Folder::with(&[("a.sksl", &COPY.replace("image", "iChannel1")), ("asks.sksl", asks)]);
    folder.write("in.png", rgba(&[[0, 0, 0, 255], [200, 0, 0, 255]]));
    let drawn = |file| draw(&folder, &format!("{file} --image iChannel1=in.png --size 4x1")).frames.remove(0);
    assert_eq!(drawn("a.sksl"), [0, 50, 150, 200].map(|red| [red, 0, 0, 255]));
    assert_eq!(drawn("asks.sksl"), [0, 200, 200, 200].map(|red| [red, 2, 1, 255]));
}

#[test]
fn a_bad_image_is_one_line() {
    let source = format!("uniform colorFilter grade; uniform half gain; {COPY}");
    let folder = Folder::with(&[("a.sksl", &source), ("text.png", "hello")]);
    folder.write("cut.png", &rgba(&[[1; 4]; 9])[..45]);
    folder.write("cut.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF");
    folder.write("wide.png", png(100_000, ColorType::Grayscale, BitDepth::One, &[0; 12_500]));
    for (arguments, message) in [
        ("--image imgae=text.png", "no child or sampler `imgae`; did you mean `image`?"),
        ("--image grade=text.png", "`grade` is not a child shader"),
        ("--image gain=text.png", "use `--uniform gain=V,...`"),
        ("--uniform image=1", "use `--image image=FILE`"),
        ("--image image=none.png", "cannot read `none.png`"),
        ("--image image=text.png", "neither a PNG nor a JPEG"),
        ("--image image=cut.png", "damaged PNG"),
        ("--image image=cut.jpg", "damaged or unusual JPEG"),
        ("--image image=wide.png --size 1 --device gpu", "is 100000x1, and the limit of"),
    ] {
        folder.run(&format!("render a.sksl -o a.png --allow warnings {arguments}")).fails(2, message);
    }
}
