//! A shader with all that it is given: its uniforms, its images and the size of its picture.
//!
//! Invariant: a mistake in the inputs is found when the scene is made, so before a device is opened, which
//! is slow. Whatever the user leaves out gets a usual value, zeros or a test picture.

mod names;
mod test_picture;
mod textures;
mod uniforms;
mod usual;
mod values;

use std::path::{Path, PathBuf};

use sksl::{Kind, Reflection};

use crate::{Error, Image, Memory, Size, Slot};
use textures::Textures;
pub use uniforms::Open;
use uniforms::Uniforms;
use usual::Moment;
pub use usual::Usual;

/// What the user gives a shader, by the names in its source.
#[derive(Clone, Default)]
pub struct Inputs {
    /// That of the picture. Without it, the first image decides.
    pub size: Option<Size>,
    /// Each name with its values as they were written.
    pub uniforms: Vec<(String, String)>,
    /// Each name with its file.
    pub images: Vec<(String, PathBuf)>,
    /// The names of the children that are fused in, which stand before the names of their uniforms.
    pub children: Vec<String>,
    /// Whether the user has asked for a time, which then outranks a default in the shader.
    pub is_timed: bool,
}

impl Inputs {
    /// The names of the uniforms and images that it gives.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.uniforms
            .iter()
            .map(|(name, _)| name.as_str())
            .chain(self.images.iter().map(|(name, _)| name.as_str()))
    }

    /// The same without the uniforms and images that a shader has no name for.
    pub fn known_to(&self, reflection: &Reflection) -> Self {
        let (mut known, blank) = (self.clone(), Uniforms::new(reflection, &Self::default()));
        known.uniforms.retain(|(name, _)| blank.as_ref().is_ok_and(|uniforms| uniforms.find(name).is_ok()));
        known.images.retain(|(name, _)| textures::declared(reflection).any(|(texture, _)| texture == name));
        known
    }
}

/// What a device draws.
pub struct Scene<'a> {
    reflection: &'a Reflection,
    uniforms: Uniforms<'a>,
    textures: Textures<'a>,
}

impl<'a> Scene<'a> {
    /// `read` gives the image in a file, or the reason why there is none.
    pub fn new(
        reflection: &'a Reflection,
        inputs: &Inputs,
        read: impl Fn(&Path) -> Result<Image, String>,
    ) -> Result<Self, Error> {
        check_kind(reflection.kind())?;
        let uniforms = Uniforms::new(reflection, inputs).map_err(Error::Request)?;
        let mut textures = Textures::load(reflection, inputs.size, &inputs.images, read)?;
        textures.stretches_channels =
            reflection.kind() != Kind::Fragment && !uniforms.has(Usual::ChannelResolution);
        Ok(Self { reflection, uniforms, textures })
    }

    /// The shader's interface.
    pub fn reflection(&self) -> &'a Reflection {
        self.reflection
    }

    /// The uniforms that the user has not set.
    pub fn open_uniforms(&self) -> Vec<Open<'a>> {
        self.uniforms.open()
    }

    /// Sets a uniform as `--uniform` does.
    pub fn set_uniform(&mut self, name: &str, values: &str) -> Result<(), Error> {
        self.uniforms.set(name, values).map_err(Error::Request)
    }

    /// The size of the picture.
    pub fn size(&self) -> Size {
        self.textures.picture_size
    }

    /// Hands over an image for each texture, with its name and its slot.
    /// Some are as large as the picture, so check its size first.
    pub fn take_images(&mut self) -> Vec<(&'a str, Slot, Image)> {
        self.textures.take_images()
    }

    /// The bytes of the shader's blocks at `time` seconds, in an animation of `fps` frames a second.
    pub fn memory_at(&mut self, time: f64, fps: f64) -> &Memory {
        let channel_size = |number| self.textures.size_of(|name| textures::channel(name) == Some(number));
        self.uniforms.at(&Moment {
            size: self.textures.picture_size,
            image_size: self.textures.size_of(|_| true),
            channel_sizes: std::array::from_fn(channel_size),
            time,
            fps,
        })
    }

    /// Whether its pictures differ by their time.
    pub fn follows_time(&self) -> bool {
        self.uniforms.follow_time()
    }

    /// What the user has left out, which may explain a picture that they did not expect.
    pub fn notes(&self) -> Vec<String> {
        let note = |what: &str, names: &[String], option: &str| {
            (!names.is_empty()).then(|| format!("{what}: {}; set with `{option}`", names::list(names)))
        };
        let zeros = note("left at zero", &self.uniforms.left_at_zero(), "--uniform NAME=V,...");
        let pictures = note("given a test picture", &self.textures.without_image(), "--image NAME=FILE");
        zeros.into_iter().chain(pictures).collect()
    }
}

/// Refuses the kinds of program that give no picture on their own.
pub fn check_kind(kind: Kind) -> Result<(), Error> {
    let what = match kind {
        Kind::Fragment | Kind::Shader | Kind::ColorFilter | Kind::Blender => return Ok(()),
        Kind::Vertex => "a vertex program",
        Kind::Compute => "a compute program",
        Kind::MeshVertex | Kind::MeshFragment => "a mesh program",
        // The public enum is open to new kinds.
        _ => "another kind of program",
    };
    Err(Error::Request(format!(
        "this is {what}; only shaders, colour filters, blenders and fragment programs can be drawn"
    )))
}
