//! The bytes of a shader's blocks: loose uniforms, uniform blocks, buffers and push constants.
//!
//! Invariant: a member holds what `--uniform` gave it, or else the default from its comment, its usual
//! value, or zeros.

use sksl::reflection::{ArrayLength, Block, Member, Reflection, Scalar};

use super::usual::{Moment, Usual};
use super::values::{Place, split_name};
use super::{Inputs, names, textures};
use crate::{Memory, Slot};

/// Keeps a block that no device would take from being allocated.
const MAX_BLOCK_BYTES: u32 = 1 << 28;

struct Uniform<'a> {
    /// `None` for a push constant.
    slot: Option<Slot>,
    /// The names of its block's variable and type.
    block: [&'a str; 2],
    member: &'a Member,
    is_given: bool,
    /// What fills it in, unless it has a default.
    usual: Option<Usual>,
}

/// A uniform that the user has not set.
pub struct Open<'a> {
    /// The name that `--uniform` takes for it.
    pub name: String,
    /// Its declaration.
    pub member: &'a Member,
    /// What it is filled in with.
    pub usual: Option<Usual>,
    /// That of its block, or `None` for a push constant.
    pub slot: Option<Slot>,
    /// The offset in the block and the type of each of its components.
    pub components: Vec<(usize, Scalar)>,
}

impl Open<'_> {
    /// Whether its layout or its name says that it is a colour.
    pub fn is_color(&self) -> bool {
        let (ty, name) = (self.member.ty(), self.name.to_lowercase());
        let is_named = ["color", "colour", "tint"].iter().any(|word| name.contains(word));
        ty.columns() == 1 && ty.rows() >= 3 && (self.member.is_color() || is_named)
    }
}

pub struct Uniforms<'a> {
    reflection: &'a Reflection,
    all: Vec<Uniform<'a>>,
    memory: Memory,
}

