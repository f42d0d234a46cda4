//! Every command and option, as data.
//!
//! Invariant: the parser, the help and the completion scripts know commands and options only through
//! these tables, so they cannot disagree.

use Verb::{
    Check, Compile, Completions, Explain, Fmt, Lsp, Reflect, Render, Sanitize, SkiaPair, SkiaWorklist,
    Upgrade,
};

use crate::render::Drawing;
use crate::report::MessageFormat;

/// What skslc is asked to do.
#[derive(Clone, Copy, PartialEq)]
pub enum Verb {
    Compile,
    Check,
    Reflect,
    Render,
    Sanitize,
    Upgrade,
    Fmt,
    Lsp,
    Explain,
    Completions,
    SkiaPair,
    SkiaWorklist,
}

/// What may stand as an operand, or as the value of an option.
#[derive(Clone, Copy)]
pub enum Values {
    Paths,
    Folders,
    /// Anything, for which nothing can be offered.
    Text,
    Words(&'static [&'static str]),
    /// The names of lints, and of their groups.
    Lints,
    /// Error codes, and the names of lints.
    Codes,
}

pub struct CommandRow {
    pub verb: Verb,
    /// `None` where the operands alone select the command.
    pub name: Option<&'static str>,
    pub operands: Values,
    /// What follows the name, and what that does. The first describes the command as a whole.
    pub forms: &'static [(&'static str, &'static str)],
    /// Further lines for the command's own help.
    pub details: &'static str,
}

pub static COMMANDS: &[CommandRow] = &[
    CommandRow {
        verb: Compile,
        name: None,
        operands: Values::Paths,
        forms: &[
            ("FILE [-o OUT]", "Compile; OUT defaults to the name plus .spv"),
            ("FILE... --out-dir DIR", "Compile many files, on all cores"),
        ],
        details: "",
    },
    CommandRow {
        verb: Check,
        name: Some("check"),
        operands: Values::Paths,
        forms: &[("PATH...", "Check files or folders; `main` is optional")],
        details: "Gives Skia's verdict and writes nothing. `-` is standard input.\n\
                  It also finds the shaders in the string literals of Kotlin, Java, JavaScript,\n\
                  TypeScript, C#, Python and Rust.",
    },
    CommandRow {
        verb: Reflect,
        name: Some("reflect"),
        operands: Values::Paths,
        forms: &[("FILE", "Print the shader's interface as JSON")],
        details: "With `--emit` and a language, each resource also has its name and slot in that text.",
    },
    CommandRow {
        verb: Render,
        name: Some("render"),
        operands: Values::Paths,
        forms: &[
            ("FILE -o OUT.png", "Draw an effect or a fragment program"),
            ("FILE --probe X,Y", "Print each assignment and return of one pixel"),
        ],
        details: "The usual uniforms for resolution and time, such as iResolution and iTime, are filled in.",
    },
    CommandRow {
        verb: Sanitize,
        name: Some("sanitize"),
        operands: Values::Paths,
        forms: &[("PATH...", "Run shaders, and find what will go wrong on a device")],
        details: "It takes what `check` takes, and reports undefined results, reads of unset variables,\n\
                  what 16 bits change, and colours that are not premultiplied. A comment such as\n\
                  `// skslc: range(0, 1) default(0.5)` after a uniform gives the values to try.",
    },
    CommandRow {
        verb: Upgrade,
        name: Some("upgrade"),
        operands: Values::Paths,
        forms: &[
            ("FILE...", "Port older SkSL or GLSL, and print a diff"),
            ("FILE -o OUT", "Write the ported text to OUT"),
            ("FILE... --in-place", "Rewrite the files"),
        ],
        details: "Translates GLSL, fixes older SkSL, and shows what it assumed or could not port.\n\
                  SkSL without errors stays as it is. `-` is standard input or output.",
    },
    CommandRow {
        verb: Fmt,
        name: Some("fmt"),
        operands: Values::Paths,
        forms: &[("PATH... [--check]", "Format files or folders in place")],
        details: "A file with syntax errors is left as it is. `-` is standard input and output.",
    },
    CommandRow {
        verb: Lsp,
        name: Some("lsp"),
        operands: Values::Text,
        forms: &[("", "Be a language server for an editor")],
        details: "It speaks on standard input and output. Its settings come from skslc.toml.",
    },
    CommandRow {
        verb: Explain,
        name: Some("explain"),
        operands: Values::Codes,
        forms: &[("CODE", "Say what an error or lint means")],
        details: "CODE is an error code, such as E0201, or the name of a lint, such as narrowing.",
    },
    CommandRow {
        verb: Completions,
        name: Some("completions"),
        operands: Values::Words(&["bash", "zsh", "fish", "elvish", "powershell"]),
        forms: &[("SHELL", "Print a completion script")],
        details: "SHELL is bash, zsh, fish, elvish or powershell. In bash, for example:\n\n  \
            source <(skslc completions bash)",
    },
    CommandRow {
        verb: SkiaPair,
        name: None,
        operands: Values::Paths,
        forms: &[("IN OUT [--[no]settings]", "Compile as Skia's skslc does")],
        details: "",
    },
    CommandRow {
        verb: SkiaWorklist,
        name: None,
        operands: Values::Paths,
        forms: &[("FILE.worklist", "Run a list of such commands")],
        details: "",
    },
];

