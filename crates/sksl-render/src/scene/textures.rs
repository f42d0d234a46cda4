//! The images for a shader's children and samplers, and the size of the picture, which may follow from them.
//!
//! Invariant: each texture gets an image, a test picture if none was named. An image keeps its size, as in
//! Skia, except that a playground's channel covers the picture unless the shader asks for its size.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use sksl::reflection::{BindingKind, Reflection};

use super::{names, test_picture};
use crate::{Error, Image, Size, Slot};

const DEFAULT_SIZE: Size = [512, 512];

/// Each texture under the name that the source gives it.
pub fn declared(reflection: &Reflection) -> impl Iterator<Item = (&str, Slot)> {
    reflection.bindings().iter().filter_map(|binding| {
        let name = match binding.kind() {
            BindingKind::Texture => binding.name().strip_suffix("_texture").unwrap_or(binding.name()),
            BindingKind::StorageTexture | BindingKind::CombinedSampler | BindingKind::SubpassInput => {
                binding.name()
            }
            _ => return None,
        };
        Some((name, (binding.set(), binding.binding())))
    })
}

pub struct Textures<'a> {
    reflection: &'a Reflection,
    /// The user's images, until a device takes them.
    images: BTreeMap<Slot, Image>,
    /// Their sizes as they were read.
    sizes: BTreeMap<Slot, Size>,
    pub picture_size: Size,
    pub stretches_channels: bool,
}

impl<'a> Textures<'a> {
    /// Reads the `files`, each of which comes with the name of its texture.
    pub fn load(
        reflection: &'a Reflection,
        mut size: Option<Size>,
        files: &[(String, PathBuf)],
        read: impl Fn(&Path) -> Result<Image, String>,
    ) -> Result<Self, Error> {
        let mut images = BTreeMap::new();
        for (name, path) in files {
            let texture = declared(reflection).find(|(texture, _)| texture == name);
            let (_, slot) = texture.ok_or_else(|| Error::Request(unknown(reflection, name)))?;
            let image = read(path)
                .map_err(|reason| Error::Request(format!("cannot read `{}`: {reason}", path.display())))?;
            size.get_or_insert(image.size());
            images.insert(slot, image);
        }
        let sizes = images.iter().map(|(&slot, image)| (slot, image.size())).collect();
        let picture_size = size.unwrap_or(DEFAULT_SIZE);
        Ok(Self { reflection, images, sizes, picture_size, stretches_channels: false })
    }

    pub fn take_images(&mut self) -> Vec<(&'a str, Slot, Image)> {
        let mut charts = 0..;
        let images = declared(self.reflection).map(|(name, slot)| {
            let size = self.size_at(name, slot);
            let image = match self.images.remove(&slot) {
                Some(image) if image.size() == size => image,
                Some(image) => stretched(&image, size),
                None if name == "sk_Src" => test_picture::discs(size),
                None => test_picture::chart(size, charts.next().unwrap_or_default()),
            };
            (name, slot, image)
        });
        images.collect()
    }

    /// The names of those that get a test picture.
    pub fn without_image(&self) -> Vec<String> {
        let missing = declared(self.reflection).filter(|(_, slot)| !self.sizes.contains_key(slot));
        missing.map(|(name, _)| name.to_owned()).collect()
    }

    /// The size of the first texture whose name `fits`, or else of the picture.
    pub fn size_of(&self, fits: impl Fn(&str) -> bool) -> Size {
        let first = declared(self.reflection).find(|(name, _)| fits(name));
        first.map_or(self.picture_size, |(name, slot)| self.size_at(name, slot))
    }

    fn size_at(&self, name: &str, slot: Slot) -> Size {
        let is_stretched = self.stretches_channels && channel(name).is_some();
        self.sizes.get(&slot).copied().filter(|_| !is_stretched).unwrap_or(self.picture_size)
    }
}

/// The number of a playground's channel.
pub fn channel(name: &str) -> Option<usize> {
    name.strip_prefix("iChannel")?.parse().ok()
}

fn unknown(reflection: &Reflection, name: &str) -> String {
    if reflection.children().iter().any(|child| child.name() == name) {
        return format!("`{name}` is not a child shader, so it takes no image");
    }
    if reflection.uniforms().iter().any(|uniform| uniform.name() == name) {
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
    let mix = |a: [f32; 4], b: [f32; 4], t: f32| std::array::from_fn(|at| a[at] + (b[at] - a[at]) * t);
    Image::from_fn(size, |x, y| {
        let ((x, across), (y, down)) = (source(0, x), source(1, y));
        let row = |y| mix(image.pixel(x, y), image.pixel(x + 1, y), across);
        mix(row(y), row(y + 1), down)
    })
}