impl<'a> Uniforms<'a> {
    pub fn new(reflection: &'a Reflection, inputs: &Inputs) -> Result<Self, String> {
        let bound = reflection.bindings().iter().filter_map(|binding| {
            Some((Some((binding.set(), binding.binding())), binding.name(), binding.block()?))
        });
        let pushed = reflection.push_constants().map(|block| (None, block.name(), block));
        let mut uniforms = Self { reflection, all: Vec::new(), memory: Memory::default() };
        for (slot, name, block) in bound.clone().chain(pushed) {
            if block.size() > MAX_BLOCK_BYTES {
                return Err(format!(
                    "`{name}` has {} bytes, and the limit is {MAX_BLOCK_BYTES}",
                    block.size()
                ));
            }
            let uniform = |member: &'a Member| {
                let outranks_default =
                    |usual: &Usual| member.default_value().is_none() || usual.moves() && inputs.is_timed;
                let usual = Usual::of(member, &inputs.children).filter(outranks_default);
                Uniform { slot, block: [name, block.name()], member, is_given: false, usual }
            };
            uniforms.all.extend(block.members().iter().map(uniform));
            *bytes(&mut uniforms.memory, slot) = vec![0; block.size() as usize];
        }
        for uniform in &uniforms.all {
            if let Some(default) = uniform.member.default_value() {
                Place::new(uniform.member).fill(bytes(&mut uniforms.memory, uniform.slot), &default);
            }
        }
        inputs.uniforms.iter().try_for_each(|(name, values)| uniforms.set(name, values))?;
        for (slot, _, block) in bound {
            complete_last_element(block, bytes(&mut uniforms.memory, slot));
        }
        Ok(uniforms)
    }

    pub fn set(&mut self, name: &str, values: &str) -> Result<(), String> {
        let (index, path) = self.find(name)?;
        let uniform = &mut self.all[index];
        uniform.is_given = true;
        let place = Place::new(uniform.member).follow(&name[..name.len() - path.len()], path)?;
        place.set(bytes(&mut self.memory, uniform.slot), name, values)
    }

    /// The member that `name` starts with, after its block's name if it has that, and the rest of `name`.
    pub fn find<'n>(&self, name: &'n str) -> Result<(usize, &'n str), String> {
        let (first, rest) = split_name(name);
        let (second, path) = split_name(rest.strip_prefix('.').unwrap_or_default());
        let called =
            |name| self.all.iter().enumerate().filter(move |(_, uniform)| uniform.member.name() == name);
        if let Some((index, _)) = called(second).find(|(_, uniform)| uniform.block.contains(&first)) {
            return Ok((index, path));
        }
        match Vec::from_iter(called(first))[..] {
            [] => {}
            [(index, _)] => return Ok((index, rest)),
            ref several => {
                let loose = several.iter().find(|(_, uniform)| self.is_loose(uniform));
                let full = Vec::from_iter(several.iter().map(|(_, uniform)| self.name(uniform)));
                let message = format!("`{first}` is in several blocks: {}", names::list(&full));
                return loose.map(|&(index, _)| (index, rest)).ok_or(message);
            }
        }
        // The reflection lacks the name of the push constants' variable.
        if let Some((index, _)) = called(second).find(|(_, uniform)| uniform.slot.is_none()) {
            return Ok((index, path));
        }
        if textures::declared(self.reflection).any(|(texture, _)| texture == name) {
            return Err(format!("`{name}` takes an image; use `--image {name}=FILE`"));
        }
        let is_block = self.all.iter().any(|uniform| uniform.block.contains(&first));
        let known = Vec::from_iter(self.all.iter().map(|uniform| self.name(uniform)));
        let hint = names::hint(if is_block { second } else { first }, &known);
        Err(format!("the shader has no uniform `{name}`{hint}"))
    }

    fn is_loose(&self, uniform: &Uniform) -> bool {
        self.reflection.uniform_block().is_some_and(|block| block.name() == uniform.block[1])
    }

    /// The shortest name that `--uniform` takes for it.
    fn name(&self, uniform: &Uniform) -> String {
        let name = uniform.member.name();
        let is_plain = self.is_loose(uniform)
            || self.all.iter().filter(|other| other.member.name() == name).count() == 1;
        if is_plain { name.to_owned() } else { format!("{}.{name}", uniform.block[0]) }
    }

    /// The names of those that nothing sets.
    pub fn left_at_zero(&self) -> Vec<String> {
        let unset = self.all.iter().filter(|uniform| {
            !uniform.is_given && uniform.usual.is_none() && uniform.member.default_value().is_none()
        });
        unset.map(|uniform| self.name(uniform)).collect()
    }

    pub fn open(&self) -> Vec<Open<'a>> {
        let open = |uniform: &Uniform<'a>| {
            let Uniform { member, usual, slot, .. } = *uniform;
            let components = Place::new(member).components();
            Open { name: self.name(uniform), member, usual, slot, components }
        };
        self.all.iter().filter(|uniform| !uniform.is_given).map(open).collect()
    }

    /// Whether the shader declares this usual uniform.
    pub fn has(&self, usual: Usual) -> bool {
        self.all.iter().any(|uniform| uniform.usual == Some(usual))
    }

    /// Whether pictures differ by their time.
    pub fn follow_time(&self) -> bool {
        self.all.iter().any(|uniform| !uniform.is_given && uniform.usual.is_some_and(Usual::moves))
    }

    pub fn at(&mut self, moment: &Moment) -> &Memory {
        for uniform in self.all.iter().filter(|uniform| !uniform.is_given) {
            if let Some(usual) = uniform.usual {
                Place::new(uniform.member)
                    .fill(bytes(&mut self.memory, uniform.slot), &usual.numbers(moment));
            }
        }
        &self.memory
    }
}

fn bytes(memory: &mut Memory, slot: Option<Slot>) -> &mut Vec<u8> {
    match slot {
        Some(slot) => memory.buffers.entry(slot).or_default(),
        None => &mut memory.push_constants,
    }
}

/// Gives an unsized array at the end of `block` whole elements, and at least one.
fn complete_last_element(block: &Block, bytes: &mut Vec<u8>) {
    if let Some(last) = block.members().last().filter(|last| last.array_length() == ArrayLength::Unsized) {
        let (start, stride) = (last.offset() as usize, last.array_stride().unwrap_or(4) as usize);
        bytes.resize((start + (bytes.len() - start).max(1).next_multiple_of(stride)).next_multiple_of(16), 0);
    }
}
