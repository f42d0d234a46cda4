//! The interface of a whole shader.

use std::collections::HashMap;
use std::sync::Arc;

use sksl_driver::{Hint, Kind};

use super::data::{Block, Member};
use super::resources::{Binding, Child, SpecializationConstant, StageVariable};

/// A shader's interface.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reflection {
    pub(super) kind: Kind,
    pub(super) uniforms: Option<Block>,
    pub(super) children: Vec<Child>,
    pub(super) bindings: Vec<Binding>,
    pub(super) push_constants: Option<Block>,
    pub(super) inputs: Vec<StageVariable>,
    pub(super) outputs: Vec<StageVariable>,
    pub(super) workgroup_size: Option<[u32; 3]>,
    pub(super) workgroup_size_ids: [Option<u32>; 3],
    pub(super) constants: Vec<SpecializationConstant>,
}

impl Reflection {
    /// The same with the block that a mesh program shares with its partner, if there is one.
    pub(crate) fn with_uniforms(self, shared: Option<Self>) -> Self {
        Self { uniforms: shared.and_then(|shared| shared.uniforms).or(self.uniforms), ..self }
    }

    /// The same with what comments say of its uniforms.
    pub(crate) fn with_hints(mut self, hints: &[Hint]) -> Self {
        if hints.is_empty() {
            return self;
        }
        let loose = self.uniforms.as_ref().map(|block| block.name.clone());
        let hints = HashMap::<_, _>::from_iter(
            hints.iter().map(|hint| ((hint.block.as_ref().or(loose.as_ref()), &hint.uniform), hint)),
        );
        let bound = self.bindings.iter_mut().map(|binding| &mut binding.block);
        for block in bound.chain([&mut self.uniforms, &mut self.push_constants]).flatten() {
            for member in Arc::make_mut(&mut block.members) {
                let Some(Hint { range, default, .. }) =
                    hints.get(&(Some(&block.name), &member.name)).copied()
                else {
                    continue;
                };
                member.range = range.map(|ends| ends.map(f64::to_bits));
                member.default =
                    default.as_ref().map(|numbers| numbers.iter().map(|number| number.to_bits()).collect());
            }
        }
        self
    }

    /// The kind of program.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The uniforms outside any block, which are all of an effect's, in the order of their declarations.
    /// A mesh program with a [partner](crate::Options::mesh_partner) has those of both, the vertex program's first.
    pub fn uniforms(&self) -> &[Member] {
        self.uniforms.as_ref().map_or(&[], Block::members)
    }

    /// The std140 block that holds [`uniforms`](Self::uniforms). It is also among the bindings.
    pub fn uniform_block(&self) -> Option<&Block> {
        self.uniforms.as_ref()
    }

    /// An effect's children, in the order of their declarations.
    pub fn children(&self) -> &[Child] {
        &self.children
    }

    /// The descriptors, by set and binding. A mesh program has none, since it is not compiled.
    pub fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    /// The descriptor called `name`.
    pub fn binding(&self, name: &str) -> Option<&Binding> {
        self.bindings.iter().find(|binding| binding.name == name)
    }

    /// The push constants.
    pub fn push_constants(&self) -> Option<&Block> {
        self.push_constants.as_ref()
    }

    /// The inputs: declared ones in order, then built-in ones. For a mesh program, the fields of its parameter.
    pub fn inputs(&self) -> &[StageVariable] {
        &self.inputs
    }

    /// The outputs, likewise. A colour that `main` returns is `sk_FragColor`.
    pub fn outputs(&self) -> &[StageVariable] {
        &self.outputs
    }

    /// A compute program's workgroup size in x, y and z.
    pub fn workgroup_size(&self) -> Option<[u32; 3]> {
        self.workgroup_size
    }

    /// The ids of the specialisation constants that can replace each of those.
    pub fn workgroup_size_ids(&self) -> [Option<u32>; 3] {
        self.workgroup_size_ids
    }

    /// The specialisation constants, each id once.
    pub fn specialization_constants(&self) -> &[SpecializationConstant] {
        &self.constants
    }
}
