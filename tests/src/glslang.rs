//! GLSL and HLSL text to SPIR-V for Vulkan, through glslang.
//!
//! Invariant: only the text's interface is changed, as a host would bind it: each resource is found by the
//! name and slot that the translation reports, and moved to where the reflection has it. Apart from
//! that, the one change makes up for a fault of old releases of glslang, if a probe finds it.

use std::collections::HashMap;
use std::process::Command;
use std::sync::{LazyLock, Mutex};

use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;
use sksl::Kind;
use sksl::reflection::BindingKind;
use sksl_translate::{Extra, Slot, Translation};

use crate::SETUP_HINT;
use crate::route::Constants;

/// The binding in set 0 of the uniform buffer from which HLSL reads the size of a dispatch.
pub const WORKGROUP_COUNT_BINDING: u32 = 31;

/// What OpenGL would make of GLSL text.
pub(crate) fn from_glsl(translation: &Translation, constants: Constants) -> Result<Vec<u32>> {
    let reflection = translation.output().reflection();
    let mut text = Text::new(translation);
    // A sampler shares the declaration of its texture.
    for binding in reflection.bindings().iter().filter(|binding| binding.kind() != BindingKind::Sampler) {
        let Some(slot) = translation.resource(binding.name()) else { continue };
        let line = text.declaration(slot, &slot.slot)?;
        let place = format!("set = {}, binding = {}", binding.set(), binding.binding());
        *line = line.replace(&slot.slot, &place);
    }
    text.define(1, constants);
    // Vulkan has no plain uniforms.
    if let Some(slot) = reflection.push_constants().and_then(|block| translation.resource(block.name())) {
        let line = text.declaration(slot, &slot.slot)?;
        *line = format!("layout(push_constant) uniform Constants {{ {} }};", line.replace("uniform ", ""));
    }
    // `gl_InstanceIndex` includes the first instance.
    for (extra, slot) in translation.extras() {
        ensure!(*extra == Extra::FirstInstance, "GLSL asks for {extra:?}");
        *text.declaration(slot, &slot.slot)? = format!("const uint {} = 0u;", slot.name);
    }
    let text = text.lines.join("\n");
    let text = text.replace("gl_VertexID", "gl_VertexIndex").replace("gl_InstanceID", "gl_InstanceIndex");
    compile(text, reflection.kind(), &[])
}

/// What Direct3D would make of HLSL text. glslang takes a register as a binding, and its space as a set.
pub(crate) fn from_hlsl(translation: &Translation, constants: Constants) -> Result<Vec<u32>> {
    static LOCATED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\w[\w ]* : LOC(\d+)").expect("the pattern is valid"));

    let reflection = translation.output().reflection();
    let mut text = Text::new(translation);
    let register = |slot: &Slot| slot.slot.replace(", space0)", "");
    for binding in reflection.bindings() {
        if let Some(slot) = translation.resource(binding.name()) {
            text.declaration(slot, &register(slot))?;
        }
    }
    if let Some(slot) = reflection.push_constants().and_then(|block| translation.resource(block.name())) {
        let line = text.declaration(slot, &register(slot))?;
        *line = format!("[[vk::push_constant]] {}", line.replace(&format!(": {})", register(slot)), ""));
    }
    for (extra, slot) in translation.extras() {
        ensure!(*extra == Extra::NumWorkgroups, "HLSL asks for {extra:?}");
        let line = text.declaration(slot, &register(slot))?;
        *line = line.replace(&register(slot), &format!("register(b{WORKGROUP_COUNT_BINDING}"));
    }
    // Direct3D connects stages by their semantics, and glslang would count them off instead.
    for line in text.lines.iter_mut().filter(|line| line.contains(" : LOC")) {
        *line = LOCATED.replace_all(line, "[[vk::location($1)]] $0").into_owned();
    }
    // Direct3D converts the values of these to `uint`.
    for line in
        text.lines.iter_mut().filter(|line| line.contains(".Interlocked") && !line.contains(".InterlockedM"))
    {
        *line = line.replace(", int(", ", uint(").replace(", 0, ", ", 0u, ");
    }
    text.define(0, constants);
    if pads_last_register()? {
        text.drop_last_register_padding();
    }
    let flags =
        ["-D", "--hlsl-dx-position-w", "-e", "main", "--source-entrypoint", translation.entry_point()];
    compile(text.lines.join("\n"), reflection.kind(), &flags)
}

/// Whether glslang gives a whole register to the last row of a matrix, or the last element of an array.
/// Direct3D packs a scalar into the rest of it, as glslang 16 does, and glslang 12 does not.
fn pads_last_register() -> Result<bool> {
    const PROBE: &str = "cbuffer block { row_major float3x3 rows; float after; }
        float4 main() : SV_Target0 { return after; }";
    /// `OpMemberDecorate` of one literal, and its decoration `Offset`.
    const MEMBER_DECORATE: u32 = 5 << 16 | 72;
    const OFFSET: u32 = 35;

    static OFFSET_OF_SCALAR: LazyLock<Result<u32>> = LazyLock::new(|| {
        let words = run(PROBE, "frag", &["-D", "-e", "main"])?;
        let offset = words.windows(5).find_map(|words| match *words {
            [MEMBER_DECORATE, _, 1, OFFSET, offset] => Some(offset),
            _ => None,
        });
        offset.context("glslang gives the scalar no offset")
    });
    match &*OFFSET_OF_SCALAR {
        Ok(44) => Ok(false),
        Ok(48) => Ok(true),
        Ok(offset) => bail!("glslang puts a scalar after a `float3x3` at offset {offset}"),
        Err(error) => bail!("{error:#}"),
    }
}

