//! The resources of a module, and the slots that they get in a language without descriptor sets.
//!
//! Invariant: a resource keeps its binding number if its table has that slot, and no resource of a lower
//! set has it. The others take the lowest free slots, in order.

use std::collections::{HashMap, HashSet, VecDeque};

use naga::{
    AddressSpace, GlobalVariable, Handle, ImageClass, Module, ResourceBinding, StorageAccess, TypeInner,
};
use sksl::reflection::Reflection;

use crate::language::Language;
use crate::refusal::Refusal;
use crate::translation::Slot;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Class {
    Uniforms,
    PushConstants,
    Buffer { is_writable: bool },
    Texture,
    StorageTexture,
    Sampler,
}

pub(super) struct Resource<'a> {
    /// Its name in the reflection.
    pub name: &'a str,
    pub global: Handle<GlobalVariable>,
    pub class: Class,
    /// Its set and binding; push constants have none.
    pub declared: Option<(u32, u32)>,
    /// What naga's options know it by.
    pub key: Option<ResourceBinding>,
}

impl Resource<'_> {
    /// The word of the source that declares it.
    pub fn word(&self) -> &str {
        let suffix = if self.class == Class::Sampler { "_sampler" } else { "_texture" };
        let is_half = matches!(self.class, Class::Sampler | Class::Texture);
        self.name.strip_suffix(suffix).filter(|_| is_half).unwrap_or(self.name)
    }

    pub fn at(&self, name: &str, slot: String) -> (String, Slot) {
        (self.name.to_owned(), Slot { name: name.to_owned(), slot })
    }
}

/// Pairs the module's resources with the reflection's names, and names those that are anonymous.
pub(super) fn find<'a>(
    module: &mut Module,
    reflection: &'a Reflection,
    language: Language,
) -> Vec<Resource<'a>> {
    // Resources may share a binding if at most one is used. Both lists are in the order of the source.
    let mut names = HashMap::<_, VecDeque<_>>::new();
    for binding in reflection.bindings() {
        names.entry(Some((binding.set(), binding.binding()))).or_default().push_back(binding.name());
    }
    names.insert(None, reflection.push_constants().map(|block| block.name()).into_iter().collect());

    let (mut resources, mut seen) = (Vec::new(), HashSet::new());
    for (handle, global) in module.global_variables.iter_mut() {
        let class = match (global.space, &module.types[global.ty].inner) {
            (AddressSpace::Uniform, _) => Class::Uniforms,
            (AddressSpace::Immediate, _) => Class::PushConstants,
            (AddressSpace::Storage { access }, _) => {
                Class::Buffer { is_writable: access.contains(StorageAccess::STORE) }
            }
            (_, TypeInner::Image { class: ImageClass::Storage { .. }, .. }) => Class::StorageTexture,
            (_, TypeInner::Image { .. }) => Class::Texture,
            (_, TypeInner::Sampler { .. }) => Class::Sampler,
            _ => continue,
        };
        let declared = global.binding.map(|binding| (binding.group, binding.binding));
        let Some(name) = names.get_mut(&declared).and_then(VecDeque::pop_front) else { continue };
        if let Some(key) =
            global.binding.as_mut().filter(|_| !seen.insert(declared) && language != Language::Wgsl)
        {
            key.binding = u32::MAX - handle.index() as u32;
        }
        global.name.get_or_insert_with(|| match module.types[global.ty].name.as_deref() {
            Some("_UniformBuffer") => "uniforms".into(),
            Some(block) => format!("{}_block", block.to_lowercase()),
            None => "resource".into(),
        });
        resources.push(Resource { name, global: handle, class, declared, key: global.binding });
    }
    resources
}

/// A run of slots that one kind of resource draws from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Table {
    /// What it holds, in the plural.
    pub holds: &'static str,
    pub space: u8,
    pub size: u32,
}

pub(super) struct Slots {
    language: Language,
    taken: HashSet<(Table, u32)>,
    /// By table: all slots below this are taken.
    first_gap: HashMap<Table, u32>,
}

impl Slots {
    /// Gives each of `resources` a slot in its table.
    pub fn assign(
        language: Language,
        resources: &[&Resource],
        table: impl Fn(&Resource) -> Table,
    ) -> Result<(Self, Vec<u32>), Refusal> {
        let mut this = Self { language, taken: HashSet::new(), first_gap: HashMap::new() };
        let mut order: Vec<_> = (0..resources.len()).collect();
        order.sort_by_key(|&at| resources[at].declared);
        let mut kept = vec![None; resources.len()];
        for at in order {
            let (table, binding) = (table(resources[at]), resources[at].declared.map(|(_, binding)| binding));
            kept[at] = binding.filter(|&binding| binding < table.size && this.taken.insert((table, binding)));
        }
        let slots = resources.iter().zip(kept);
        let slots = slots
            .map(|(resource, kept)| kept.map_or_else(|| this.lowest(table(resource), resource.word()), Ok));
        let slots = slots.collect::<Result<_, _>>()?;
        Ok((this, slots))
    }

    /// Takes the lowest free slot, for what the source calls `word`.
    pub fn lowest(&mut self, table: Table, word: &str) -> Result<u32, Refusal> {
        let first = self.first_gap.entry(table).or_default();
        let slot = (*first..table.size).find(|&slot| self.taken.insert((table, slot)));
        *first = slot.unwrap_or(table.size);
        slot.ok_or_else(|| {
            let Table { holds, size, .. } = table;
            let message = format!("a shader has at most {size} {holds} in {}", self.language.name());
            Refusal::lacks(word, message, "use fewer, or divide the work between several passes")
        })
    }
}
