//! Sweeps what is unused, numbers the rest densely, and writes the module's words.

use smallvec::SmallVec;
use spirv::{Capability, Decoration, Dim, ExecutionMode, ExecutionModel, Op, StorageClass};

use super::builder::{Id, Module, NONE, push_text};
use super::opcode::{has_untyped_result, is_id};

/// The most words in one instruction.
const MAX_INSTRUCTION: usize = 0xffff;
/// Limits that every SPIR-V consumer may assume.
const MAX_ID: u32 = 0x3f_ffff;
const MAX_STRUCT_MEMBERS: usize = 16_383;
const MAX_SWITCH_CASES: usize = 16_383;
pub(crate) const MAX_PARAMETERS: usize = 255;
const MAX_GLOBAL_VARIABLES: usize = 65_535;

pub(crate) struct EntryPoint {
    pub function: Id,
    pub model: ExecutionModel,
    pub local_size: [u32; 3],
    /// The further modes of a fragment program.
    pub modes: Vec<ExecutionMode>,
}

fn put(out: &mut Vec<u32>, op: Op, operands: &[u32]) {
    out.push((operands.len() as u32 + 1) << 16 | op as u32);
    out.extend_from_slice(operands);
}

impl Module {
    /// The final id of each instruction: 0 if it is dead, and 1 if it lives but has no result.
    fn sweep(&self) -> Vec<u32> {
        let mut ids = vec![0; self.insts.len()];
        let mut pending = Vec::with_capacity(self.insts.len());
        pending.extend(
            self.functions.iter().filter(|&&id| self.has_effect(id)).chain(&self.kept).chain(&self.preamble),
        );
        pending.iter().for_each(|&id: &Id| ids[id as usize] = 1);
        ids[NONE as usize] = 1;
        while let Some(id) = pending.pop() {
            let inst = self.insts[id as usize];
            let mut reach = |used: Id| {
                if std::mem::replace(&mut ids[used as usize], 1) == 0 {
                    pending.push(used);
                }
            };
            reach(if inst.op == Op::Nop { inst.start } else { inst.ty.id });
            for (index, &word) in self.operands(id).iter().enumerate() {
                if is_id(inst.op, index) {
                    reach(word);
                }
            }
        }
        ids
    }

    /// The module's words, or which limit of SPIR-V it exceeds.
    pub fn encode(&self, entry: &EntryPoint, minor_version: u8) -> Result<Vec<u32>, &'static str> {
        let (mut ids, mut bound) = (self.sweep(), 1);
        let mut capabilities = [Some(Capability::Shader), None, None];
        let (mut relaxed, mut dissolved) = (SmallVec::<[_; 128]>::new(), SmallVec::<[_; 32]>::new());
        for (id, inst) in self.insts.iter().enumerate().skip(1) {
            if ids[id] == 0 {
                continue;
            }
            match inst.op {
                Op::Nop => dissolved.push(id),
                Op::ImageQuerySize
                | Op::ImageQuerySizeLod
                | Op::ImageQueryLod
                | Op::ImageQueryLevels
                | Op::ImageQuerySamples => capabilities[1] = Some(Capability::ImageQuery),
                Op::TypeImage if self.operands(id as Id)[1] == Dim::DimSubpassData as u32 => {
                    capabilities[2] = Some(Capability::InputAttachment);
                }
                op => check_size(op, inst.len as usize)?,
            }
            if inst.op != Op::Nop && (inst.ty.id != NONE || has_untyped_result(inst.op)) {
                ids[id] = bound;
                if inst.ty.relaxed {
                    relaxed.push(bound);
                }
                bound += 1;
            }
        }
        dissolved.into_iter().for_each(|id| ids[id] = ids[self.resolve(id as Id) as usize]);
        if bound > MAX_ID {
            return Err("it has more than 4,194,303 ids");
        }

