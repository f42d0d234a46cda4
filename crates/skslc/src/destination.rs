//! Where a compile writes, and in which format.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use sksl_host::bindings::{Language, is_package};
use sksl_project::files::output_stem;

use crate::failure::Failure;
use crate::files::Stream;
use crate::format::Format;
use crate::suffix::{self, Contents};

/// `-o`, `--out-dir`, `--emit`, `--minify`, `--package` and `--depfile`.
#[derive(Default)]
pub struct Destination {
    pub output: Option<Stream>,
    pub folder: Option<PathBuf>,
    pub format: Option<Format>,
    pub minifies: bool,
    pub package: Option<String>,
    pub depfile: Option<Stream>,
}

impl Destination {
    pub fn format(&self) -> Result<Format, Failure> {
        let output = self.output.as_ref().unwrap_or(&Stream::Standard);
        let suffix = suffix::of(output);
        let chosen = self.format.or(Format::from_suffix(&suffix));
        self.check_package(chosen)?;
        if let Some(bindings @ Format::Bindings(_)) = chosen {
            if suffix != bindings.suffix() {
                suffix::refuse_source(output, "these bindings")?;
            }
            return Ok(bindings);
        }
        match Contents::of(output) {
            // Metal or HLSL may well go in a header.
            Contents::OtherCode if self.format.is_some_and(|format| format != Format::Binary) => {}
            Contents::Host(_) | Contents::OtherCode => {
                return Err(suffix::misnamed(output, "a compiled shader"));
            }
            Contents::Shader | Contents::Unknown => {}
        }
        let format = match chosen {
            Some(format) => format,
            None if self.minifies && suffix != "spirv" => Format::Sksl,
            None if Contents::of(output) == Contents::Shader => {
                return Err(Failure::usage(format!(
                    "`.{suffix}` is the suffix of a source; \
                     to write SkSL there, add `--emit sksl`"
                )));
            }
            None => Format::Binary,
        };
        if self.minifies && format != Format::Sksl {
            return Err(Failure::usage(
                "`--minify` shortens SkSL, so it goes with `--emit sksl` or with bindings; for SPIR-V there is `--strip`",
            ));
        }
        Ok(if self.minifies { Format::Minified } else { format })
    }

    fn check_package(&self, format: Option<Format>) -> Result<(), Failure> {
        match (&self.package, format) {
            (None, _) => Ok(()),
            (Some(name), Some(Format::Bindings(Language::Kotlin | Language::CSharp))) if is_package(name) => {
                Ok(())
            }
            (Some(name), Some(Format::Bindings(Language::Kotlin | Language::CSharp))) => Err(Failure::usage(
                format!("`--package` takes a name such as `com.example.effects`, not `{name}`"),
            )),
            (Some(_), _) => Err(Failure::usage("`--package` goes with `--emit kotlin` or `--emit csharp`")),
        }
    }

    pub fn output_for(&self, input: &Stream, format: Format) -> Result<Stream, Failure> {
        let path = match (&self.output, input.path(), &self.folder) {
            (Some(output), ..) => return Ok(output.clone()),
            (None, None, None) => return Ok(Stream::Standard),
            (None, None, Some(_)) => {
                return Err(Failure::usage("standard input has no name for `--out-dir`; use `-o`"));
            }
            (None, Some(path), _) => path,
        };
        let mut name = output_stem(path).to_owned();
        name.extend([".", format.suffix()].map(OsStr::new));
        let output = Stream::File(self.folder.as_deref().unwrap_or(Path::new("")).join(name));
        match Contents::of(&output) {
            _ if matches!(format, Format::Bindings(_)) => Ok(output),
            Contents::Host(_) | Contents::OtherCode => Err(suffix::misnamed(&output, "a compiled shader")),
            Contents::Shader | Contents::Unknown => Ok(output),
        }
    }
}
