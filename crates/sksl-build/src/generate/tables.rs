//! What a host must create for one stage or for two, before it is put in any API's terms.
//!
//! Invariant: all that the stages have at one binding is one descriptor, large enough for each. If no one
//! descriptor can serve two, the table keeps both, so that the API refuses it.

use std::collections::HashMap;

use sksl::Kind;
use sksl::reflection::{Access, ArrayLength, Binding, BindingKind, Block, SampleType, StageVariable};

use super::layout::{Field, Layout, SCALAR_SIZE};
use crate::shaders::Shader;

/// The stages that see something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stages {
    Vertex,
    Fragment,
    VertexAndFragment,
    Compute,
}

impl Stages {
    pub fn of(shader: &Shader) -> Self {
        match shader.reflection.kind() {
            Kind::Vertex => Self::Vertex,
            Kind::Compute => Self::Compute,
            _ => Self::Fragment,
        }
    }

    pub fn with(self, other: Self) -> Self {
        if self == other { self } else { Self::VertexAndFragment }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Descriptor<'r> {
    /// As its constants have it.
    pub name: &'r str,
    /// If two stages have it, the one with the larger block, or the one that compares depths.
    pub binding: &'r Binding,
    pub stages: Stages,
    pub access: Access,
    pub is_used_by_vertices: bool,
}

impl Descriptor<'_> {
    pub fn count(&self) -> Option<u32> {
        if let ArrayLength::Fixed(count) = self.binding.array_length() { Some(count) } else { None }
    }

    /// The bytes of a buffer, up to any unsized array.
    pub fn size(&self) -> u32 {
        self.binding.block().map_or(0, Block::size)
    }

    /// The distance between the elements of that array.
    pub fn tail_stride(&self) -> Option<u32> {
        tail_stride(self.binding)
    }
}

fn tail_stride(binding: &Binding) -> Option<u32> {
    binding
        .block()?
        .members()
        .last()
        .filter(|last| last.array_length() == ArrayLength::Unsized)?
        .array_stride()
}

pub(super) struct PushRange {
    pub stages: Stages,
    pub offset: u32,
    pub size: u32,
}

pub(super) struct VertexBuffer<'r> {
    pub is_per_instance: bool,
    pub stride: u32,
    pub attributes: Vec<Attribute<'r>>,
}

/// What one location takes.
pub(super) struct Attribute<'r> {
    pub name: &'r str,
    pub location: u32,
    pub offset: u32,
    pub scalar: Component,
    pub components: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Component {
    Float,
    Sint,
    Uint,
}

impl Attribute<'_> {
    /// As WebGPU names it, such as `Float32x3`.
    pub fn format(&self) -> String {
        let scalar = match self.scalar {
            Component::Float => "Float32",
            Component::Sint => "Sint32",
            Component::Uint => "Uint32",
        };
        if self.components == 1 { scalar.to_owned() } else { format!("{scalar}x{}", self.components) }
    }
}

pub(super) struct Tables<'r> {
    /// By set and binding.
    pub descriptors: Vec<Descriptor<'r>>,
    /// They do not overlap.
    pub push_ranges: Vec<PushRange>,
    /// By slot. `None` without a vertex stage.
    pub vertex_buffers: Option<Vec<VertexBuffer<'r>>>,
}