        let mut out = Vec::with_capacity(self.words.len() + 3 * self.insts.len() + 3 * relaxed.len() + 32);
        out.extend([spirv::MAGIC_NUMBER, 1 << 16 | u32::from(minor_version) << 8, 0, bound, 0]);
        capabilities
            .into_iter()
            .flatten()
            .chain(self.required.iter().copied())
            .for_each(|capability| put(&mut out, Op::Capability, &[capability as u32]));
        if minor_version < 3 && self.required.contains(&Capability::DrawParameters) {
            let mut name = Vec::new();
            push_text(&mut name, "SPV_KHR_shader_draw_parameters");
            put(&mut out, Op::Extension, &name);
        }
        self.write(&[self.glsl], &ids, &mut out);
        put(
            &mut out,
            Op::MemoryModel,
            &[spirv::AddressingModel::Logical as u32, spirv::MemoryModel::GLSL450 as u32],
        );
        self.write_entry_point(entry, minor_version, &ids, &mut out)?;
        self.write(&self.preamble, &ids, &mut out);
        for &annotation in self.names.iter().chain(&self.decorations) {
            let operands = self.operands(annotation);
            if let target @ 1.. = ids[operands[0] as usize] {
                check_size(Op::Name, operands.len())?;
                put(&mut out, self.op(annotation), operands);
                let first = out.len() - operands.len();
                out[first] = target;
            }
        }
        relaxed
            .into_iter()
            .for_each(|id| put(&mut out, Op::Decorate, &[id, Decoration::RelaxedPrecision as u32]));
        self.write(&self.globals, &ids, &mut out);
        self.write(&self.functions, &ids, &mut out);
        Ok(out)
    }

    fn write_entry_point(
        &self,
        entry: &EntryPoint,
        minor_version: u8,
        ids: &[u32],
        out: &mut Vec<u32>,
    ) -> Result<(), &'static str> {
        let function = ids[entry.function as usize];
        let mut operands = Vec::with_capacity(32);
        operands.extend([entry.model as u32, function]);
        push_text(&mut operands, "main");
        let variables =
            self.globals.iter().filter(|&&id| self.op(id) == Op::Variable && ids[id as usize] != 0);
        if variables.clone().count() > MAX_GLOBAL_VARIABLES - operands.len() - 1 {
            return Err("it has too many global variables");
        }
        // Before SPIR-V 1.4 the list holds only inputs and outputs.
        let is_listed = |id: Id| {
            let class = StorageClass::from_u32(self.operands(id)[0]);
            minor_version >= 4 || matches!(class, Some(StorageClass::Input | StorageClass::Output))
        };
        operands.extend(variables.filter(|&&id| is_listed(id)).map(|&id| ids[id as usize]));
        put(out, Op::EntryPoint, &operands);
        let [x, y, z] = entry.local_size;
        match entry.model {
            ExecutionModel::Fragment => {
                for &mode in [ExecutionMode::OriginUpperLeft].iter().chain(&entry.modes) {
                    put(out, Op::ExecutionMode, &[function, mode as u32]);
                }
            }
            ExecutionModel::GLCompute => {
                put(out, Op::ExecutionMode, &[function, ExecutionMode::LocalSize as u32, x, y, z])
            }
            _ => {}
        }
        Ok(())
    }

    fn write(&self, section: &[Id], ids: &[u32], out: &mut Vec<u32>) {
        for &id in section {
            let (inst, start) = (self.insts[id as usize], out.len());
            if ids[id as usize] == 0 || inst.op == Op::Nop {
                continue;
            }
            out.push(0);
            if inst.ty.id != NONE {
                out.extend([ids[inst.ty.id as usize], ids[id as usize]]);
            } else if has_untyped_result(inst.op) {
                out.push(ids[id as usize]);
            }
            let renumber =
                |(index, &word): (usize, &u32)| if is_id(inst.op, index) { ids[word as usize] } else { word };
            out.extend(self.operands(id).iter().enumerate().map(renumber));
            out[start] = ((out.len() - start) as u32) << 16 | inst.op as u32;
        }
    }
}

#[inline]
fn check_size(op: Op, operands: usize) -> Result<(), &'static str> {
    match op {
        _ if operands <= MAX_PARAMETERS => Ok(()),
        Op::TypeFunction if operands - 1 > MAX_PARAMETERS => Err("a function has more than 255 parameters"),
        Op::TypeStruct if operands > MAX_STRUCT_MEMBERS => {
            Err("a struct or block has more than 16,383 members")
        }
        Op::Switch if operands / 2 - 1 > MAX_SWITCH_CASES => Err("a `switch` has more than 16,383 cases"),
        _ if operands + 3 > MAX_INSTRUCTION => {
            Err("an array value, a name or a join of branches needs more \
                than the 65,535 words of one instruction")
        }
        _ => Ok(()),
    }
}
