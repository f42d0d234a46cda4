//! The structs of all shaders, and the module in which each is defined.
//!
//! Invariant: one declaration gives one Rust struct, however many blocks, packings, variants and shaders use
//! it, unless defines or qualifiers give it different fields. A shader's module has each of its structs under
//! the shader's name for it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use sksl::Kind;
use sksl::reflection::{Block, BlockLayout, Member, StageVariable};
use sksl_project::files::resolved;
use sksl_stages::Outline;

use super::code::Code;
use super::layout::{Field, Layout, Packing, Place, Record};
use super::names::{self, Scope};
use super::{structs, tables};
use crate::shaders::Shader;

/// The file that declares a struct, what it is to that file, all that Rust sees of its fields, and their offsets.
type Identity = (PathBuf, String, String, Vec<u32>);

pub(super) struct Records<'r> {
    all: Vec<Record<'r>>,
    by_identity: HashMap<Identity, usize>,
    /// The module of the structs that includes and preludes declare, and the names in it.
    shared: Vec<String>,
    shared_names: Scope,
}

/// What a shader's module has of them.
#[derive(Default)]
pub(super) struct Used {
    /// The number of each struct, and its name here.
    structs: Vec<(usize, String)>,
    /// The module's types and inner modules.
    pub scope: Scope,
    pub collisions: Vec<String>,
}

impl<'r> Records<'r> {
    /// `shared` is the name of a module at the top.
    pub fn new(shared: String) -> Self {
        Self {
            all: Vec::new(),
            by_identity: HashMap::new(),
            shared: vec![shared],
            shared_names: Scope::default(),
        }
    }

    /// Adds the structs of `shader`, whose module is `module`.
    pub fn collect(&mut self, shader: &'r Shader, module: &[String]) -> Used {
        let mut collector = Collector {
            records: self,
            shader,
            outline: Outline::new(shader.input()),
            module,
            used: Used::default(),
            owners: HashSet::new(),
            packed: HashSet::new(),
            by_members: HashMap::new(),
        };
        collector.add_blocks();
        collector.add_vertex_inputs();
        collector.used
    }

    /// Defines the structs that are at home in `module`, and imports the others that it uses.
    pub fn add_to_module(&self, used: &Used, module: &[String], code: &mut Code) {
        for (number, name) in &used.structs {
            let record = &self.all[*number];
            if record.home == module {
                structs::add(record, code);
            } else {
                let path =
                    format!("{}{}::{}", names::to_top(module.len()), record.home.join("::"), record.name);
                let alias = if record.name == *name { String::new() } else { format!(" as {name}") };
                code.item(&record.doc, format!("pub use {path}{alias};"));
            }
        }
    }

    pub fn shared(&self) -> impl Iterator<Item = &Record<'r>> {
        self.all.iter().filter(|record| record.home == self.shared)
    }
}

fn packing_of(block: &Block) -> Packing {
    if block.layout() == BlockLayout::Std140 { Packing::Std140 } else { Packing::Std430 }
}

/// A struct that a shader asks for.
struct Request<'a> {
    name: &'a str,
    /// What it stands for, in words.
    owner: &'a str,
    /// The include or prelude that declares it.
    include: Option<PathBuf>,
    /// Those of a block's members, which a define can move. A struct has some for each packing.
    offsets: Vec<u32>,
    /// Whether its name gives way to the shader's own.
    gives_way: bool,
}

impl<'a> Request<'a> {
    fn new(name: &'a str, owner: &'a str) -> Self {
        Self { name, owner, include: None, offsets: Vec::new(), gives_way: false }
    }
}

fn offsets(block: &Block) -> Vec<u32> {
    block.members().iter().map(Member::offset).collect()
}

struct Collector<'r, 'c> {
    records: &'c mut Records<'r>,
    shader: &'r Shader<'r>,
    outline: Outline,
    module: &'c [String],
    used: Used,
    owners: HashSet<String>,
    packed: HashSet<(usize, Packing)>,
    /// Structs that hold each other multiply, but reflection shares their members.
    by_members: HashMap<*const Member, (usize, String)>,
}