/// Which option a row describes.
#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Output,
    OutDir,
    InPlace,
    OnlyCheck,
    Stdio,
    ClientProcess,
    Emit,
    Minify,
    Package,
    Exclude,
    Depfile,
    Include,
    Prelude,
    Define,
    Child,
    /// One of the options that only `render` and `sanitize` have.
    Drawing(Drawing),
    Kind,
    Skia,
    Level,
    DebugInfo,
    Strip,
    TargetEnv,
    RtFlip,
    HighPrecision,
    Allow,
    Deny,
    Werror,
    MessageFormat,
    Color,
    Settings,
    NoSettings,
    Help,
    Version,
}

impl Key {
    /// Whether it changes what a shader does, without naming one of its uniforms or images.
    pub fn shapes_run(self) -> bool {
        matches!(self, Self::Include | Self::Prelude | Self::Define | Self::Child | Self::Kind)
            || matches!(self, Self::Drawing(Drawing::Size | Drawing::Time | Drawing::Budget))
    }
}

/// What follows an option.
#[derive(Clone, Copy)]
pub enum Takes {
    Nothing,
    /// A value, and its name in the help.
    Value(&'static str, Values),
    /// One of these words, written without a space, as in `-O1`.
    Suffix(&'static [&'static str]),
}

pub struct OptionRow {
    pub key: Key,
    pub short: Option<char>,
    pub long: Option<&'static str>,
    pub takes: Takes,
    pub help: &'static str,
    /// Empty if there is none to tell.
    pub default: &'static str,
    /// The commands that act on it.
    pub verbs: &'static [Verb],
    /// The commands that accept it to no effect, so that a build can give them a compile's flags.
    pub ignored_by: &'static [Verb],
}

const SHADERS: &[Verb] = &[Compile, Check, Reflect, Render, Sanitize, Upgrade];
const REPORTING: &[Verb] = &[Compile, Check, Reflect, Render, Sanitize, Upgrade, Fmt];
const ALL: &[Verb] = &[
    Compile,
    Check,
    Reflect,
    Render,
    Sanitize,
    Upgrade,
    Fmt,
    Lsp,
    Explain,
    Completions,
    SkiaPair,
    SkiaWorklist,
];
const KINDS: &[&str] =
    &["fragment", "vertex", "compute", "shader", "color-filter", "blender", "mesh-vertex", "mesh-fragment"];

