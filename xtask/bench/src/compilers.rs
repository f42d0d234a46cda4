//! The compilers that run in this process, each from source text to SPIR-V words.
//!
//! Invariant: nothing is kept from one compile to the next, and naga is asked for no work that
//! skslc does not do too.

use std::hint::black_box;

use anyhow::{Result, anyhow};
use naga::back::spv;
use naga::front::{glsl, wgsl};
use naga::valid::{Capabilities, ValidationFlags, Validator};

use crate::{Case, Stage};

/// A compiler library and the language that it reads.
#[derive(Clone, Copy, Debug)]
pub enum Compiler {
    /// Ours, with its default options.
    Sksl,
    /// naga's GLSL front end, validator and SPIR-V back end.
    NagaGlsl,
    /// The same with its WGSL front end.
    NagaWgsl,
}

impl Compiler {
    /// Every compiler, ours first.
    pub const ALL: [Self; 3] = [Self::Sksl, Self::NagaGlsl, Self::NagaWgsl];

    /// The name in the report.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sksl => "skslc",
            Self::NagaGlsl => "naga GLSL",
            Self::NagaWgsl => "naga WGSL",
        }
    }

    /// Compiles a case, frees everything, and returns the number of words in the module.
    pub fn compile(self, case: &Case) -> Result<usize> {
        let case = black_box(case);
        let words = match self {
            Self::Sksl => compile_sksl(case),
            Self::NagaGlsl => compile_glsl(case),
            Self::NagaWgsl => compile_wgsl(case),
        };
        words.map_err(|error| error.context(format!("{} refuses {}", self.name(), case.name)))
    }
}

fn compile_sksl(case: &Case) -> Result<usize> {
    let options = sksl::Options::new().file_name(case.name);
    let output = sksl::compile(&case.sksl, &options).map_err(|error| anyhow!("{error}"))?;
    Ok(black_box(output.words()).len())
}

fn compile_glsl(case: &Case) -> Result<usize> {
    let options = glsl::Options::from(match case.stage {
        Stage::Fragment => naga::ShaderStage::Fragment,
        Stage::Compute => naga::ShaderStage::Compute,
    });
    let module = glsl::Frontend::default().parse(&options, &case.glsl);
    write_spirv(&module.map_err(|errors| anyhow!(errors.emit_to_string(&case.glsl)))?)
}

fn compile_wgsl(case: &Case) -> Result<usize> {
    let module = wgsl::parse_str(&case.wgsl);
    write_spirv(&module.map_err(|error| anyhow!(error.emit_to_string(&case.wgsl)))?)
}

/// naga's front ends leave type checking to the validator, and its back end needs the result.
fn write_spirv(module: &naga::Module) -> Result<usize> {
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(module)?;
    // By default naga adds the run-time guards that WebGPU demands, which skslc does not emit.
    let options = spv::Options {
        flags: spv::WriterFlags::empty(),
        force_loop_bounding: false,
        emit_int_div_checks: false,
        zero_initialize_workgroup_memory: spv::ZeroInitializeWorkgroupMemoryMode::None,
        ..spv::Options::default()
    };
    Ok(black_box(spv::write_vec(module, &info, &options, None)?).len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_compiler_accepts_every_case() -> Result<()> {
        for case in crate::cases()? {
            for compiler in Compiler::ALL {
                assert!(compiler.compile(&case)? > 0);
            }
        }
        Ok(())
    }
}
