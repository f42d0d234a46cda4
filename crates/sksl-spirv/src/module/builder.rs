//! A SPIR-V module while it is built: flat vectors of instructions and of their operand words.
//!
//! Invariant: an instruction's id is its index. Types, constants and pure values are numbered as they
//! are added, so an equal one that is in reach is reused. Whatever ends up unused is swept by `encode`.

use spirv::{Capability, Decoration, Op, StorageClass};

use super::numbering::Numbering;

pub(crate) type Id = u32;
/// No instruction has this id.
pub(crate) const NONE: Id = 0;

/// The most words that a module may grow to before it is swept.
const MAX_WORDS: usize = 1 << 23;
/// The most words that may be looked up or set aside, which bounds the time when little is added.
const MAX_WORK: usize = 1 << 25;

/// The type of a result, and whether it may be computed at low precision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ValueType {
    pub id: Id,
    pub relaxed: bool,
}

impl From<Id> for ValueType {
    fn from(id: Id) -> Self {
        Self { id, relaxed: false }
    }
}

/// A stretch of code whose values dominate whatever is added while it stays open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Region(u32);

const GLOBAL: Region = Region(0);

#[derive(Clone, Copy)]
pub(super) struct Inst {
    pub op: Op,
    pub ty: ValueType,
    /// Where its operands lie in `words`. A dissolved instruction keeps its replacement in `start`.
    pub start: u32,
    pub len: u32,
    region: Region,
}

pub(crate) struct Module {
    /// Whether values are simplified and numbered.
    pub optimize: bool,
    pub(super) keeps_names: bool,
    work: usize,
    pub(super) insts: Vec<Inst>,
    pub(super) words: Vec<u32>,
    numbered: Numbering,
    is_open: Vec<bool>,
    region: Region,

    /// The sections of the module.
    pub(super) preamble: Vec<Id>,
    pub(super) names: Vec<Id>,
    pub(super) decorations: Vec<Id>,
    pub(super) globals: Vec<Id>,
    pub(super) functions: Vec<Id>,
    /// Variables that belong to the interface even if nothing uses them.
    pub(super) kept: Vec<Id>,
    /// The capabilities that no opcode implies.
    pub(super) required: Vec<Capability>,
    pub(super) glsl: Id,

    /// The function being built: its variables, the loads hoisted to its start, and its blocks.
    locals: Vec<Id>,
    prologue: Vec<Id>,
    pub code: Vec<Id>,
    function_region: Region,
}

/// Appends `text` as a literal string.
pub(super) fn push_text(words: &mut Vec<u32>, text: &str) {
    let (whole, rest) = text.as_bytes().as_chunks();
    words.extend(whole.iter().map(|&bytes| u32::from_le_bytes(bytes)));
    words.push(rest.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)));
}

impl Module {
    /// An empty module with room for about `size` instructions.
    pub fn new(optimize: bool, keeps_names: bool, size: usize) -> Self {
        let mut module = Self {
            optimize,
            keeps_names,
            work: 0,
            insts: Vec::with_capacity(size),
            words: Vec::with_capacity(size * 3),
            numbered: Numbering::with_capacity(size / 3),
            is_open: Vec::with_capacity(32),
            region: GLOBAL,
            preamble: Vec::new(),
            names: Vec::with_capacity(64),
            decorations: Vec::with_capacity(64),
            globals: Vec::with_capacity(64),
            functions: Vec::with_capacity(size),
            kept: Vec::new(),
            required: Vec::new(),
            glsl: NONE,
            locals: Vec::new(),
            prologue: Vec::with_capacity(16),
            code: Vec::with_capacity(size.min(256)),
            function_region: GLOBAL,
        };
        module.is_open.push(true);
        module.create(Op::Nop, NONE, &[]);
        module.glsl = module.create_with_text(Op::ExtInstImport, &[], "GLSL.std.450");
        module
    }

    pub fn is_too_large(&self) -> bool {
        self.words.len() + self.insts.len() > MAX_WORDS || self.work > MAX_WORK
    }

    /// Counts work that may add no instruction.
    pub fn spend(&mut self, words: usize) {
        self.work += words;
    }

    #[inline]
    pub fn op(&self, id: Id) -> Op {
        self.insts[id as usize].op
    }

    pub fn type_of(&self, id: Id) -> ValueType {
        self.insts[id as usize].ty
    }

