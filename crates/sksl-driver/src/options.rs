//! What a caller can choose.

use std::borrow::Cow;
use std::sync::Arc;

use sksl_syntax::Level;

use crate::{Define, Kind, Lint, OptLevel, Resolver, Settings, SkiaVersion, SourceFile, TargetEnv};

/// How to check and compile a shader. Each method sets one option and returns the whole.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options(pub(crate) Settings);

impl Options {
    /// Optimised code for Vulkan 1.0, with the kind inferred and every lint a warning.
    pub fn new() -> Self {
        Self::default()
    }

    /// The kind of program. Without it, the file's suffix, a `// kind=...` comment or the program decides.
    pub fn kind(self, kind: Kind) -> Self {
        Self(Settings { kind: Some(kind), ..self.0 })
    }

    /// The name of the source in diagnostics and debug information. No file is opened.
    pub fn file_name(self, name: impl Into<String>) -> Self {
        Self(Settings { file_name: Cow::Owned(name.into()), ..self.0 })
    }

    /// The oldest Skia that an effect must load in. What any release from there on refuses is then an error.
    /// Without it the verdict is the newest Skia's, and the lint `newer-skia` speaks for likely devices.
    ///
    /// ```
    /// let options = sksl::Options::new().skia("android-13".parse()?);
    /// let errors = sksl::check("half4 main(float2 p) { p++; return p.xy01; }", &options);
    /// assert_eq!(errors[0].message(), "Android 13 cannot apply `++` to a `float2`");
    /// # Ok::<(), sksl::UnknownName>(())
    /// ```
    pub fn skia(self, oldest: SkiaVersion) -> Self {
        Self(Settings { skia: Some(oldest), ..self.0 })
    }

    /// How much to optimise. The verdict never depends on it.
    pub fn opt_level(self, opt_level: OptLevel) -> Self {
        Self(Settings { opt_level, ..self.0 })
    }

    /// Whether [`OptLevel::O1`] may inline functions. Without it they all stay calls, even `inline` ones.
    pub fn inline(self, inline: bool) -> Self {
        Self(Settings { inline, ..self.0 })
    }

    /// The environment that the module is for.
    pub fn target_env(self, target_env: TargetEnv) -> Self {
        Self(Settings { target_env, ..self.0 })
    }

    /// Whether to embed the source text and line numbers.
    pub fn debug_info(self, debug_info: bool) -> Self {
        Self(Settings { debug_info, ..self.0 })
    }

    /// Whether to drop the names of resources, members and functions.
    pub fn strip(self, strip: bool) -> Self {
        Self(Settings { strip, ..self.0 })
    }

    /// Whether `sk_FragCoord`, `sk_Clockwise` and `dFdy` are adjusted by Skia's `u_skRTFlip` uniform.
    pub fn rt_flip(self, rt_flip: bool) -> Self {
        Self(Settings { rt_flip, ..self.0 })
    }

    /// Where [`rt_flip`](Self::rt_flip) puts `u_skRTFlip` in its block, in place of the next free offset.
    ///
    /// If a shader needs the uniform, an offset that is no multiple of 8, or not past the other members,
    /// is a compile error.
    pub fn rt_flip_offset(self, offset: u32) -> Self {
        Self(Settings { rt_flip_offset: Some(offset), ..self.0 })
    }

    /// Whether a fragment program's `sample` calls without a bias get one of −0.475, as when Skia
    /// sharpens mipmapped textures.
    pub fn sharpen(self, sharpen: bool) -> Self {
        Self(Settings { sharpen, ..self.0 })
    }

    /// Whether `half`, `short` and `ushort` are computed at full precision, without `RelaxedPrecision`.
    pub fn high_precision(self, high_precision: bool) -> Self {
        Self(Settings { high_precision, ..self.0 })
    }

    /// Silences a lint. What is said about one lint outranks what is said about [`Lint::WARNINGS`].
    pub fn allow(mut self, lint: Lint) -> Self {
        self.0.lints.push((lint, Level::Allow));
        self
    }

    /// Makes a lint a warning again. What is said about one lint outranks what is said about [`Lint::WARNINGS`].
    pub fn warn(mut self, lint: Lint) -> Self {
        self.0.lints.push((lint, Level::Warn));
        self
    }

    /// Makes a lint an error. What is said about one lint outranks what is said about [`Lint::WARNINGS`].
    pub fn deny(mut self, lint: Lint) -> Self {
        self.0.lints.push((lint, Level::Deny));
        self
    }

    /// Turns `#include "path"` on. The resolver finds and reads the files.
    ///
    /// ```
    /// use sksl::{Options, SourceFile};
    ///
    /// let options = Options::new().resolver(|path: &str, _from: &str| match path {
    ///     "grey.sksl" => Ok(SourceFile::new(path, "half4 grey(half x) { return x.xxx1; }")),
    ///     _ => Err("there is no such file".to_owned()),
    /// });
    /// sksl::compile("#include \"grey.sksl\"\nhalf4 main(float2 p) { return grey(0.5); }", &options)?;
    /// # Ok::<(), sksl::Error>(())
    /// ```
    pub fn resolver(mut self, resolver: impl Resolver + 'static) -> Self {
        self.0.resolver = Some(Arc::new(resolver));
        self
    }

    /// Puts a file before the shader, after the shader's `#version` and any earlier prelude.
    pub fn prelude(mut self, file: SourceFile) -> Self {
        self.0.preludes.push(file);
        self
    }

    /// Replaces the initializer of the global `const` called `name` with the expression `value`. It is an
    /// error if there is none. The last value for a name counts.
    pub fn define(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.0.defines.push(Define { name: name.into(), value: value.into(), is_optional: false });
        self
    }

    /// Fuses the effect in `file` in as the child called `name`. Its uniforms and children get `name` and `_`
    /// before their names, by which a further call can give it children of its own.
    ///
    /// ```
    /// use sksl::{Options, SourceFile};
    ///
    /// let flat = "uniform half4 tint; half4 main(float2 p) { return tint; }";
    /// let options = Options::new().child("image", SourceFile::new("flat.sksl", flat));
    /// let dim = "uniform shader image; half4 main(float2 p) { return image.eval(p) / 2; }";
    /// assert_eq!(sksl::reflect(dim, &options)?.uniforms()[0].name(), "image_tint");
    /// # Ok::<(), sksl::Error>(())
    /// ```
    pub fn child(mut self, name: impl Into<String>, file: SourceFile) -> Self {
        self.0.children.push((name.into(), file));
        self
    }

    /// For a mesh program, the other program of its mesh. The two must agree in their uniforms and varyings,
    /// and reflection gives the one block of uniforms that they share.
    pub fn mesh_partner(self, file: SourceFile) -> Self {
        Self(Settings { mesh_partner: Some(file), ..self.0 })
    }
}

impl Settings {
    /// What `options` hold.
    pub fn of(options: &Options) -> &Self {
        &options.0
    }

    /// The same, to change what the methods of [`Options`] cannot.
    pub fn of_mut(options: &mut Options) -> &mut Self {
        &mut options.0
    }
}
