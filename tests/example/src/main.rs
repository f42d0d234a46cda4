//! Draws columns of basalt in the sea, and saves the picture: `cargo run -p sksl-example -- causeway.png`.
//!
//! No binding, location, offset or stride is written in this crate. All come from the build script.

mod gpu;
mod passes;
mod world;
mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

use std::error::Error;
use std::fs::File;
use std::path::Path;

/// wgpu copies rows in multiples of 256 bytes, which is 64 pixels.
const SIZE: [u32; 2] = [768, 480];

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name the PNG file to write")?;
    save(&passes::draw(&gpu::Gpu::open()?, &world::scene(SIZE), SIZE)?, path.as_ref())
}

fn save(pixels: &[u8], path: &Path) -> Result<(), Box<dyn Error>> {
    let mut png = png::Encoder::new(File::create(path)?, SIZE[0], SIZE[1]);
    png.set_color(png::ColorType::Rgba);
    png.set_compression(png::Compression::High);
    let mut png = png.write_header()?;
    png.write_image_data(pixels)?;
    Ok(png.finish()?)
}

/// `SKSL_BLESS=1` draws the picture of the gallery again.
#[test]
fn the_gallery_has_this_picture_and_the_shadows_are_in_it() {
    let (gpu, scene) = (gpu::Gpu::open().unwrap(), world::scene(SIZE));
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/gallery/causeway.png");
    let pixels = passes::draw(&gpu, &scene, SIZE).unwrap();
    if std::env::var_os("SKSL_BLESS").is_some_and(|value| value == "1") {
        save(&pixels, &path).unwrap();
    }
    let mut kept = vec![0; pixels.len()];
    let file = std::io::BufReader::new(File::open(path).unwrap());
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut kept).unwrap();
    // Drivers differ at edges and in filtering, so a few bytes may be far off.
    let is_alike = |drawn: &[u8]| {
        drawn.iter().zip(&kept).filter(|(a, b)| a.abs_diff(**b) > 12).count() < kept.len() / 100
    };
    assert!(is_alike(&pixels), "the picture has changed; run with SKSL_BLESS=1");

    let unshadowed =
        shaders::shared::Scene { toShadow: [[0.0; 4], [0.0; 4], [0.0; 4], [0.0, 0.0, 0.0, 1.0]], ..scene };
    assert!(!is_alike(&passes::draw(&gpu, &unshadowed, SIZE).unwrap()));
}