struct Text {
    lines: Vec<String>,
}

impl Text {
    fn new(translation: &Translation) -> Self {
        Self { lines: translation.text().lines().map(str::to_owned).collect() }
    }

    /// Sets specialisation constants, from this line on.
    fn define(&mut self, line: usize, constants: Constants) {
        let spelled =
            |value: f64| if value > i32::MAX.into() { format!("{value}u") } else { value.to_string() };
        let macros =
            constants.iter().map(|&(id, value)| format!("#define SKSL_CONSTANT_{id} {}", spelled(value)));
        self.lines.splice(line..line, macros);
    }

    /// Drops each word of padding that Direct3D would put in the last register of the member before it.
    fn drop_last_register_padding(&mut self) {
        static LEAVES_A_WORD: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"^    (row_major float\dx3 |(float|int|uint)3 \w+\[)").expect("the pattern is valid")
        });
        for at in 1..self.lines.len() {
            let is_padding =
                ["    int _pad", "    int _end_pad"].iter().any(|start| self.lines[at].starts_with(start));
            if is_padding && LEAVES_A_WORD.is_match(&self.lines[at - 1]) {
                self.lines[at].clear();
            }
        }
    }

    /// The line that has the name of `slot` and `mark`.
    fn declaration(&mut self, slot: &Slot, mark: &str) -> Result<&mut String> {
        let is_separator = |character: char| !character.is_alphanumeric() && character != '_';
        let has_name = |line: &str| line.split(is_separator).any(|word| word == slot.name);
        let line = self.lines.iter_mut().find(|line| line.contains(mark) && has_name(line));
        line.with_context(|| format!("the text does not declare `{}` at `{}`", slot.name, slot.slot))
    }
}

/// glslang's module of `text`. It remembers vertex shaders, since most draws share one.
pub fn compile(text: String, kind: Kind, flags: &[&str]) -> Result<Vec<u32>> {
    static COMPILED: LazyLock<Mutex<HashMap<String, Vec<u32>>>> = LazyLock::new(Mutex::default);
    let compiled = || COMPILED.lock().expect("no thread panics with the lock");

    let stage = stage_of(kind);
    if let Some(words) = compiled().get(&text) {
        return Ok(words.clone());
    }
    let words = run(&text, stage, flags)?;
    if stage == "vert" {
        compiled().insert(text, words.clone());
    }
    Ok(words)
}

fn stage_of(kind: Kind) -> &'static str {
    match kind {
        Kind::Vertex | Kind::MeshVertex => "vert",
        Kind::Compute => "comp",
        _ => "frag",
    }
}

/// glslang's module of `text`, for the `stage` that it calls `vert`, `frag` or `comp`.
pub fn run(text: &str, stage: &str, flags: &[&str]) -> Result<Vec<u32>> {
    let folder =
        validate(text, stage, &[&["--target-env", "vulkan1.1", "-o", "shader.spv"], flags].concat())?;
    read_module(&folder)
}

fn read_module(folder: &tempfile::TempDir) -> Result<Vec<u32>> {
    let bytes = std::fs::read(folder.path().join("shader.spv"))?;
    Ok(bytes.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)).collect())
}

/// `module` with plain constants for its specialisation constants. Each of `values` is `ID=VALUE`.
pub fn frozen(module: &[u32], values: &[&str]) -> Result<Vec<u32>> {
    let defaults = values.join(" ").replace('=', ":");
    let passes = [
        "--set-spec-const-default-value",
        &defaults,
        "--freeze-spec-const",
        "--fold-spec-const-op-composite",
    ];
    optimized(module, &passes)
}

/// `module` after these `passes` of `spirv-opt`.
pub fn optimized(module: &[u32], passes: &[&str]) -> Result<Vec<u32>> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("shader.spv"), crate::gpu::to_bytes(module))?;
    let status = Command::new("spirv-opt")
        .current_dir(&folder)
        .args(passes)
        .args(["shader.spv", "-o", "shader.spv"])
        .status()
        .with_context(|| format!("cannot start `spirv-opt`; {SETUP_HINT}"))?;
    ensure!(status.success(), "`spirv-opt` has ended with {status}");
    read_module(&folder)
}

/// Fails unless `text` is valid in the version of GLSL that it names.
pub fn check(text: &str, kind: Kind) -> Result<()> {
    validate(text, stage_of(kind), &[]).map(drop)
}

/// Gives the folder in which glslang has run.
fn validate(text: &str, stage: &str, flags: &[&str]) -> Result<tempfile::TempDir> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("shader"), text)?;
    let output = Command::new("glslangValidator")
        .current_dir(&folder)
        .args(["-S", stage, "shader"])
        .args(flags)
        .output()
        .with_context(|| format!("cannot start `glslangValidator`; {SETUP_HINT}"))?;
    let messages = String::from_utf8_lossy(&output.stdout);
    let first_error = messages.lines().find(|line| line.starts_with("ERROR")).unwrap_or_default();
    ensure!(output.status.success(), "glslang refuses the text ({}): {first_error}\n{text}", output.status);
    Ok(folder)
}
