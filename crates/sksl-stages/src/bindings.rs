//! The descriptors and push constants that both stages have.
//!
//! Invariant: the host puts one thing at each binding, so two declarations there must be of one thing. A
//! stage may leave out the members of a block that it does not need.

use std::collections::{HashMap, HashSet};

use sksl::reflection::{ArrayLength, Binding, BindingKind, Block, Member, SampleType};
use sksl_syntax::{Diagnostic, Diagnostics, Flags, Lint, Qualifier, Span};

use crate::block_fix;
use crate::outline::Global;
use crate::pair::{Pair, Stage};
use crate::shape::{is_same_shape, lengths, spelled};

/// Whether one entry of a descriptor set's layout can serve both.
pub fn is_one_descriptor(one: &Binding, other: &Binding) -> bool {
    let ty = |it: &Binding| (it.kind(), it.array_length(), it.format(), it.input_attachment_index());
    let texture = |it: &Binding| {
        let texture = it.texture()?;
        // Whether a separate texture holds depths follows from its use, which one stage may lack.
        let is_by_use = it.kind() == BindingKind::Texture && texture.sample_type() == SampleType::Depth;
        let sample_type = if is_by_use { SampleType::Float } else { texture.sample_type() };
        Some((texture.dimension(), texture.is_array(), texture.is_multisampled(), sample_type))
    };
    let are_alike = one.texture() == other.texture() && one.is_comparison() == other.is_comparison();
    ty(one) == ty(other) && (are_alike || texture(one) == texture(other) && one.name() == other.name())
}

/// A binding with its declaration.
pub(crate) struct Resource<'r> {
    stage: &'r Stage,
    pub binding: &'r Binding,
    /// That of a split sampler stands for both halves. The loose uniforms have none.
    pub global: Option<&'r Global>,
}

impl<'r> Resource<'r> {
    pub fn new(stage: &'r Stage, binding: &'r Binding) -> Self {
        let name = binding.name();
        let whole = || name.strip_suffix("_texture").or(name.strip_suffix("_sampler"));
        let global = stage.outline.global(name).or_else(|| stage.outline.global(whole()?));
        Self { stage, binding, global }
    }

    pub fn is_loose(&self) -> bool {
        self.stage.reflection.uniform_block().is_some_and(|block| block.name() == self.binding.name())
    }

    pub fn is_half(&self) -> bool {
        self.global.is_some() && self.stage.outline.global(self.binding.name()).is_none()
    }

    /// Whether the program has chosen its number.
    pub fn is_numbered(&self) -> bool {
        let is_sampler_half = self.is_half() && self.binding.kind() == BindingKind::Sampler;
        self.global.is_some_and(|it| {
            if is_sampler_half { it.entry(Qualifier::Sampler).is_some() } else { it.has_binding() }
        })
    }

    fn span(&self) -> Span {
        let first_loose = || self.stage.outline.global(self.binding.block()?.members().first()?.name());
        self.global.or_else(first_loose).map_or(Span::default(), |global| global.name)
    }

    fn name(&self) -> String {
        if self.is_loose() { "the loose uniforms".to_owned() } else { format!("`{}`", self.binding.name()) }
    }

    fn description(&self) -> String {
        let binding = self.binding;
        let noun = match binding.kind() {
            BindingKind::UniformBuffer => "uniform buffer",
            BindingKind::StorageBuffer => "storage buffer",
            BindingKind::CombinedSampler => "texture with its sampler",
            BindingKind::Sampler => "sampler",
            BindingKind::StorageTexture => "storage texture",
            BindingKind::SubpassInput => "subpass input",
            _ => "texture",
        };
        let count = if let ArrayLength::Fixed(count) = binding.array_length() { count } else { 1 };
        let times = if count > 1 { format!(", {count} times") } else { String::new() };
        format!("a {noun}{times}")
    }
}

