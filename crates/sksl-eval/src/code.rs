//! Instructions, and the registers that every program has.
//!
//! Invariant: every instruction has the same form, so the passes over them need not know what each does. An
//! operand or a result that it lacks is [`ZERO`], which is never written.

use crate::operation::Operation;

/// A register's number.
pub(crate) type Reg = u32;

/// 0, 0.0 and `false`.
pub(crate) const ZERO: Reg = 0;
/// `true`, and the mask of all lanes.
pub(crate) const ALL: Reg = 1;
/// The picture's width and height, as floats.
pub(crate) const SIZE: [Reg; 2] = [2, 3];
/// Each lane's coordinates.
pub(crate) const POINT: [Reg; 2] = [4, 5];
/// The lanes whose pixel is wanted. The others only help with derivatives, and write no buffer.
pub(crate) const WANTED: Reg = 6;
/// The result.
pub(crate) const COLOR: [Reg; 4] = [7, 8, 9, 10];
/// When checking, the site of the `return` that gave the result.
pub(crate) const RETURNED_AT: Reg = 11;
/// How many registers have a fixed meaning.
pub(crate) const FIXED: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Instruction {
    pub op: Op,
    pub to: Reg,
    pub from: [Reg; 3],
    /// A word, or the number of a site, label, loop, block or image.
    pub data: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    /// `data` is its site.
    Compute(Operation),
    /// `to = data`
    Constant,
    /// `to` gets the register that lies `from[1]` places after `from[0]`.
    Gather,
    /// The register that lies `from[0]` places after `to` gets `from[1]`, under the mask `from[2]`.
    Scatter,
    /// `to` gets the word numbered `from[0]` in the block `data`, or 0.
    Read,
    /// That word gets `from[1]`, under the mask `from[2]`. `to` gets what it held.
    Write,
    /// The same, but `from[1]` is added to it.
    Increase,
    /// The four registers from `to` get the colour of the image `data` at `from[0]`, `from[1]`.
    Sample,
    /// `to` and the next register get the width and the height of the image `data`.
    Measure,
    /// `to` gets the number of words in the block `data`.
    Count,

    /// Marks a place. Allocation removes it, and puts positions in the jumps.
    Label,
    /// Jumps to `data` if the mask `from[0]` is empty. This only saves time.
    Skip,
    /// The same, to end a loop.
    Exit,
    /// The loop `data` begins. Its head is the next instruction.
    Enter,
    /// Jumps back to the head of the loop `data`.
    Repeat,

    /// `to = from[0]`, which has just passed the site `data`. Only checking emits it.
    Mark,
    /// The same, for a site that wants to be seen even if nothing reads `to`. `from[1]` is the mask.
    Report,
}

impl Op {
    /// Whether it does more than to set `to`.
    pub fn has_effect(self) -> bool {
        match self {
            Self::Compute(_) | Self::Constant | Self::Gather | Self::Scatter | Self::Read => false,
            Self::Sample | Self::Measure | Self::Count | Self::Mark => false,
            Self::Write | Self::Increase | Self::Report => true,
            Self::Label | Self::Skip | Self::Exit | Self::Enter | Self::Repeat => true,
        }
    }
}

/// A program that is ready to run.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    /// Computes what is the same for all pixels.
    pub setup: Vec<Instruction>,
    pub body: Vec<Instruction>,
    /// The positions of each loop's `Enter` and `Repeat` in `body`.
    pub loops: Vec<[usize; 2]>,
    pub registers: usize,
}