    pub fn operands(&self, id: Id) -> &[u32] {
        let Inst { start, len, .. } = self.insts[id as usize];
        if len == 0 { &[] } else { &self.words[start as usize..][..len as usize] }
    }

    pub fn set_operand(&mut self, id: Id, index: usize, word: u32) {
        self.words[self.insts[id as usize].start as usize + index] = word;
    }

    /// An instruction that stands in no section yet.
    pub fn create(&mut self, op: Op, ty: impl Into<ValueType>, operands: &[u32]) -> Id {
        let (start, len) = (self.words.len() as u32, operands.len() as u32);
        self.words.extend_from_slice(operands);
        self.insts.push(Inst { op, ty: ty.into(), start, len, region: self.region });
        self.insts.len() as Id - 1
    }

    pub(super) fn create_with_text(&mut self, op: Op, operands: &[u32], text: &str) -> Id {
        let id = self.create(op, NONE, operands);
        push_text(&mut self.words, text);
        self.insts[id as usize].len = self.words.len() as u32 - self.insts[id as usize].start;
        id
    }

    /// Removes an instruction, and lets every use of it mean `replacement`.
    pub fn dissolve(&mut self, id: Id, replacement: Id) {
        let replacement = self.resolve(replacement);
        let inst = &mut self.insts[id as usize];
        (inst.op, inst.start, inst.len) = (Op::Nop, replacement, 0);
    }

    /// What `id` stands for, now that some instructions have dissolved.
    pub fn resolve(&self, mut id: Id) -> Id {
        while id != NONE && self.op(id) == Op::Nop {
            id = self.insts[id as usize].start;
        }
        id
    }

    /// Adds an instruction to the current block, as it is.
    pub fn emit(&mut self, op: Op, ty: impl Into<ValueType>, operands: &[u32]) -> Id {
        let id = self.create(op, ty, operands);
        self.code.push(id);
        id
    }

