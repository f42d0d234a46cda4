//! The limits of WGSL compilers that a `webgpu` module can pass.
//!
//! Invariant: each is the lower of Tint's and naga's, whether Tint meets it in the shader or only in a
//! pipeline. Their limits on members, cases and the nesting of types are no lower than SPIR-V's or Skia's.

use naga::valid::FunctionInfo;
use naga::{AddressSpace, ArraySize, Block, Expression, Function, Module, Statement, TypeInner};

use crate::refusal::Refusal;
use crate::shader::Shader;
use crate::walk;

/// Each statement counts, and so does each block and each `case`.
const MAX_NESTING: usize = 127;
const MAX_PARAMETERS: usize = 255;
const MAX_CONSTRUCTED_ELEMENTS: usize = 2047;
/// For a value, or a variable of one invocation.
const MAX_BYTES: u32 = 65_536;
/// For an array outside a buffer.
const MAX_ELEMENTS: u32 = 65_535;
const MAX_INVOCATIONS: u64 = u32::MAX as u64;

const USE_A_BUFFER: &str = "keep the data in a `buffer`, and use one element at a time";

pub(super) fn check(shader: &Shader) -> Result<(), Refusal> {
    let module = &shader.module;
    let [x, y, z] = shader.entry_point().workgroup_size.map(u64::from);
    if x * y * z > MAX_INVOCATIONS {
        let message = format!("a workgroup has at most {MAX_INVOCATIONS} invocations in WGSL");
        return Err(Refusal::lacks("local_size_x", message, "dispatch more workgroups of a smaller size"));
    }
    check_globals(module)?;
    check_constructors(module, module.global_expressions.iter().map(|(_, expression)| expression), "main")?;
    let infos = module.functions.iter().map(|(handle, _)| &shader.info[handle]);
    for (function, info) in walk::functions(module).zip(infos.chain([shader.info.get_entry_point(0)])) {
        check_function(module, function, info)?;
    }
    Ok(())
}

fn check_globals(module: &Module) -> Result<(), Refusal> {
    // By type: the length of the longest array in it. A type comes after its parts.
    let mut longest: Vec<u32> = Vec::with_capacity(module.types.len());
    for (_, ty) in module.types.iter() {
        longest.push(match ty.inner {
            TypeInner::Array { base, size: ArraySize::Constant(length), .. } => {
                longest[base.index()].max(length.get())
            }
            TypeInner::Struct { ref members, .. } => {
                members.iter().map(|member| longest[member.ty.index()]).max().unwrap_or(0)
            }
            _ => 0,
        });
    }
    for (_, global) in module.global_variables.iter() {
        let ty = &module.types[global.ty];
        let block_name = ty.name.as_deref().filter(|_| global.binding.is_some());
        let word = block_name.or(global.name.as_deref()).unwrap_or("main");
        if global.space == AddressSpace::Private {
            check_size(module, &ty.inner, word)?;
        }
        if !matches!(global.space, AddressSpace::Storage { .. }) && longest[global.ty.index()] > MAX_ELEMENTS
        {
            let message = format!("an array outside a buffer has at most {MAX_ELEMENTS} elements in WGSL");
            return Err(Refusal::lacks(word, message, USE_A_BUFFER));
        }
    }
    Ok(())
}

fn check_function(module: &Module, function: &Function, info: &FunctionInfo) -> Result<(), Refusal> {
    let name = function.name.as_deref().unwrap_or("main");
    if nesting(&function.body) > MAX_NESTING {
        let message = format!("statements and their blocks nest at most {MAX_NESTING} deep in WGSL");
        return Err(Refusal::lacks(name, message, "move the inner statements into a function"));
    }
    if function.arguments.len() > MAX_PARAMETERS {
        let message = format!("a function has at most {MAX_PARAMETERS} parameters in WGSL");
        let help = "the inputs and global variables that it uses may count too; gather some in a struct";
        return Err(Refusal::lacks(name, message, help));
    }
    for (_, local) in function.local_variables.iter() {
        check_size(module, &module.types[local.ty].inner, local.name.as_deref().unwrap_or(name))?;
    }
    // Each function has an expression for every constant of the module, used or not.
    for (handle, _) in function.expressions.iter().filter(|&(handle, _)| info[handle].ref_count > 0) {
        check_size(module, info[handle].ty.inner_with(&module.types), name)?;
    }
    check_constructors(module, function.expressions.iter().map(|(_, expression)| expression), name)
}

fn check_size(module: &Module, ty: &TypeInner, word: &str) -> Result<(), Refusal> {
    if ty.size(module.to_ctx()) <= MAX_BYTES {
        return Ok(());
    }
    let message = format!("a variable or value takes at most {MAX_BYTES} bytes in WGSL");
    Err(Refusal::lacks(word, message, USE_A_BUFFER))
}

fn check_constructors<'a>(
    module: &Module,
    mut expressions: impl Iterator<Item = &'a Expression>,
    word: &str,
) -> Result<(), Refusal> {
    let is_too_long = |expression: &Expression| match expression {
        Expression::Compose { ty, components } => {
            components.len() > MAX_CONSTRUCTED_ELEMENTS
                && matches!(module.types[*ty].inner, TypeInner::Array { .. })
        }
        _ => false,
    };
    if !expressions.any(is_too_long) {
        return Ok(());
    }
    let message = format!("an array is built from at most {MAX_CONSTRUCTED_ELEMENTS} elements in WGSL");
    Err(Refusal::lacks(word, message, USE_A_BUFFER))
}

/// The depth of `block`, as Tint counts it.
fn nesting(block: &Block) -> usize {
    let depth_of = |statement: &Statement| match statement {
        Statement::Loop { body, continuing, break_if } => {
            // The step is a block inside the body's, if it is written at all.
            let step = match (continuing.is_empty(), break_if) {
                (true, None) => 0,
                _ => 1 + nesting(continuing).max(2),
            };
            1 + nesting(body).max(step)
        }
        Statement::Switch { cases, .. } => {
            2 + cases.iter().map(|case| nesting(&case.body)).max().unwrap_or(0)
        }
        _ => 1 + walk::blocks(statement).into_iter().map(nesting).max().unwrap_or(0),
    };
    1 + block.iter().map(depth_of).max().unwrap_or(0)
}