impl<'r> Tables<'r> {
    pub fn new(stages: &[&'r Shader]) -> Self {
        let vertex = stages.iter().find(|shader| Stages::of(shader) == Stages::Vertex);
        let mut this = Self {
            descriptors: Vec::new(),
            push_ranges: Vec::new(),
            vertex_buffers: vertex.map(|shader| split_inputs(shader).map(vertex_buffer).collect()),
        };
        let mut by_slot = HashMap::new();
        for shader in stages {
            for binding in shader.reflection.bindings() {
                let first =
                    *by_slot.entry((binding.set(), binding.binding())).or_insert(this.descriptors.len());
                this.add_descriptor(shader, binding, first);
            }
            shader
                .reflection
                .push_constants()
                .inspect(|block| this.add_push_range(block, Stages::of(shader)));
        }
        this.descriptors.sort_by_key(|it| (it.binding.set(), it.binding.binding()));
        this
    }

    /// `first` is the number of the first descriptor at its binding, which may be this one.
    fn add_descriptor(&mut self, shader: &Shader, binding: &'r Binding, first: usize) {
        let stages = Stages::of(shader);
        let is_used_by_vertices = stages == Stages::Vertex && binding.is_used();
        match self.descriptors.get_mut(first) {
            Some(known) if sksl_stages::is_one_descriptor(known.binding, binding) => {
                known.stages = known.stages.with(stages);
                if known.access != binding.access() {
                    known.access = Access::ReadWrite;
                }
                known.is_used_by_vertices |= is_used_by_vertices;
                let has_depths =
                    |it: &Binding| it.texture().is_some_and(|it| it.sample_type() == SampleType::Depth);
                let demands = |it: &Binding| {
                    (it.block().map(Block::size), tail_stride(it), it.is_comparison() || has_depths(it))
                };
                if demands(binding) > demands(known.binding) {
                    known.binding = binding;
                }
            }
            _ => {
                let name = super::constants::name_of(binding, &shader.reflection);
                self.descriptors.push(Descriptor {
                    name,
                    binding,
                    stages,
                    access: binding.access(),
                    is_used_by_vertices,
                });
            }
        }
    }

    /// Ranges that overlap become one, since Vulkan would want both stages named for each byte that they share.
    fn add_push_range(&mut self, block: &Block, stages: Stages) {
        // Without the padding at its end, where the other stage's may lie.
        let (Some(first), Some(last)) = (block.members().first(), block.members().last()) else { return };
        let (start, end) = (first.offset(), last.offset() + last.size());
        match self.push_ranges.last_mut() {
            Some(other) if other.offset < end && start < other.offset + other.size => {
                let (offset, end) = (start.min(other.offset), end.max(other.offset + other.size));
                *other = PushRange { stages: other.stages.with(stages), offset, size: end - offset };
            }
            _ => self.push_ranges.push(PushRange { stages, offset: start, size: end - start }),
        }
    }

    /// The descriptors of each set up to the highest, or why that is too high.
    pub fn sets(&self) -> Result<Vec<Vec<&Descriptor<'r>>>, String> {
        /// Twice what any device has.
        const MAX_SETS: u32 = 64;
        let Some(last) = self.descriptors.last() else { return Ok(Vec::new()) };
        let highest = last.binding.set();
        if highest >= MAX_SETS {
            return Err(format!("`{}` is in set {highest}, which no device has", last.name));
        }
        let set = |number| self.descriptors.iter().filter(|it| it.binding.set() == number).collect();
        Ok((0..=highest).map(set).collect())
    }

    /// Whether `sampler` is the half of a combined sampler whose texture cannot be filtered.
    pub fn is_never_filtering(&self, sampler: &Descriptor) -> bool {
        let Some(whole) = sampler.name.strip_suffix("_sampler") else { return false };
        let is_its_texture = |it: &&Descriptor| {
            it.binding.kind() == BindingKind::Texture && it.name.strip_suffix("_texture") == Some(whole)
        };
        let texture = self.descriptors.iter().find(is_its_texture).and_then(|it| it.binding.texture());
        texture.is_some_and(|it| {
            it.is_multisampled() || matches!(it.sample_type(), SampleType::Int | SampleType::Uint)
        })
    }
}

/// The inputs of a vertex program by buffer, each with whether it advances for each instance. None is empty.
pub(super) fn split_inputs<'r>(shader: &'r Shader) -> impl Iterator<Item = (bool, Vec<&'r StageVariable>)> {
    let declared = shader.reflection.inputs().iter().filter(|input| !input.is_builtin());
    let (per_instance, per_vertex): (Vec<_>, Vec<_>) =
        declared.partition(|it| shader.per_instance.contains(&it.name()));
    [(false, per_vertex), (true, per_instance)].into_iter().filter(|(_, inputs)| !inputs.is_empty())
}

fn vertex_buffer((is_per_instance, inputs): (bool, Vec<&StageVariable>)) -> VertexBuffer<'_> {
    let fields = Vec::from_iter(inputs.iter().map(|input| Field::of_input(input, false)));
    let (layout, mut attributes) = (Layout::tight(&fields), Vec::new());
    for ((input, field), place) in inputs.iter().zip(&fields).zip(&layout.places) {
        let scalar = match &*field.base_type {
            "f32" => Component::Float,
            "i32" => Component::Sint,
            _ => Component::Uint,
        };
        let (first, components) = (input.location().unwrap_or_default(), field.ty.rows());
        attributes.extend((0..field.elements() * field.ty.columns()).map(|vector| Attribute {
            name: field.name,
            location: first + vector,
            offset: place.offset + vector * components * SCALAR_SIZE,
            scalar,
            components,
        }));
    }
    VertexBuffer { is_per_instance, stride: layout.size, attributes }
}