impl<'r> Collector<'r, '_> {
    fn add_blocks(&mut self) {
        let reflection = &self.shader.reflection;
        let uniforms = reflection.uniform_block();
        if let Some(block) = uniforms {
            let owner = "the uniforms outside blocks";
            let request = Request { offsets: offsets(block), ..Request::new("Uniforms", owner) };
            let (number, _) = self.with_members(request, block.members());
            self.pack(number, block.members(), packing_of(block), block.size());
            // `u_skRTFlip` comes last, and is no uniform of Skia's.
            if let Some(last) = block.members().iter().rposition(|member| member.skia_size() > 0) {
                self.pack(number, &block.members()[..=last], Packing::Skia, block.skia_size());
            }
        }
        let bound = reflection.bindings().iter().filter_map(|binding| binding.block());
        for block in bound.chain(reflection.push_constants()).filter(|&block| Some(block) != uniforms) {
            let (number, _) = self.declared("block", block.name(), block.members(), offsets(block));
            self.pack(number, block.members(), packing_of(block), block.size());
        }
    }

    fn add_vertex_inputs(&mut self) {
        let kind = self.shader.reflection.kind();
        if !matches!(kind, Kind::Vertex | Kind::MeshVertex) {
            return;
        }
        let inputs =
            Vec::from_iter(self.shader.reflection.inputs().iter().filter(|input| !input.is_builtin()));
        let mut offsets = Scope::default();
        for (name, input) in inputs.iter().map(|input| (input.name(), input)) {
            // An input with a location has a constant for that too, whose collision is reported already.
            let claim = offsets.claim(&names::constant(name, "OFFSET"), &format!("the input `{name}`"));
            self.used.collisions.extend(claim.err().filter(|_| input.location().is_none()));
        }
        let request = Request::new("VertexInput", "the inputs of a vertex");
        self.with_inputs(request, &inputs);
        for (is_per_instance, inputs) in
            tables::split_inputs(self.shader).filter(|_| !self.shader.per_instance.is_empty())
        {
            let (name, owner) = match is_per_instance {
                true => ("PerInstance", "the inputs that change with each instance"),
                false => ("PerVertex", "the inputs that change with each vertex"),
            };
            let mut includes = inputs.iter().map(|input| self.outline.include_with_global(input.name()));
            let first = includes.next().flatten();
            let include =
                first.filter(|_| includes.all(|other| other == first)).map(|name| resolved(Path::new(name)));
            self.with_inputs(Request { include, gives_way: true, ..Request::new(name, owner) }, &inputs);
        }
    }

    fn with_inputs(&mut self, request: Request, inputs: &[&'r StageVariable]) {
        let is_of_mesh = self.shader.reflection.kind() == Kind::MeshVertex;
        let fields = Vec::from_iter(inputs.iter().map(|input| Field::of_input(input, is_of_mesh)));
        if !fields.is_empty() {
            let layout = Layout::tight(&fields);
            let (number, _) = self.with_fields(request, fields);
            self.records.all[number].layouts.insert(Packing::Vertex, layout);
        }
    }

    /// The number and the local name of the struct for a declared `noun`: a block or a type.
    fn declared(
        &mut self,
        noun: &str,
        name: &str,
        members: &'r [Member],
        offsets: Vec<u32>,
    ) -> (usize, String) {
        if let Some(known) = self.by_members.get(&members.as_ptr()) {
            return known.clone();
        }
        let owner = format!("the {noun} `{name}`");
        let include = self.outline.include_with_type(name).map(|name| resolved(Path::new(name)));
        let request = Request { include, offsets, ..Request::new(name, &owner) };
        let found = self.with_members(request, members);
        self.by_members.insert(members.as_ptr(), found.clone());
        found
    }

    fn with_members(&mut self, request: Request, members: &'r [Member]) -> (usize, String) {
        let field = |member: &'r Member| {
            let (ty, field) = (member.ty(), Field::of_member(member));
            if ty.scalar().is_some() {
                return field;
            }
            let (number, base_type) = self.declared("type", ty.name(), ty.members(), Vec::new());
            Field { record: Some(number), base_type, ..field }
        };
        let fields = members.iter().map(field).collect();
        self.with_fields(request, fields)
    }

    fn with_fields(&mut self, request: Request, mut fields: Vec<Field<'r>>) -> (usize, String) {
        let Records { all, by_identity, shared, shared_names } = &mut *self.records;
        // A struct cannot be shared without those that it holds.
        let holds_only_shared =
            fields.iter().filter_map(|field| field.record).all(|inner| all[inner].home == *shared);
        let include = request.include.filter(|_| holds_only_shared);
        let outline = |it: &Field| {
            format!("{:?}", (it.name, it.ty.name(), it.length, it.inner_lengths, it.record, it.is_row_major))
        };
        let file = include.clone().unwrap_or_else(|| self.shader.source.file.clone());
        let identity =
            (file, request.owner.to_owned(), fields.iter().map(outline).collect(), request.offsets);
        let number = *by_identity.entry(identity).or_insert(all.len());
        if let Some(known) = self.used.structs.iter().find(|(known, _)| *known == number) {
            return known.clone();
        }

        let mut name = names::type_name(request.name);
        if !self.owners.insert(request.owner.to_owned()) || request.gives_way {
            name = self.used.scope.claim_free(&name, request.owner);
        } else {
            self.used.collisions.extend(self.used.scope.claim(&name, request.owner).err());
        }
        self.used.structs.push((number, name.clone()));
        if number == all.len() {
            let mut inner = Scope::default();
            for Field { name, base_type, record, .. } in &mut fields {
                self.used
                    .collisions
                    .extend(inner.claim(&names::identifier(name), &format!("`{name}`")).err());
                if let Some(held) = record.filter(|_| include.is_some()) {
                    base_type.clone_from(&all[held].name);
                }
            }
            let (home, name) = match include {
                Some(_) => (shared.clone(), shared_names.claim_free(&name, request.owner)),
                None => (self.module.to_vec(), name.clone()),
            };
            let doc = format!("Values for {}.", request.owner);
            all.push(Record { home, name, doc, fields, layouts: BTreeMap::new() });
        }
        (number, name)
    }

    /// Adds a packing to a struct, and to the structs in it.
    fn pack(&mut self, number: usize, members: &[Member], packing: Packing, size: u32) {
        if !self.packed.insert((number, packing)) {
            return;
        }
        let places = Vec::from_iter(members.iter().map(|member| Place::of(member, packing)));
        for (at, (member, place)) in members.iter().zip(&places).enumerate() {
            if let Some(inner) = self.records.all[number].fields[at].record {
                self.pack(inner, member.ty().members(), packing, place.stride);
            }
        }
        let (record, layout) = (&mut self.records.all[number], Layout { size, places });
        if record.layouts.get(&packing).is_some_and(|known| *known != layout) {
            let name = &record.name;
            self.used
                .collisions
                .push(format!("`{name}` has other offsets than in another shader or variant"));
        }
        record.layouts.insert(packing, layout);
    }
}
