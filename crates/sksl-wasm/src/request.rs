//! The options of a call.
//!
//! Invariant: every function takes the same options and uses those that concern it. A misspelt one is refused.
// The small module takes the options for drawing too.
#![cfg_attr(not(feature = "full"), expect(dead_code))]

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use sksl::{Lint, OptLevel, Options, SourceFile};

use crate::reply::Refusal;

/// The arguments of a call.
pub struct Call<'a> {
    pub source: &'a str,
    pub options: Options,
    pub request: Request,
    /// The images, one after the other.
    pub files: &'a [u8],
}

/// `packages/npm/src/options.ts` describes these. Lists of pairs stand for objects whose order matters.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Request {
    pub file_name: Option<String>,
    kind: Option<String>,
    skia: Option<String>,
    opt_level: Option<u8>,
    inline: Option<bool>,
    target_env: Option<String>,
    debug_info: bool,
    strip: bool,
    rt_flip: bool,
    rt_flip_offset: Option<u32>,
    sharpen: bool,
    high_precision: bool,
    allow: Vec<String>,
    warn: Vec<String>,
    deny: Vec<String>,
    defines: Vec<(String, String)>,
    files: Vec<(String, String)>,
    preludes: Vec<String>,
    pub children: Vec<(String, String)>,
    mesh_partner: Option<String>,

    pub emit: Option<String>,
    pub minify: bool,
    pub package: Option<String>,

    pub size: Option<[u32; 2]>,
    pub uniforms: Vec<(String, String)>,
    pub images: Vec<(String, Range<usize>)>,
    pub time: Option<f64>,
    pub precision: Precision,
    pub budget: Option<u64>,
    pub point: [f32; 2],

    /// The byte at which an editor asks.
    pub offset: usize,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Precision {
    #[default]
    Full,
    Half,
}

impl Request {
    pub fn options(&self) -> Result<Options, Refusal> {
        let mut options = sksl_port::with_ports(Options::new())
            .inline(self.inline.unwrap_or(true))
            .debug_info(self.debug_info)
            .strip(self.strip)
            .rt_flip(self.rt_flip)
            .sharpen(self.sharpen)
            .high_precision(self.high_precision);
        options = self.file_name.iter().fold(options, Options::file_name);
        options = self.rt_flip_offset.into_iter().fold(options, Options::rt_flip_offset);
        if let Some(kind) = &self.kind {
            options = options.kind(kind.parse()?);
        }
        if let Some(oldest) = &self.skia {
            options = options.skia(oldest.parse()?);
        }
        if let Some(target) = &self.target_env {
            options = options.target_env(target.parse()?);
        }
        options = options.opt_level(match self.opt_level {
            Some(0) => OptLevel::O0,
            Some(1) | None => OptLevel::O1,
            Some(level) => return Err(format!("`optLevel` is 0 or 1, not {level}").into()),
        });
        type Setter = fn(Options, Lint) -> Options;
        let levels: [(_, Setter); 3] =
            [(&self.allow, Options::allow), (&self.warn, Options::warn), (&self.deny, Options::deny)];
        for (lints, set) in levels {
            for lint in lints {
                options = set(options, lint.parse()?);
            }
        }
        options = self.defines.iter().fold(options, |options, (name, value)| options.define(name, value));
        self.with_files(options)
    }

    fn with_files(&self, mut options: Options) -> Result<Options, Refusal> {
        let files = Files(self.files.iter().map(|(name, text)| (joined("", name), text.clone())).collect());
        for name in &self.preludes {
            options = options.prelude(files.named(name)?);
        }
        for (child, name) in &self.children {
            options = options.child(child, files.named(name)?);
        }
        if let Some(name) = &self.mesh_partner {
            options = options.mesh_partner(files.named(name)?);
        }
        // Like the command without a folder of includes, it then says what Skia does of an `#include`.
        if files.0.is_empty() {
            return Ok(options);
        }
        Ok(options.resolver(move |path: &str, from: &str| files.named(&joined(from, path))))
    }
}

/// The texts that stand in for a file system, by their paths.
struct Files(BTreeMap<String, String>);

impl Files {
    fn named(&self, path: &str) -> Result<SourceFile, String> {
        let (name, text) =
            self.0.get_key_value(&joined("", path)).ok_or_else(|| format!("`files` has no `{path}`"))?;
        Ok(SourceFile::new(name, text))
    }
}

/// What `path` means in the file called `from`, without `.` and with as few `..` as can be.
fn joined(from: &str, path: &str) -> String {
    const SEPARATORS: [char; 2] = ['/', '\\'];
    let folder = from.rsplit_once(SEPARATORS).filter(|_| !path.starts_with(SEPARATORS));
    let mut parts = Vec::new();
    for part in folder.iter().flat_map(|(folder, _)| folder.split(SEPARATORS)).chain(path.split(SEPARATORS)) {
        match part {
            "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
