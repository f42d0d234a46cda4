//! SkSL to validated SPIR-V.
//!
//! Invariant: every module that leaves this file has passed `spirv-val` for its target environment.

use std::io::Write;
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};
use sksl::{OptLevel, Options, Reflection, TargetEnv};
use sksl_translate::{Language, Translation};

use crate::gpu::to_bytes;
use crate::route::{self, Constants, Route};
use crate::{SETUP_HINT, glslang};

/// The text of a shader.
#[derive(Clone, Debug)]
pub struct Source {
    /// The file name in diagnostics. Its suffix may decide the kind of program.
    pub name: String,
    /// The SkSL.
    pub text: String,
}

impl Source {
    /// A source that the caller has in memory.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }
}

/// A shader that is ready for a driver.
#[derive(Clone, Debug)]
pub struct Module {
    /// What the driver gets.
    pub words: Vec<u32>,
    /// What the compiler tells a host about it.
    pub reflection: Reflection,
}

/// The compiler settings that tests vary. The default is the compiler's own.
#[derive(Clone, Copy, Debug)]
pub struct Config {
    /// The way to the driver.
    pub route: Route,
    /// `--target-env` on Vulkan's route, for both the compiler and the validator.
    pub target_env: TargetEnv,
    /// `-g`.
    pub debug_info: bool,
    /// `--strip`.
    pub strip: bool,
    /// `--rt-flip`.
    pub rt_flip: bool,
    /// The offset of `u_skRTFlip`, if it is not the compiler's choice.
    pub rt_flip_offset: Option<u32>,
    /// `--high-precision`.
    pub high_precision: bool,
    /// Skia's `Sharpen`.
    pub sharpen: bool,
    /// The opposite of Skia's `NoInline`.
    pub inline: bool,
    /// What the host sets on the routes where that is done before the driver has the module.
    pub constants: Constants,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            route: Route::Vulkan,
            target_env: TargetEnv::Vulkan1_0,
            debug_info: false,
            strip: false,
            rt_flip: false,
            rt_flip_offset: None,
            high_precision: false,
            sharpen: false,
            inline: true,
            constants: &[],
        }
    }
}

impl Config {
    /// Calls `check` with the modules of `sources`: once at `-O0`, and once at `-O1`.
    ///
    /// Both levels run even if the first fails, so that the error tells which are affected.
    pub fn at_each_level<const N: usize>(
        self,
        sources: [&Source; N],
        check: impl Fn([&Module; N]) -> Result<()>,
    ) -> Result<()> {
        let at_level = |level| {
            let modules = sources.iter().map(|s| self.compile(s, level)).collect::<Result<Vec<_>>>()?;
            check(std::array::from_fn(|i| &modules[i]))
        };
        let failures: Vec<_> = [(OptLevel::O0, "-O0"), (OptLevel::O1, "-O1")]
            .into_iter()
            .filter_map(|(level, flag)| at_level(level).err().map(|error| format!("at {flag}: {error:#}")))
            .collect();
        ensure!(failures.is_empty(), "{}", failures.join("\n"));
        Ok(())
    }

    /// Compiles and validates one module.
    pub fn compile(self, source: &Source, level: OptLevel) -> Result<Module> {
        let options = self.options().file_name(&source.name).opt_level(level);
        let refused = |error| anyhow!("{} does not compile:\n{error}", source.name);
        let (output, rewritten) = match self.route {
            Route::Vulkan => (sksl::compile(&source.text, &options).map_err(refused)?, None),
            Route::WebGpu => {
                let options = options.target_env(TargetEnv::WebGpu);
                let output = sksl::compile(&source.text, &options).map_err(refused)?;
                let words = route::from_spirv(output.words(), self.constants);
                (output, Some(words))
            }
            Route::Wgsl => {
                let wgsl = translate(&source.text, &options, Language::Wgsl).map_err(refused)?;
                (
                    wgsl.output().clone(),
                    Some(route::from_wgsl(wgsl.text(), wgsl.entry_point(), self.constants)),
                )
            }
            Route::Glsl => {
                let glsl = translate(&source.text, &options, Language::Glsl).map_err(refused)?;
                (glsl.output().clone(), Some(glslang::from_glsl(&glsl, self.constants)))
            }
            Route::Hlsl => {
                let hlsl = translate(&source.text, &options, Language::Hlsl).map_err(refused)?;
                (hlsl.output().clone(), Some(glslang::from_hlsl(&hlsl, self.constants)))
            }
        };
        let target_env = if self.route == Route::Vulkan { self.target_env } else { TargetEnv::WebGpu };
        validate(&output.to_bytes(), target_env).with_context(|| format!("validating {}", source.name))?;

        let reflection = output.reflection().clone();
        let Some(words) = rewritten.transpose().with_context(|| source.name.clone())? else {
            return Ok(Module { words: output.words().to_vec(), reflection });
        };
        validate(&to_bytes(&words), route::WRITTEN_FOR)
            .with_context(|| format!("validating {} after the route {}", source.name, self.route))?;
        Ok(Module { words, reflection })
    }

    fn options(self) -> Options {
        let options = Options::new()
            .target_env(self.target_env)
            .debug_info(self.debug_info)
            .strip(self.strip)
            .rt_flip(self.rt_flip)
            .high_precision(self.high_precision)
            .sharpen(self.sharpen)
            .inline(self.inline);
        self.rt_flip_offset.into_iter().fold(options, Options::rt_flip_offset)
    }
}

/// Runs `spirv-val` on a module.
pub fn validate(module: &[u8], target_env: TargetEnv) -> Result<()> {
    let target_env = match target_env {
        TargetEnv::Vulkan1_1 => "vulkan1.1",
        TargetEnv::Vulkan1_2 => "vulkan1.2",
        TargetEnv::Vulkan1_3 => "vulkan1.3",
        _ => "vulkan1.0",
    };
    let mut file = tempfile::NamedTempFile::new()?;
    file.write_all(module)?;
    let output = Command::new("spirv-val")
        .args(["--target-env", target_env])
        .arg(file.path())
        .output()
        .with_context(|| format!("cannot start `spirv-val`; {SETUP_HINT}"))?;
    ensure!(
        output.status.success(),
        "the module is invalid for {target_env}:\n{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr),
    );
    Ok(())
}

/// Translates on a thread with the stack that this needs.
pub fn translate(source: &str, options: &Options, language: Language) -> Result<Translation, sksl::Error> {
    let thread = std::thread::Builder::new().stack_size(sksl_translate::STACK_BYTES);
    let work = || sksl_translate::translate(source, options, language);
    std::thread::scope(|scope| thread.spawn_scoped(scope, work).unwrap().join().unwrap())
}
