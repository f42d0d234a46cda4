//! The structs that a shader needs, and where each packing puts their fields.
//!
//! Invariant: all offsets in blocks are reflection's. An SkSL struct gives one Rust struct, however many
//! blocks and packings use it.

use std::collections::{BTreeMap, HashMap};

use sksl::reflection::{ArrayLength, Block, BlockLayout, Member, Scalar, Type};
use sksl::{Kind, Reflection};

use super::names::{self, Scope};

/// The bytes of every scalar.
pub(super) const SCALAR_SIZE: u32 = 4;

/// A way to turn a struct into bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Packing {
    Std140,
    Std430,
    Skia,
    /// As tight as Skia's, for vertex buffers.
    Vertex,
}

/// A Rust struct.
pub(super) struct Record<'r> {
    pub name: String,
    pub doc: String,
    pub fields: Vec<Field<'r>>,
    pub layouts: BTreeMap<Packing, Layout>,
}

pub(super) struct Field<'r> {
    /// As the shader has it.
    pub name: &'r str,
    pub ty: &'r Type,
    pub length: ArrayLength,
    /// Whether each component is stored as one byte, in which 255 stands for 1.
    pub is_normalized: bool,
}

pub(super) struct Layout {
    /// Without an unsized array.
    pub size: u32,
    /// One for each field.
    pub places: Vec<Place>,
}

pub(super) struct Place {
    pub offset: u32,
    /// The distance between elements; for a field that is no array, its size.
    pub stride: u32,
    pub column_stride: u32,
}

impl Field<'_> {
    /// The Rust type of the components, or of the struct.
    pub fn base_type(&self) -> String {
        match self.ty.scalar() {
            None => names::type_name(self.ty.name()),
            Some(Scalar::Float | Scalar::Half) => "f32".to_owned(),
            Some(Scalar::Int | Scalar::Short) => "i32".to_owned(),
            Some(_) => "u32".to_owned(),
        }
    }
}

impl Place {
    fn tight(offset: u32, ty: &Type) -> Self {
        let stride = match ty.members() {
            [.., last] => last.skia_offset() + last.skia_size(),
            [] => SCALAR_SIZE * ty.columns() * ty.rows(),
        };
        Self { offset, stride, column_stride: SCALAR_SIZE * ty.rows() }
    }

    fn of(member: &Member, packing: Packing) -> Self {
        match packing {
            Packing::Skia | Packing::Vertex => Self::tight(member.skia_offset(), member.ty()),
            Packing::Std140 | Packing::Std430 => Self {
                offset: member.offset(),
                stride: member.array_stride().unwrap_or(member.size()),
                column_stride: member.matrix_stride().unwrap_or(0),
            },
        }
    }
}

pub(super) fn records<'r>(reflection: &'r Reflection, collisions: &mut Vec<String>) -> Vec<Record<'r>> {
    let mut all =
        Collector { records: Vec::new(), by_owner: HashMap::new(), scope: Scope::default(), collisions };
    let uniforms = reflection.uniform_block();
    if let Some(block) = uniforms {
        let owner = "the uniforms outside blocks";
        all.members("Uniforms", owner, block.members(), packing_of(block), block.size());
        // `u_skRTFlip` comes last, and is no uniform of Skia's.
        if let Some(last) = block.members().iter().rposition(|member| member.skia_size() > 0) {
            all.members("Uniforms", owner, &block.members()[..=last], Packing::Skia, block.skia_size());
        }
    }
    let bound = reflection.bindings().iter().filter_map(|binding| binding.block());
    for block in bound.chain(reflection.push_constants()).filter(|&block| Some(block) != uniforms) {
        let owner = format!("the block `{}`", block.name());
        all.members(block.name(), &owner, block.members(), packing_of(block), block.size());
    }
    if matches!(reflection.kind(), Kind::Vertex | Kind::MeshVertex) {
        all.vertex_input(reflection);
    }
    all.records
}

fn packing_of(block: &Block) -> Packing {
    if block.layout() == BlockLayout::Std140 { Packing::Std140 } else { Packing::Std430 }
}

struct Collector<'r, 'c> {
    records: Vec<Record<'r>>,
    by_owner: HashMap<String, usize>,
    scope: Scope,
    collisions: &'c mut Vec<String>,
}

impl<'r> Collector<'r, '_> {
    fn members(&mut self, name: &str, owner: &str, members: &'r [Member], packing: Packing, size: u32) {
        let field = |member: &'r Member| Field {
            name: member.name(),
            ty: member.ty(),
            length: member.array_length(),
            is_normalized: false,
        };
        let layout =
            Layout { size, places: members.iter().map(|member| Place::of(member, packing)).collect() };
        self.add(name, owner, members.iter().map(field).collect(), packing, layout);
    }

    /// The declared inputs, one after another.
    fn vertex_input(&mut self, reflection: &'r Reflection) {
        let (mut fields, mut layout) = (Vec::new(), Layout { size: 0, places: Vec::new() });
        let mut offsets = Scope::default();
        for input in reflection.inputs().iter().filter(|input| !input.is_builtin()) {
            let (name, ty, length) = (input.name(), input.ty(), input.array_length());
            // The only `half` attribute of a mesh is `half4`, which is Skia's `kUByte4_unorm`.
            let is_normalized = reflection.kind() == Kind::MeshVertex && ty.scalar() == Some(Scalar::Half);
            let mut place = Place::tight(layout.size, ty);
            if is_normalized {
                place.stride = ty.rows();
            }
            layout.size += place.stride * if let ArrayLength::Fixed(count) = length { count } else { 1 };
            layout.places.push(place);
            fields.push(Field { name, ty, length, is_normalized });
            // An input with a location has a constant for that too, whose collision is reported already.
            let claim = offsets.claim(&names::constant(name, "OFFSET"), &format!("the input `{name}`"));
            self.collisions.extend(claim.err().filter(|_| input.location().is_none()));
        }
        if !fields.is_empty() {
            self.add("VertexInput", "the inputs of a vertex", fields, Packing::Vertex, layout);
        }
    }

    /// Adds a packing to the struct for `owner`, and to the structs in it.
    fn add(&mut self, name: &str, owner: &str, fields: Vec<Field<'r>>, packing: Packing, layout: Layout) {
        let known = self.by_owner.get(owner).copied();
        if known.is_some_and(|index| self.records[index].layouts.contains_key(&packing)) {
            return;
        }
        for (Field { ty, .. }, place) in fields.iter().zip(&layout.places) {
            if ty.scalar().is_none() {
                let owner = format!("the type `{}`", ty.name());
                self.members(ty.name(), &owner, ty.members(), packing, place.stride);
            }
        }
        let index = known.unwrap_or_else(|| self.declare(name, owner, fields));
        self.records[index].layouts.insert(packing, layout);
    }

    fn declare(&mut self, name: &str, owner: &str, fields: Vec<Field<'r>>) -> usize {
        let (name, mut inner) = (names::type_name(name), Scope::default());
        self.collisions.extend(self.scope.claim(&name, owner).err());
        for Field { name, .. } in &fields {
            self.collisions.extend(inner.claim(&names::identifier(name), &format!("`{name}`")).err());
        }
        self.by_owner.insert(owner.to_owned(), self.records.len());
        self.records.push(Record {
            name,
            doc: format!("Values for {owner}."),
            fields,
            layouts: BTreeMap::new(),
        });
        self.records.len() - 1
    }
}
