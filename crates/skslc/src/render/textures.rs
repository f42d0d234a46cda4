//! The images for a shader's children and samplers, and the size of the picture, which may follow from them.
//!
//! Invariant: each texture gets an image, a test picture if none was named. An image keeps its size, as in
//! Skia, except that a playground's channel covers the picture unless the shader asks for its size.

use std::collections::BTreeMap;

use sksl::Kind;
use sksl::reflection::{BindingKind, Reflection};
use sksl_gpu::draw::{Image, Size, Slot};
use sksl_project::Ledger;

use super::{Request, decode, names, test_picture};

const DEFAULT_SIZE: Size = [512, 512];

/// Each texture under the name that the source gives it.
pub fn declared(reflection: &Reflection) -> impl Iterator<Item = (&str, Slot)> {
    reflection.bindings().iter().filter_map(|it| {
        let name = match it.kind() {
            BindingKind::Texture => it.name().strip_suffix("_texture").unwrap_or(it.name()),
            BindingKind::StorageTexture => it.name(),
            _ => return None,
        };
        Some((name, (it.set(), it.binding())))
    })
}

pub struct Textures<'a> {
    reflection: &'a Reflection,
    pub images: BTreeMap<Slot, Image>,
    /// That of the picture.
    pub size: Size,
}

impl<'a> Textures<'a> {
    /// Reads the files that `request` names.
    pub fn load(reflection: &'a Reflection, request: &Request, ledger: &Ledger) -> Result<Self, String> {
        let (mut images, mut size) = (BTreeMap::new(), request.size);
        for (name, path) in &request.images {
            let (_, slot) =
                declared(reflection).find(|(it, _)| it == name).ok_or_else(|| unknown(reflection, name))?;
            let image = decode::read(path, ledger)
                .map_err(|reason| format!("cannot read `{}`: {reason}", path.display()))?;
            size.get_or_insert(image.size());
            images.insert(slot, image);
        }
        Ok(Self { reflection, images, size: size.unwrap_or(DEFAULT_SIZE) })
    }

    /// Gives test pictures to the textures without an image, and returns their names.
    pub fn complete(&mut self, knows_channel_sizes: bool) -> Vec<&'a str> {
        let stretches = !knows_channel_sizes && self.reflection.kind() != Kind::Fragment;
        let mut missing = Vec::new();
        for (name, slot) in declared(self.reflection) {
            match self.images.get_mut(&slot) {
                Some(image) if stretches && channel(name).is_some() && image.size() != self.size => {
                    *image = stretched(image, self.size);
                }
                Some(_) => {}
                None => {
                    let image = match name {
                        "sk_Src" => test_picture::discs(self.size),
                        _ => test_picture::chart(
                            self.size,
                            missing.iter().filter(|it| **it != "sk_Src").count(),
                        ),
                    };
                    self.images.insert(slot, image);
                    missing.push(name);
                }
            }
        }
        missing
    }

    /// The size of the first image whose name `fits`, or else of the picture.
    pub fn size_of(&self, fits: impl Fn(&str) -> bool) -> Size {
        let slot = declared(self.reflection).find(|(name, _)| fits(name));
        slot.and_then(|(_, slot)| self.images.get(&slot)).map_or(self.size, Image::size)
    }
}

/// The number of a playground's channel.
pub fn channel(name: &str) -> Option<usize> {
    name.strip_prefix("iChannel")?.parse().ok()
}

fn unknown(reflection: &Reflection, name: &str) -> String {
    if reflection.children().iter().any(|it| it.name() == name) {
        return format!("`{name}` is not a child shader, so it takes no image");
    }
    if reflection.uniforms().iter().any(|it| it.name() == name) {
        return format!("`{name}` takes numbers; use `--uniform {name}=V,...`");
    }
    let known = Vec::from_iter(declared(reflection).map(|(name, _)| name));
    format!("the shader has no child or sampler `{name}`{}", names::hint(name, &known))
}

/// What a linear sampler sees of `image` at the pixels of a picture that it covers.
fn stretched(image: &Image, size: Size) -> Image {
    let source = |axis: usize, at: u32| {
        let centre = ((at as f32 + 0.5) * image.size()[axis] as f32 / size[axis] as f32 - 0.5).max(0.0);
        (centre as u32, centre.fract())
    };
    let mix = |a: [f32; 4], b: [f32; 4], t: f32| std::array::from_fn(|it| a[it] + (b[it] - a[it]) * t);
    Image::from_fn(size, |x, y| {
        let ((x, across), (y, down)) = (source(0, x), source(1, y));
        let row = |y| mix(image.pixel(x, y), image.pixel(x + 1, y), across);
        mix(row(y), row(y + 1), down)
    })
}
