//! What [`Options`](crate::Options) hold, for the stages and tools that act on them.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use sksl_ir::Devices;
use sksl_syntax::{Diagnostics, File, Level, LintLevels, Lints, SourceMap};

use crate::{Kind, Lint, OptLevel, Resolver, SkiaVersion, SourceFile, TargetEnv};

/// The values of the options. Each is described at the method of [`Options`](crate::Options) that sets it.
#[derive(Clone, Debug)]
#[expect(missing_docs)]
pub struct Settings {
    pub kind: Option<Kind>,
    pub file_name: Cow<'static, str>,
    pub skia: Option<SkiaVersion>,
    pub debug_info: bool,
    pub opt_level: OptLevel,
    pub inline: bool,
    pub target_env: TargetEnv,
    /// Whether the module only serves to write another language.
    pub is_translated: bool,
    pub strip: bool,
    pub rt_flip: bool,
    pub rt_flip_offset: Option<u32>,
    pub sharpen: bool,
    pub high_precision: bool,
    pub lints: Vec<(Lint, Level)>,
    pub resolver: Option<Arc<dyn Resolver>>,
    pub preludes: Vec<SourceFile>,
    pub defines: Vec<Define>,
    pub children: Vec<(String, SourceFile)>,
    pub mesh_partner: Option<SourceFile>,
    /// Whether the shader is known to go to Android. An `.agsl` file does, and so does every shader if `skia`
    /// names a version of Android, whatever this says.
    pub for_android: bool,
    /// Whether no shader includes this file, so that as an effect it needs a `main`.
    pub stands_alone: bool,
    /// Where the source was written, if that is a literal in another language's file. It applies only to
    /// the text that it maps.
    pub literal: Option<Arc<SourceMap>>,
    /// Gives the errors of a text the fixes that need the whole program. `sksl-port` sets it.
    pub porter: Option<fn(&str, sksl_ir::Kind, &mut Diagnostics)>,
}

/// A value for a global constant.
#[derive(Clone, Debug)]
pub struct Define {
    /// The constant.
    pub name: String,
    /// An expression.
    pub value: String,
    /// Whether it is meant for many shaders, not all of which have the constant.
    pub is_optional: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            kind: None,
            file_name: Cow::Borrowed("<source>"),
            skia: None,
            debug_info: false,
            opt_level: OptLevel::O1,
            inline: true,
            target_env: TargetEnv::Vulkan1_0,
            is_translated: false,
            strip: false,
            rt_flip: false,
            rt_flip_offset: None,
            sharpen: false,
            high_precision: false,
            lints: Vec::new(),
            resolver: None,
            preludes: Vec::new(),
            defines: Vec::new(),
            children: Vec::new(),
            mesh_partner: None,
            for_android: false,
            stands_alone: false,
            literal: None,
            porter: None,
        }
    }
}

impl fmt::Debug for dyn Resolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Resolver")
    }
}

impl Settings {
    /// Adds a define that many shaders share, below all others. A shader without the constant ignores it.
    pub fn define_if_declared(&mut self, name: &str, value: &str) {
        self.defines.insert(0, Define { name: name.to_owned(), value: value.to_owned(), is_optional: true });
    }

    /// Puts the lint levels of `project` below these, which outrank them. Allowing a group outranks them for
    /// all its lints.
    pub fn inherit_lints(&mut self, project: &[(Lint, Level)]) {
        let is_allowed = |group| self.last_level(group) == Some(Level::Allow);
        let is_outranked = |Lint(named): Lint| {
            let is_unused = matches!(named, Lints::One(lint) if Lints::Unused.contains(lint));
            is_allowed(Lint::WARNINGS) || is_unused && is_allowed(Lint::UNUSED)
        };
        let inherited = Vec::from_iter(project.iter().copied().filter(|&(lint, _)| !is_outranked(lint)));
        self.lints.splice(..0, inherited);
    }

    /// Where an effect has to load.
    pub fn devices(&self) -> Devices {
        let oldest = self.skia.map(|version| version.0);
        let is_agsl =
            self.file_name.rsplit_once('.').is_some_and(|(_, suffix)| suffix.eq_ignore_ascii_case("agsl"));
        let is_android =
            self.for_android || is_agsl || oldest.is_some_and(|release| release.android().is_some());
        Devices { oldest, is_android }
    }

    /// The file that `#include "path"` means in the file called `from`.
    pub fn included(&self, path: &str, from: &str) -> Option<Arc<File>> {
        let file = self.resolver.as_ref()?.resolve(path, from).ok()?;
        Some(File::new(file.name, file.text))
    }

    /// The name of the file that `#include "path"` means in the file called `from`.
    pub fn included_name(&self, path: &str, from: &str) -> Option<String> {
        Some(self.resolver.as_ref()?.resolve(path, from).ok()?.name)
    }

    fn last_level(&self, wanted: Lint) -> Option<Level> {
        self.lints.iter().rfind(|&&(lint, _)| lint == wanted).map(|&(_, level)| level)
    }

    /// The level of every lint.
    pub fn lint_levels(&self) -> LintLevels {
        let mut levels = LintLevels::default();
        let (of_all, of_unused) = (self.last_level(Lint::WARNINGS), self.last_level(Lint::UNUSED));
        for &lint in sksl_syntax::Lint::ALL {
            levels.set(lint, lint.level(of_unused.filter(|_| Lints::Unused.contains(lint)), of_all));
        }
        for &(Lint(named), level) in &self.lints {
            if let Lints::One(lint) = named {
                levels.set(lint, level);
            }
        }
        levels
    }

    /// The minor version of SPIR-V 1 that the target environment takes.
    pub fn spirv_minor_version(&self) -> u8 {
        match self.target_env {
            TargetEnv::Vulkan1_0 | TargetEnv::WebGpu => 0,
            TargetEnv::Vulkan1_1 => 3,
            TargetEnv::Vulkan1_2 => 5,
            TargetEnv::Vulkan1_3 => 6,
        }
    }
}

/// `options` with every lint allowed, also those that are denied by name.
pub fn without_lints(options: &crate::Options) -> crate::Options {
    crate::Options(Settings { lints: vec![(Lint::WARNINGS, Level::Allow)], ..options.0.clone() })
}