/// Why two blocks cannot be the same bytes.
enum Difference<'r> {
    /// They have nothing in common.
    Unrelated,
    /// These members, the fragment program's first, overlap or have one name, and are not the same.
    Members([&'r Member; 2]),
}

/// Whether two members take the same bytes in the same way.
fn is_same_memory(one: &Member, other: &Member) -> bool {
    let (ours, theirs) = (one.ty().members(), other.ty().members());
    let layout = |it: &Member| (it.offset(), it.array_stride(), it.is_row_major(), lengths(it));
    layout(one) == layout(other)
        && is_same_shape(one.ty(), other.ty())
        && ours.len() == theirs.len()
        && (ours == theirs || ours.iter().zip(theirs).all(|(a, b)| is_same_memory(a, b)))
}

fn end_of(member: &Member) -> u32 {
    if member.array_length() == ArrayLength::Unsized { u32::MAX } else { member.offset() + member.size() }
}

fn difference<'r>(ours: &'r Block, theirs: &'r Block) -> Option<Difference<'r>> {
    let by_name = HashMap::<_, _>::from_iter(theirs.members().iter().map(|member| (member.name(), member)));
    let overlapping = |member: &Member| {
        let later = &theirs.members()[theirs.members().partition_point(|it| end_of(it) <= member.offset())..];
        later.first().filter(|first| first.offset() < end_of(member))
    };
    let is_related =
        ours.name() == theirs.name() || ours.members().iter().any(|it| by_name.contains_key(it.name()));
    if !is_related && ours.members().iter().any(|member| overlapping(member).is_some()) {
        return Some(Difference::Unrelated);
    }
    ours.members().iter().find_map(|member| {
        let other = by_name.get(member.name()).copied().or_else(|| overlapping(member))?;
        (!is_same_memory(member, other)).then_some(Difference::Members([member, other]))
    })
}

pub(crate) fn check(pair: &Pair, sink: &mut Diagnostics) {
    let slot = |binding: &Binding| (binding.set(), binding.binding());
    let in_vertex = pair.vertex.reflection.bindings();
    let by_slot = HashMap::<_, _>::from_iter(in_vertex.iter().map(|it| (slot(it), it)));
    let by_name = HashMap::<_, _>::from_iter(in_vertex.iter().map(|it| (it.name(), it)));
    let mut reported = HashSet::new();
    for binding in pair.fragment.reflection.bindings() {
        // A program may have several views of one binding.
        let namesake = by_name.get(binding.name()).filter(|theirs| slot(theirs) == slot(binding));
        let Some(theirs) = namesake.or(by_slot.get(&slot(binding))) else { continue };
        let (ours, theirs) = (Resource::new(&pair.fragment, binding), Resource::new(&pair.vertex, theirs));
        // Both halves of a split sampler have one declaration.
        if !reported.contains(&ours.span()) && compare(pair, &ours, &theirs, sink) {
            reported.insert(ours.span());
        }
    }
    check_push_constants(pair, sink);
}

/// Reports two resources at one binding if they disagree, and says whether they do.
fn compare(pair: &Pair, ours: &Resource, theirs: &Resource, sink: &mut Diagnostics) -> bool {
    let blocks = ours.binding.block().zip(theirs.binding.block());
    let is_one_type = is_one_descriptor(ours.binding, theirs.binding);
    let is_one_thing = match blocks {
        _ if !is_one_type => false,
        Some((one, other)) if ours.is_loose() || theirs.is_loose() => one
            .members()
            .iter()
            .zip(other.members())
            .all(|(a, b)| a.name() == b.name() && is_same_memory(a, b)),
        Some((one, other)) => match difference(one, other) {
            Some(Difference::Members(members)) => {
                let place = format!("at binding {}", slot_name(ours.binding));
                sink.lint(Lint::StageMismatch, |lint| {
                    of_two_layouts(lint, pair, &place, members, [ours.global, theirs.global])
                });
                return true;
            }
            unrelated => unrelated.is_none(),
        },
        None => ours.binding.name() == theirs.binding.name() || ours.is_numbered() && theirs.is_numbered(),
    };
    if !is_one_thing {
        sink.lint_at(Lint::StageMismatch, ours.span(), |lint| {
            two_things(lint, pair, ours, theirs, is_one_type)
        });
        return true;
    }
    let differs_in_access = pair.is_for_webgpu() && ours.binding.access() != theirs.binding.access();
    if differs_in_access {
        sink.lint(Lint::StageMismatch, |lint| {
            lint.message(format!("{} has another access in {}", ours.name(), pair.vertex_name))
                .primary(ours.span(), "")
                .secondary(pair.in_vertex(theirs.span()), "at the same binding")
                .note("WebGPU needs `readonly` and `writeonly` in both stages or in neither")
        });
    }
    differs_in_access
}

fn slot_name(binding: &Binding) -> String {
    match binding.set() {
        0 => binding.binding().to_string(),
        set => format!("{} of set {set}", binding.binding()),
    }
}

/// The lowest binding of `set` that neither stage has.
pub(crate) fn free_binding(pair: &Pair, set: u32) -> u32 {
    let all = [&pair.vertex, &pair.fragment].into_iter().flat_map(|stage| stage.reflection.bindings());
    let taken = HashSet::<_>::from_iter(all.filter(|it| it.set() == set).map(Binding::binding));
    (0..).find(|number| !taken.contains(number)).unwrap_or_default()
}

fn two_things(
    lint: Diagnostic,
    pair: &Pair,
    ours: &Resource,
    theirs: &Resource,
    is_one_type: bool,
) -> Diagnostic {
    let (slot, vertex) = (slot_name(ours.binding), &pair.vertex_name);
    let message = match (ours.name(), theirs.name()) {
        _ if ours.is_loose() && theirs.is_loose() => {
            format!("the loose uniforms here and in {vertex} differ, but both are at binding {slot}")
        }
        (name, other) if name == other => format!("{name} at binding {slot} is of another type in {vertex}"),
        (name, other) => format!("binding {slot} is {name} here, but {other} in {vertex}"),
    };
    let [here, there] = [ours, theirs].map(Resource::description);
    let labels = match (is_one_type, here == there) {
        (true, _) => [(); 2].map(|()| format!("at binding {slot}")),
        (false, true) => [here, format!("{there} of another type")],
        (false, false) => [here, there],
    };
    let mut lint = lint
        .message(message)
        .primary(ours.span(), &labels[0])
        .secondary(pair.in_vertex(theirs.span()), &labels[1]);
    if !ours.is_numbered() || !theirs.is_numbered() {
        lint = lint.note("each program numbers its own resources from 0, and knows nothing of the other");
    }
    let free = free_binding(pair, ours.binding.set());
    if ours.is_loose() && pair.fragment.reflection.kind() == sksl::Kind::Fragment {
        return block_fix::offer(lint, pair, free);
    }
    lint.help(match (ours.is_half() || theirs.is_half(), ours.global) {
        (true, _) => "a combined sampler takes two bindings here; `layout(webgpu, texture = T, sampler = S)` names both".to_owned(),
        (false, Some(_)) => format!("declare one thing in both, or give this `layout(binding = {free})`"),
        (false, None) => "the bindings of an effect are fixed; move the vertex program's to `set = 1`".to_owned(),
    })
}

fn of_two_layouts(
    lint: Diagnostic,
    pair: &Pair,
    place: &str,
    [ours, theirs]: [&Member; 2],
    [our_block, their_block]: [Option<&Global>; 2],
) -> Diagnostic {
    let span = |block: Option<&Global>, member: &Member| {
        block.map_or(Span::default(), |block| block.field(member.name()).unwrap_or(block.name))
    };
    let label =
        |member: &Member| format!("{} at offset {}", spelled(member.ty(), &lengths(member)), member.offset());
    let lint = lint
        .message(format!("`{}` {place} has another offset or type in {}", ours.name(), pair.vertex_name))
        .primary(span(our_block, ours), label(ours))
        .secondary(pair.in_vertex(span(their_block, theirs)), label(theirs));
    let lint =
        if label(ours) == label(theirs) { lint.note("the two are laid out differently") } else { lint };
    lint.help("declare the block in a file that both include")
}

fn push_constants(stage: &Stage) -> Option<(&Block, Option<&Global>)> {
    let declared =
        stage.outline.blocks(Flags::UNIFORM).find(|it| it.entry(Qualifier::PushConstant).is_some());
    Some((stage.reflection.push_constants()?, declared))
}

fn check_push_constants(pair: &Pair, sink: &mut Diagnostics) {
    let Some(((ours, here), (theirs, there))) =
        push_constants(&pair.fragment).zip(push_constants(&pair.vertex))
    else {
        return;
    };
    let Some(difference) = difference(ours, theirs) else { return };
    let span = |block: Option<&Global>| block.map_or(Span::default(), |block| block.name);
    sink.lint(Lint::StageMismatch, |lint| match difference {
        Difference::Members(members) => {
            of_two_layouts(lint, pair, "in the push constants", members, [here, there])
        }
        Difference::Unrelated => lint
            .message(format!("these push constants overlap different ones in {}", pair.vertex_name))
            .primary(span(here), "")
            .secondary(pair.in_vertex(span(there)), format!("these end at offset {}", theirs.size()))
            .help(format!(
                "declare one block in both, or start this one with `layout(offset = {})`",
                theirs.size().next_multiple_of(16)
            )),
    });
}
