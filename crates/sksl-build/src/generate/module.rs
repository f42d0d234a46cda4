//! The contents of the module of a shader, and of that of a pipeline.
//!
//! Invariant: every path is relative, so the file can be included anywhere. A variant's module has all that
//! its shader's has.

use super::code::Code;
use super::names::{self, Scope};
use super::records::{Records, Used};
use super::specialization::Specialization;
use super::tables::{Stages, Tables};
use super::{ash, constants, interface, path_of, quoted, wgpu};
use crate::pipelines::Pipeline;
use crate::settings::Build;
use crate::shaders::Shader;

const WORDS_PER_LINE: usize = 8;

/// What all modules share.
pub(super) struct Writer<'a> {
    pub build: &'a Build,
    pub records: &'a Records<'a>,
    /// The module at the top that has the types of tables.
    pub types: &'a str,
}

/// A shader or a variant with its structs, and the same for its variants.
pub(super) struct Program<'s> {
    pub shader: &'s Shader<'s>,
    path: Vec<String>,
    used: Used,
    variants: Vec<(&'s str, Program<'s>)>,
}

impl<'s> Program<'s> {
    /// `path` leads to its module.
    pub fn new(shader: &'s Shader<'s>, path: Vec<String>, records: &mut Records<'s>) -> Self {
        let used = records.collect(shader, &path);
        let variant = |(name, variant): &'s (&str, Shader)| {
            (*name, Self::new(variant, [&path[..], &[names::identifier(name)]].concat(), records))
        };
        Self { shader, used, variants: shader.variants.iter().map(variant).collect(), path }
    }
}

impl Writer<'_> {
    /// Adds the contents of a shader's module, and returns what is wrong with it.
    pub fn program(&self, Program { shader, path, used, variants }: Program, code: &mut Code) -> Vec<String> {
        let mut errors = Vec::new();
        constants::add(&shader.reflection, code, &mut errors);
        self.records.add_to_module(&used, &path, code);
        let Used { mut scope, mut collisions, .. } = used;
        errors.append(&mut collisions);
        let doc = "The checked text, with its preludes, includes and defines.";
        code.item(doc, format!("pub const SOURCE: &str = {:?};", shader.text));
        if let Some(words) = &shader.words {
            code.item("The SPIR-V module. Its entry point is `main`.", "pub const SPIRV: &[u32] = &[");
            for line in words.chunks(WORDS_PER_LINE) {
                code.add(line.iter().map(|word| format!("{word:#x},")).collect::<Vec<_>>().join(" "));
            }
            code.add("];");
            errors.extend(self.tables(&[shader], &path, &mut scope, code).err());
        }
        for (name, variant) in variants {
            errors.extend(open_variant(name, &mut scope, code).err());
            errors.extend(self.program(variant, code));
            code.add("}");
        }
        errors
    }

    /// The same for a pipeline, whose module has this `path`.
    pub fn pipeline(&self, pipeline: &Pipeline, path: &[String], code: &mut Code) -> Vec<String> {
        let (mut scope, bases) = (Scope::default(), pipeline.stages.map(path_of));
        let mut errors =
            Vec::from_iter(self.stages(pipeline.stages, bases.clone(), path, &mut scope, code).err());
        for (name, stages) in pipeline.variants() {
            let inside = |path: &[String]| [path, &[names::identifier(name)]].concat();
            let is_base = |at: usize| std::ptr::eq(stages[at], pipeline.stages[at]);
            let modules = [0, 1].map(|at| if is_base(at) { bases[at].clone() } else { inside(&bases[at]) });
            errors.extend(open_variant(name, &mut scope, code).err());
            errors.extend(self.stages(stages, modules, &inside(path), &mut Scope::default(), code).err());
            code.add("}");
        }
        errors
    }

    fn stages(
        &self,
        stages: [&Shader; 2],
        modules: [Vec<String>; 2],
        path: &[String],
        scope: &mut Scope,
        code: &mut Code,
    ) -> Result<(), String> {
        for ((name, shader), module) in ["vertex", "fragment"].into_iter().zip(stages).zip(modules) {
            scope.claim(name, &format!("the {name} stage"))?;
            let import = format!("pub use {}{} as {name};", names::to_top(path.len()), module.join("::"));
            code.item(&format!("The {name} stage, {}.", quoted(&shader.source.place)), import);
        }
        self.tables(&stages, path, scope, code)
    }

    /// Adds what the host must create for one stage or for two, in each form that is asked for.
    fn tables(
        &self,
        stages: &[&Shader],
        path: &[String],
        scope: &mut Scope,
        code: &mut Code,
    ) -> Result<(), String> {
        let (tables, types) = (Tables::new(stages), names::to_top(path.len()) + self.types);
        let (label, program) = (path.join("::"), if let [only] = stages { Some(only) } else { None });
        interface::add(&tables, &types, code);
        let specialization = program.and_then(|shader| Specialization::new(&shader.reflection, scope));
        specialization.iter().for_each(|it| it.add(&types, code));

        let mut for_crate = |name: &str, add: &dyn Fn(&mut Code) -> Result<(), String>| {
            scope.claim(name, &format!("the module for {name}"))?;
            code.item(&format!("The same in the types of {name}."), format!("pub mod {name} {{"));
            let outcome = add(code);
            code.add("}");
            outcome
        };
        if self.build.wgpu {
            for_crate("wgpu", &|code| {
                program.inspect(|_| wgpu::add_program(&label, specialization.as_ref(), code));
                wgpu::add_tables(&tables, &label, code)
            })?;
        }
        if self.build.ash {
            for_crate("ash", &|code| {
                program.inspect(|shader| ash::add_program(Stages::of(shader), specialization.as_ref(), code));
                ash::add_tables(&tables, code)
            })?;
        }
        Ok(())
    }
}

/// Starts the module of a variant, even if its name is taken.
fn open_variant(name: &str, scope: &mut Scope, code: &mut Code) -> Result<(), String> {
    let (module, variant) = (names::identifier(name), format!("variant {}", quoted(name.as_ref())));
    code.item(&format!("The {variant}."), format!("pub mod {module} {{"));
    scope.claim(&module, &format!("the {variant}"))
}
