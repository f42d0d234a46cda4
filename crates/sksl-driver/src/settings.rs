//! What [`Options`](crate::Options) hold, for the stages and tools that act on them.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use sksl_syntax::{Diagnostics, Level, LintLevels, SourceMap};

use crate::{Kind, Lint, OptLevel, Resolver, SourceFile, TargetEnv};

/// The values of the options. Each is described at the method of [`Options`](crate::Options) that sets it.
#[derive(Clone, Debug)]
#[expect(missing_docs)]
pub struct Settings {
    pub kind: Option<Kind>,
    pub file_name: Cow<'static, str>,
    pub debug_info: bool,
    pub opt_level: OptLevel,
    pub inline: bool,
    pub target_env: TargetEnv,
    pub strip: bool,
    pub rt_flip: bool,
    pub rt_flip_offset: Option<u32>,
    pub sharpen: bool,
    pub high_precision: bool,
    pub lints: Vec<(Lint, Level)>,
    pub resolver: Option<Arc<dyn Resolver>>,
    pub preludes: Vec<SourceFile>,
    pub defines: Vec<Define>,
    pub mesh_partner: Option<SourceFile>,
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
            debug_info: false,
            opt_level: OptLevel::O1,
            inline: true,
            target_env: TargetEnv::Vulkan1_0,
            strip: false,
            rt_flip: false,
            rt_flip_offset: None,
            sharpen: false,
            high_precision: false,
            lints: Vec::new(),
            resolver: None,
            preludes: Vec::new(),
            defines: Vec::new(),
            mesh_partner: None,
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

    /// Puts the lint levels of `project` below these, which outrank them. Allowing all lints outranks them all.
    pub fn inherit_lints(&mut self, project: &[(Lint, Level)]) {
        if self.last_level(Lint::WARNINGS) != Some(Level::Allow) {
            self.lints.splice(..0, project.iter().copied());
        }
    }

    /// The name of the file that `#include "path"` means in the file called `from`.
    pub fn included_name(&self, path: &str, from: &str) -> Option<String> {
        Some(self.resolver.as_ref()?.resolve(path, from).ok()?.name)
    }

    fn last_level(&self, wanted: Lint) -> Option<Level> {
        self.lints.iter().rfind(|&&(lint, _)| lint == wanted).map(|&(_, level)| level)
    }

    pub(crate) fn lint_levels(&self) -> LintLevels {
        let mut levels = LintLevels::default();
        for &lint in sksl_syntax::Lint::ALL {
            let level = lint.level(self.last_level(Lint(Some(lint))), self.last_level(Lint::WARNINGS));
            levels.set(lint, level);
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
