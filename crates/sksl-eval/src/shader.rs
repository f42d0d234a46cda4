//! A compiled program, and what it needs from its host.

use sksl_syntax::Span;

use crate::Hazard;
use crate::code::{Code, Op};
use crate::operation::Operation;
use crate::site::{Role, Site};

/// How many bits a `half` has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Precision {
    /// 32, as on a desktop.
    #[default]
    Full,
    /// 16, as on a phone.
    Half,
}

/// What a shader is compiled for. All three give the same colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Speed.
    Draw,
    /// [`Machine::check`](crate::Machine::check)
    Check,
    /// [`Machine::trace`](crate::Machine::trace)
    Trace,
}

/// Memory that the host fills, laid out as `sksl_ir::layout` says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    /// The uniforms outside blocks.
    Loose,
    /// The push constants.
    Pushed,
    /// A uniform block or a buffer, by the name of its variable, or else of its type.
    Named(String),
}

/// A program as the evaluator runs it. It borrows nothing, and any number of machines can share it.
#[derive(Clone, Debug)]
pub struct Shader {
    pub(crate) code: Code,
    pub(crate) sites: Vec<Site>,
    /// The text of each loop.
    pub(crate) loops: Vec<Span>,
    pub(crate) blocks: Vec<Block>,
    pub(crate) images: Vec<String>,
    pub(crate) has_derivatives: bool,
}

impl Shader {
    /// The blocks that [`Resources`](crate::Resources) must hold, in order.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// Likewise the names of its children and textures. A colour filter's input is `sk_Input`, and those of
    /// a blender are `sk_Src` and `sk_Dst`.
    pub fn images(&self) -> &[String] {
        &self.images
    }

    /// Whether it writes a buffer, so that a pixel can depend on those before it.
    pub fn writes_memory(&self) -> bool {
        self.code.body.iter().any(|instruction| matches!(instruction.op, Op::Write | Op::Increase))
    }

    /// The expressions that a shader for [`Mode::Check`] rounds to 16 bits, in the order in which they run.
    pub fn rounded(&self) -> Vec<Span> {
        let roundings = self.code.body.iter().filter(|instruction| instruction.op == ROUND);
        let mut seen = rustc_hash::FxHashSet::default();
        roundings
            .map(|rounding| self.sites[rounding.data as usize].span)
            .filter(|&span| seen.insert(span))
            .collect()
    }

    /// The same shader, but with all other expressions than these at full precision.
    pub fn rounding_only(&self, expressions: &[Span]) -> Self {
        let (mut shader, expressions) = (self.clone(), rustc_hash::FxHashSet::from_iter(expressions));
        for rounding in shader.code.body.iter_mut().filter(|instruction| instruction.op == ROUND) {
            if !expressions.contains(&self.sites[rounding.data as usize].span) {
                rounding.op = Op::Compute(Operation::Copy);
            }
        }
        shader
    }

    /// Makes a shader for [`Mode::Check`] take `hazard` as defined in each expression that `is_exempt`.
    pub fn overlook(&mut self, hazard: Hazard, is_exempt: impl Fn(Span) -> bool) {
        for mark in self.code.body.iter_mut().filter(|instruction| instruction.op == Op::Mark) {
            let Site { span, ref role } = self.sites[mark.data as usize];
            if *role == Role::Guard(hazard) && is_exempt(span) {
                mark.op = Op::Compute(Operation::Copy);
            }
        }
    }
}

const ROUND: Op = Op::Compute(Operation::RoundToHalf);