    /// An equal instruction that is in reach, or else a new one in `region`; and whether it is new.
    #[inline(always)]
    fn number(&mut self, op: Op, ty: ValueType, operands: &[u32], region: Region) -> (Id, bool) {
        self.spend(1 + operands.len());
        let seed = u64::from(op as u32) << 33 | u64::from(ty.id) << 1 | u64::from(ty.relaxed);
        let mix = |hash: u64, &word: &u32| {
            (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let hash = (mix(operands.iter().fold(seed, mix), &0) >> 32) as u32;
        let (insts, words, fresh) = (&self.insts, &self.words, self.insts.len() as Id);
        let is_equal = |id: Id| {
            let inst = &insts[id as usize];
            inst.op == op
                && inst.ty == ty
                && words[inst.start as usize..][..inst.len as usize].iter().eq(operands)
        };
        let entry = self.numbered.entry(hash, is_equal);
        if *entry != NONE && (region == GLOBAL || self.is_open[insts[*entry as usize].region.0 as usize]) {
            return (*entry, false);
        }
        *entry = fresh;
        self.create(op, ty, operands);
        self.insts[fresh as usize].region = region;
        (fresh, true)
    }

    /// A value that depends on its operands alone.
    pub fn pure(&mut self, op: Op, ty: ValueType, operands: &[u32]) -> Id {
        if !self.optimize {
            return self.emit(op, ty, operands);
        }
        let (id, is_new) = self.number(op, ty, operands, self.region);
        if is_new {
            self.code.push(id);
        }
        id
    }

    /// A pure value that is the same all through the function, and is computed once at its start.
    /// It must be defined even where the program would have skipped it.
    pub fn invariant(&mut self, op: Op, ty: ValueType, operands: &[u32]) -> Id {
        if !self.optimize {
            return self.emit(op, ty, operands);
        }
        let (id, is_new) = self.number(op, ty, operands, self.function_region);
        if is_new {
            self.prologue.push(id);
        }
        id
    }

    /// A type or constant, which exists once.
    pub fn global(&mut self, op: Op, ty: Id, operands: &[u32]) -> Id {
        self.inlined_global(op, ty, operands)
    }

    /// The same for the commonest kind, where knowing the number of operands halves the cost.
    #[inline(always)]
    pub(super) fn inlined_global(&mut self, op: Op, ty: Id, operands: &[u32]) -> Id {
        let (id, is_new) = self.number(op, ty.into(), operands, GLOBAL);
        if is_new {
            self.globals.push(id);
        }
        id
    }

    /// A type that is distinct from all others, because it gets decorations of its own.
    pub fn distinct_type(&mut self, op: Op, operands: &[u32]) -> Id {
        let id = self.create(op, NONE, operands);
        self.globals.push(id);
        id
    }

    pub fn pointer_type(&mut self, class: StorageClass, pointee: Id) -> Id {
        self.global(Op::TypePointer, NONE, &[class as u32, pointee])
    }

    /// A variable, with the constant that it starts as unless that is `NONE`.
    pub fn variable(&mut self, class: StorageClass, ty: ValueType, initial: Id) -> Id {
        let pointer = ValueType { id: self.pointer_type(class, ty.id), ..ty };
        let id =
            self.create(Op::Variable, pointer, &[class as u32, initial][..1 + usize::from(initial != NONE)]);
        if class == StorageClass::Function { &mut self.locals } else { &mut self.globals }.push(id);
        id
    }

    /// Keeps a variable or a type in the module even if nothing uses it.
    pub fn keep(&mut self, id: Id) {
        self.kept.push(id);
    }

    pub fn require(&mut self, capability: Capability) {
        if !self.required.contains(&capability) {
            self.required.push(capability);
        }
    }

    /// Names `target`, which is an id, or a struct's id and a member's number.
    pub fn name(&mut self, target: &[u32], name: &str) {
        if self.keeps_names && !name.is_empty() {
            let id = self.create_with_text(
                if target.len() == 1 { Op::Name } else { Op::MemberName },
                target,
                name,
            );
            self.names.push(id);
        }
    }

    /// Decorates `target`, which is an id, or a struct's id and a member's number.
    pub fn decorate(&mut self, target: &[u32], decoration: Decoration, value: Option<u32>) {
        let id = self.create(if target.len() == 1 { Op::Decorate } else { Op::MemberDecorate }, NONE, target);
        self.words.push(decoration as u32);
        self.words.extend(value);
        self.insts[id as usize].len += 1 + u32::from(value.is_some());
        self.decorations.push(id);
    }

    /// Embeds a source, and returns the id of its name for `OpLine`. A text that needs several
    /// instructions is left out unless it `may_continue`.
    pub fn embed_source(&mut self, name: &str, text: &str, may_continue: bool) -> Id {
        /// Well below the 65,535 words of an instruction.
        const PIECE: usize = 200_000;
        let text = if may_continue || text.len() <= PIECE { text } else { "" };
        let text = text.replace('\0', " ");
        let file = self.create_with_text(Op::String, &[], &name.replace('\0', " "));
        self.preamble.push(file);
        let (first, mut rest) = (&[spirv::SourceLanguage::Unknown as u32, 0, file][..], text.as_str());
        for (op, operands) in
            [(Op::Source, first)].into_iter().chain(std::iter::repeat((Op::SourceContinued, &[][..])))
        {
            let end = (0..=PIECE.min(rest.len())).rfind(|&at| rest.is_char_boundary(at)).unwrap_or(0);
            let piece = self.create_with_text(op, operands, &rest[..end]);
            self.preamble.push(piece);
            rest = &rest[end..];
            if rest.is_empty() {
                break;
            }
        }
        file
    }

    /// Opens a region inside the current one, and returns the current one for [`Self::close_region`].
    pub fn open_region(&mut self) -> Region {
        self.is_open.push(true);
        std::mem::replace(&mut self.region, Region(self.is_open.len() as u32 - 1))
    }

    pub fn close_region(&mut self, outer: Region) {
        self.is_open[self.region.0 as usize] = false;
        self.region = outer;
    }

    /// Moves an instruction out of a branch that has turned out to need none, into the current block.
    pub fn adopt(&mut self, id: Id) {
        self.insts[id as usize].region = self.region;
        self.code.push(id);
    }

    pub fn begin_function(&mut self) {
        self.open_region();
        self.function_region = self.region;
    }

    /// Finishes the function whose `OpFunction`, parameters and first label are `header`.
    pub fn end_function(&mut self, header: &[Id]) {
        self.emit(Op::FunctionEnd, NONE, &[]);
        self.functions.extend(header);
        for part in [&mut self.locals, &mut self.prologue, &mut self.code] {
            self.functions.append(part);
        }
        self.close_region(GLOBAL);
    }

    /// Frees what only adding instructions needs.
    pub fn end_building(&mut self) {
        (self.numbered, self.code) = Default::default();
    }
}