pub static OPTIONS: &[OptionRow] = &[
    option(Key::Output, &[Compile, Reflect, Render, Upgrade], "Write to this file")
        .short('o')
        .value("OUT", Values::Paths),
    option(Key::OutDir, &[Compile], "Write into this folder, and create it")
        .long("out-dir")
        .value("DIR", Values::Folders),
    option(Key::InPlace, &[Upgrade], "Rewrite each file where it is").long("in-place"),
    option(Key::OnlyCheck, &[Fmt], "Change nothing; print a diff, and fail if there is one").long("check"),
    option(Key::Stdio, &[Lsp], "The default, which some editors name").long("stdio"),
    option(Key::ClientProcess, &[Lsp], "Stop when the editor's process has ended")
        .long("clientProcessId")
        .value("PID", Values::Text),
    option(Key::Emit, &[Compile, Reflect], "The output's format")
        .long("emit")
        .value(
            "FORMAT",
            Values::Words(&[
                "spv",
                "spvasm",
                "wgsl",
                "metal",
                "hlsl",
                "glsl",
                "essl",
                "sksl",
                "kotlin",
                "typescript",
                "csharp",
            ]),
        )
        .default("from the output's suffix"),
    option(Key::Minify, &[Compile], "Shorten the SkSL that is written").long("minify"),
    option(Key::Package, &[Compile], "The package of Kotlin, or the namespace of C#")
        .long("package")
        .value("NAME", Values::Text),
    option(Key::Exclude, &[Check, Sanitize, Fmt], "Leave out the files that match, as in a .gitignore")
        .long("exclude")
        .value("GLOB", Values::Text),
    option(Key::Depfile, &[Compile], "List the files that were read, for Make or Ninja")
        .long("depfile")
        .value("FILE", Values::Paths),
    option(Key::Include, SHADERS, "Turn `#include` on, and look in this folder")
        .short('I')
        .value("DIR", Values::Folders),
    option(Key::Prelude, SHADERS, "Put this file before the shader")
        .long("prelude")
        .value("FILE", Values::Paths),
    option(Key::Define, SHADERS, "Give a global `const`, or a GLSL macro, another value")
        .short('D')
        .value("NAME=VALUE", Values::Text),
    option(Key::Child, &[Compile, Check, Reflect, Render, Sanitize], "Fuse this effect in as that child")
        .long("child")
        .value("NAME=FILE", Values::Text),
    option(Key::Drawing(Drawing::Size), &[Render, Sanitize], "The picture's size in pixels")
        .long("size")
        .value("WxH", Values::Text),
    option(Key::Drawing(Drawing::Uniform), &[Render, Sanitize], "Set a uniform")
        .long("uniform")
        .value("NAME=V,...", Values::Text),
    option(Key::Drawing(Drawing::Image), &[Render, Sanitize], "Give a child or a sampler this PNG or JPEG")
        .long("image")
        .value("NAME=FILE", Values::Text),
    option(
        Key::Drawing(Drawing::Time),
        &[Render, Sanitize],
        "The time of the picture, or of the first frame",
    )
    .long("time")
    .value("SECONDS", Values::Text),
    option(Key::Drawing(Drawing::Frames), &[Render], "Write an animated PNG of this many frames")
        .long("frames")
        .value("N", Values::Text),
    option(Key::Drawing(Drawing::Fps), &[Render], "The frames in a second")
        .long("fps")
        .value("N", Values::Text),
    option(Key::Drawing(Drawing::Watch), &[Render], "Draw again whenever a file is saved").long("watch"),
    option(Key::Drawing(Drawing::Device), &[Render], "What draws; `auto` is a real GPU, or else the CPU")
        .long("device")
        .value("DEVICE", Values::Words(&["auto", "gpu", "cpu"]))
        .default("auto"),
    option(Key::Drawing(Drawing::Precision), &[Render], "With `half`, round each `half` to 16 bits")
        .long("precision")
        .value("BITS", Values::Words(&["full", "half"]))
        .default("full"),
    option(Key::Drawing(Drawing::Probe), &[Render], "Print what the shader does at this pixel")
        .long("probe")
        .value("X,Y", Values::Text),
    option(
        Key::Drawing(Drawing::Budget),
        &[Render, Sanitize],
        "The most rounds of loops for a pixel on the CPU",
    )
    .long("budget")
    .value("ROUNDS", Values::Text)
    .default("1000000"),
    option(Key::Kind, SHADERS, "The kind of program")
        .long("kind")
        .value("KIND", Values::Words(KINDS))
        .default("from the file"),
    option(Key::Skia, SHADERS, "The oldest Skia to support, as in android-13 or m120")
        .long("skia")
        .value("VERSION", Values::Text),
    for_code(Key::Level, "Plain load/store code, or optimised code")
        .short('O')
        .suffix(&["0", "1"])
        .default("-O1"),
    for_code(Key::DebugInfo, "Embed the source text and line numbers").short('g'),
    for_code(Key::Strip, "Drop the names of resources, members and functions").long("strip"),
    for_interface(Key::TargetEnv, "Where the module will run")
        .long("target-env")
        .value("ENV", Values::Words(&["vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3", "webgpu"]))
        .default("vulkan1.0"),
    for_interface(Key::RtFlip, "Add Skia's u_skRTFlip uniform").long("rt-flip"),
    for_code(Key::HighPrecision, "Emit no RelaxedPrecision").long("high-precision"),
    option(Key::Allow, SHADERS, "Silence a lint, all `unused` ones, or all `warnings`")
        .long("allow")
        .value("LINT", Values::Lints),
    option(Key::Deny, SHADERS, "Make a lint an error").long("deny").value("LINT", Values::Lints),
    option(Key::Werror, SHADERS, "Make every lint an error").short('W').suffix(&["error"]),
    option(Key::MessageFormat, REPORTING, "The form of messages")
        .long("message-format")
        .value("FMT", Values::Words(&MessageFormat::NAMES))
        .default("human")
        .ignored_by(&[Explain, Completions]),
    option(Key::Color, REPORTING, "When to use colour")
        .long("color")
        .value("WHEN", Values::Words(&["auto", "always", "never"]))
        .default("auto")
        .ignored_by(&[Explain, Completions]),
    option(Key::Settings, &[SkiaPair], "With IN OUT: obey `#pragma settings`, as by default")
        .long("settings"),
    option(Key::NoSettings, &[SkiaPair], "With IN OUT: ignore `#pragma settings`").long("nosettings"),
    option(Key::Help, ALL, "Print this help").short('h').long("help"),
    option(Key::Version, &[Compile], "Print the version").short('V').long("version").ignored_by(ALL),
];

