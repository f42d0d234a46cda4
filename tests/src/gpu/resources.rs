//! What a shader is given, and what it leaves behind.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use sksl::Reflection;
use sksl::reflection::Binding;

use super::job::Kept;
use super::labelled::Labelled;
use super::{Format, Image};

/// Where a resource is bound. Converts from `binding`, in set 0, and from `(set, binding)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub(super) set: u32,
    pub(super) binding: u32,
}

impl From<u32> for Slot {
    fn from(binding: u32) -> Self {
        Self { set: 0, binding }
    }
}

impl From<(u32, u32)> for Slot {
    fn from((set, binding): (u32, u32)) -> Self {
        Self { set, binding }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "set {}, binding {}", self.set, self.binding)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Resource {
    UniformBuffer(Vec<u32>),
    StorageBuffer(Vec<u32>),
    CombinedSampler(Vec<Image>),
    Texture(Vec<Image>),
    Sampler,
    StorageImage(Format, Image),
    SubpassInput,
    Labelled(Labelled),
    Array(Vec<Resource>),
}

impl Resource {
    /// Those of an array, or else itself.
    pub fn elements(&self) -> &[Self] {
        if let Self::Array(elements) = self { elements } else { std::slice::from_ref(self) }
    }
}

/// How a sampler differs from the usual one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sampler {
    pub filters: bool,
    pub compares: bool,
}

/// The descriptors and push constants of a draw or dispatch.
///
/// Each descriptor that a module declares must be here, with the right type. Others are ignored.
/// The usual sampler takes the nearest texel of the nearest level, and clamps to the edge.
#[derive(Clone, Debug, Default)]
pub struct Resources {
    pub(super) slots: BTreeMap<Slot, Resource>,
    pub(super) samplers: BTreeMap<Slot, Sampler>,
    pub(super) push_constants: Vec<u32>,
    /// The ids and the bits of specialisation constants.
    pub(super) constants: Vec<(u32, u32)>,
    pub(super) is_validated: bool,
    pub(super) kept: Option<Arc<Kept>>,
}

impl Resources {
    /// No resources.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a uniform buffer.
    pub fn uniform_buffer(self, slot: impl Into<Slot>, words: impl Into<Vec<u32>>) -> Self {
        self.with(slot, Resource::UniformBuffer(words.into()))
    }

    /// Adds a storage buffer, to be read back with [`Results::buffer`].
    pub fn storage_buffer(self, slot: impl Into<Slot>, words: impl Into<Vec<u32>>) -> Self {
        self.with(slot, Resource::StorageBuffer(words.into()))
    }

    /// Adds a texture and its sampler in one descriptor. `levels` is the mipmap, largest first.
    pub fn combined_sampler(self, slot: impl Into<Slot>, levels: impl Into<Vec<Image>>) -> Self {
        self.with(slot, Resource::CombinedSampler(levels.into()))
    }

    /// Adds a sampled texture without a sampler. `levels` is the mipmap, largest first.
    pub fn texture(self, slot: impl Into<Slot>, levels: impl Into<Vec<Image>>) -> Self {
        self.with(slot, Resource::Texture(levels.into()))
    }

    /// Adds a sampler without a texture.
    pub fn sampler(self, slot: impl Into<Slot>) -> Self {
        self.with(slot, Resource::Sampler)
    }

    /// Adds a storage image, to be read back with [`Results::image`].
    pub fn storage_image(self, slot: impl Into<Slot>, format: Format, image: Image) -> Self {
        self.with(slot, Resource::StorageImage(format, image))
    }

    /// Adds a subpass input. Input attachment *i* holds what target *i* held before the draw.
    pub fn subpass_input(self, slot: impl Into<Slot>) -> Self {
        self.with(slot, Resource::SubpassInput)
    }

    /// Sets the push constants, from offset 0.
    pub fn push_constants(mut self, words: impl Into<Vec<u32>>) -> Self {
        self.push_constants = words.into();
        self
    }

    /// Sets a specialisation constant of every stage.
    pub fn constant(mut self, id: u32, bits: u32) -> Self {
        self.constants.push((id, bits));
        self
    }

    /// Turns on Vulkan's validation layers. Any message of theirs is an error.
    pub fn validated(self) -> Self {
        Self { is_validated: true, ..self }
    }

    /// Uses the pipeline of the first run for all others, which must be of the same modules.
    pub fn keeping_pipeline(self) -> Self {
        Self { kept: Some(Arc::default()), ..self }
    }

    /// Binds the halves of each combined sampler that a module has split, as a host would by its reflection.
    pub fn split_for(&self, modules: &[&Reflection]) -> Self {
        let slot = |binding: &Binding| Slot::from((binding.set(), binding.binding()));
        let mut split = self.clone();
        for reflection in modules {
            for texture in reflection.bindings() {
                if let Some(Resource::CombinedSampler(levels)) = self.slots.get(&slot(texture))
                    && let Some(name) = texture.name().strip_suffix("_texture")
                    && let Some(sampler) = reflection.binding(&format!("{name}_sampler"))
                {
                    split = split.texture(slot(texture), levels.clone()).sampler(slot(sampler));
                }
            }
        }
        split
    }

    /// Makes a combined sampler of each texture, since OpenGL has no other kind.
    pub fn combined(&self) -> Self {
        let mut combined = self.clone();
        for resource in combined.slots.values_mut() {
            if let Resource::Texture(levels) = resource {
                *resource = Resource::CombinedSampler(std::mem::take(levels));
            }
        }
        combined
    }

    fn with(mut self, slot: impl Into<Slot>, resource: Resource) -> Self {
        self.slots.insert(slot.into(), resource);
        self
    }
}

/// Everything that a shader can write, after it has run.
#[derive(Clone, Debug, Default)]
pub struct Results {
    pub(super) buffers: BTreeMap<Slot, Vec<u32>>,
    pub(super) images: BTreeMap<Slot, Image>,
    pub(super) targets: Vec<Image>,
    pub(super) depth: Option<Image>,
    pub(super) elapsed: Duration,
}

impl Results {
    /// From the submission to its end.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The words of a storage buffer. Panics if none was supplied at `slot`.
    pub fn buffer(&self, slot: impl Into<Slot>) -> &[u32] {
        &self.buffers[&slot.into()]
    }

    /// The pixels of a storage image. Panics if none was supplied at `slot`.
    pub fn image(&self, slot: impl Into<Slot>) -> &Image {
        &self.images[&slot.into()]
    }

    /// The pixels of a colour output. Panics if the draw had no target at `location`.
    pub fn target(&self, location: usize) -> &Image {
        &self.targets[location]
    }

    /// The depths, in the first channel, if the draw had any.
    pub fn depth(&self) -> Option<&Image> {
        self.depth.as_ref()
    }

    /// The words of each storage buffer, in order of their slots. Of an array, it is the last element.
    pub fn buffers(&self) -> impl Iterator<Item = &[u32]> {
        self.buffers.values().map(Vec::as_slice)
    }
}
