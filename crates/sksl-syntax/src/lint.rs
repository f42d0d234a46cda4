//! The registry of lints, and their levels.
//!
//! Invariant: a lint's name keeps its meaning for good, and is never reused.

use crate::code::registry;

/// Hands the table of lints to the macro `$reader`. A row has a lint's name, default level and title.
///
/// A row that ends with `in FILE` is a pass over the checked program. `sksl-ir` reads the table too: it
/// declares `src/lint/FILE.rs`, calls its `check` in the order of the rows, and offers its `EXPLANATION`.
/// The other lints are reported in the course of parsing or checking, and are explained with the errors.
#[macro_export]
macro_rules! lint_table {
    ($reader:ident) => {
        $reader! {
            Narrowing = "narrowing", Warn, "An implicit conversion to a lower precision, in a GPU program";
            RunawayComment = "runaway-comment", Warn, "A comment that does not end where it seems to";
            RenamedParameter = "renamed-parameter", Warn, "A definition that renames a parameter of its prototype";
            SharedBinding = "shared-binding", Warn, "Two resources with one set and binding";
            StageMismatch = "stage-mismatch", Warn, "A fragment program that disagrees with its vertex program";
            IntegerDivision = "integer-division", Warn, "A division of integer literals whose result is used as a float";
            NewerSkia = "newer-skia", Warn, "An effect that the Skia of many devices refuses";
            NoMain = "missing-main", Warn, "An effect without `main` that no shader includes";
            HostUniform = "host-uniform", Warn, "A uniform or child that the app does not set as the shader declares it";
            SkippedShader = "skipped-shader", Warn, "A shader in an app's source whose text cannot be known";
            PortAssumption = "port-assumption", Warn, "Something that `skslc upgrade` had to assume, such as the limit of a loop";
            UnknownLint = "unknown-lint", Warn, "An `allow` comment that names no lint";
            InvalidRange = "invalid-range", Warn, "A `range` or `default` comment that does not fit its uniform";
            HalfPrecision = "half-precision", Warn, "A picture that changes when `half` has 16 bits";

            ReadBeforeWrite = "read-before-write", Warn, "A read of a variable that nothing has written yet",
                in read_before_write;
            InlinerHazard = "inliner-hazard", Warn, "Arguments whose order or aliasing Skia's inliner gets wrong",
                in inliner_hazard;
            NonUniformIndex = "non-uniform-index", Warn, "An index that must be the same for all invocations, but can differ",
                in non_uniform_index;
            NotPremultiplied = "not-premultiplied", Warn, "A result that is not a premultiplied colour",
                in not_premultiplied;
            UndefinedResult = "undefined-result", Warn, "A value that devices need not agree on",
                in undefined_result;
            UnreachableCode = "unreachable-code", Warn, "A statement that can never run",
                in unreachable_code;
            UnusedUniform = "unused-uniform", Warn, "A uniform or child that is never used",
                in unused_uniform;
            UnusedFunction = "unused-function", Warn, "A function that is never called",
                in unused_function;
            UnusedVariable = "unused-variable", Warn, "A variable whose value is never used",
                in unused_variable;
        }
    };
}

macro_rules! define_lints {
    ($($lint:ident = $name:literal, $level:ident, $title:literal $(, in $file:ident)?;)*) => {
        registry! {
            /// A warning that users can allow or deny by name.
            Lint { $($lint = $name, $title;)* }
        }

        const DEFAULT_LEVELS: LintLevels = LintLevels([$(Level::$level),*]);
    };
}
lint_table!(define_lints);

/// What becomes of a lint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Nothing is said.
    Allow,
    /// A warning.
    Warn,
    /// An error.
    Deny,
}

impl Lint {
    /// Its level, given what the user has said of it and of all lints. Only its name turns on one that is off,
    /// or denies `skipped-shader`, which says nothing against the shader.
    #[inline]
    pub fn level(self, of_this: Option<Level>, of_all: Option<Level>) -> Level {
        let default = DEFAULT_LEVELS.get(self);
        let follows =
            |&level: &Level| default != Level::Allow && (self, level) != (Self::SkippedShader, Level::Deny);
        of_this.or(of_all.filter(follows)).unwrap_or(default)
    }
}

/// What one name stands for, where lints are allowed or denied. The later kinds outrank the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lints {
    /// `warnings`
    All,
    /// `unused`
    Unused,
    /// A lint's own name.
    One(Lint),
}

impl Lints {
    /// Every name, with its meaning.
    pub fn named() -> impl Iterator<Item = (&'static str, Self)> + Clone {
        let single = Lint::ALL.iter().map(|&lint| (lint.name(), Self::One(lint)));
        single.chain([("unused", Self::Unused), ("warnings", Self::All)])
    }

    /// Every name.
    pub fn names() -> impl Iterator<Item = &'static str> + Clone {
        Self::named().map(|(name, _)| name)
    }

    /// Whether `lint` is among these.
    pub fn contains(self, lint: Lint) -> bool {
        match self {
            Self::All => true,
            Self::Unused => matches!(lint, Lint::UnusedVariable | Lint::UnusedFunction | Lint::UnusedUniform),
            Self::One(only) => only == lint,
        }
    }
}

/// The level of every lint.
#[derive(Clone, Copy, Debug)]
pub struct LintLevels([Level; Lint::ALL.len()]);

impl Default for LintLevels {
    fn default() -> Self {
        DEFAULT_LEVELS
    }
}

impl LintLevels {
    pub(crate) fn get(&self, lint: Lint) -> Level {
        self.0[lint as usize]
    }

    /// Sets one lint's level.
    pub fn set(&mut self, lint: Lint, level: Level) {
        self.0[lint as usize] = level;
    }
}