const fn option(key: Key, verbs: &'static [Verb], help: &'static str) -> OptionRow {
    OptionRow {
        key,
        short: None,
        long: None,
        takes: Takes::Nothing,
        help,
        default: "",
        verbs,
        ignored_by: &[],
    }
}

/// An option that shapes only the generated code.
const fn for_code(key: Key, help: &'static str) -> OptionRow {
    option(key, &[Compile], help).ignored_by(&[Check, Reflect])
}

/// An option that also shapes the module's interface.
const fn for_interface(key: Key, help: &'static str) -> OptionRow {
    option(key, &[Compile, Reflect], help).ignored_by(&[Check])
}

impl OptionRow {
    const fn short(self, letter: char) -> Self {
        Self { short: Some(letter), ..self }
    }

    const fn long(self, name: &'static str) -> Self {
        Self { long: Some(name), ..self }
    }

    const fn value(self, name: &'static str, values: Values) -> Self {
        Self { takes: Takes::Value(name, values), ..self }
    }

    const fn suffix(self, words: &'static [&'static str]) -> Self {
        Self { takes: Takes::Suffix(words), ..self }
    }

    const fn default(self, default: &'static str) -> Self {
        Self { default, ..self }
    }

    const fn ignored_by(self, ignored_by: &'static [Verb]) -> Self {
        Self { ignored_by, ..self }
    }

    /// The option as messages name it.
    pub fn name(&self) -> String {
        match (self.long, self.short.unwrap_or_default(), self.takes) {
            (Some(long), ..) => format!("--{long}"),
            (None, letter, Takes::Suffix([only])) => format!("-{letter}{only}"),
            (None, letter, _) => format!("-{letter}"),
        }
    }

    pub fn is_accepted_by(&self, verb: Verb) -> bool {
        self.verbs.contains(&verb) || self.ignored_by.contains(&verb)
    }
}

impl Verb {
    pub fn row(self) -> &'static CommandRow {
        COMMANDS.iter().find(|row| row.verb == self).expect("every verb has a row")
    }
}

/// The options to offer after the command `name`, or, for `None`, where no command is named.
pub fn options_of(name: Option<&'static str>) -> impl Iterator<Item = &'static OptionRow> {
    OPTIONS.iter().filter(move |option| option.verbs.iter().any(|verb| verb.row().name == name))
}
