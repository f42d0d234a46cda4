//! What is said to a program that goes beyond SkSL: the offer of the Vulkan extension, and the stages that stay out.
//!
//! Invariant: the line is offered for exactly those errors that it removes, which a second check finds out.

use sksl_ir::{Feature, IrGenerator, Profile};
use sksl_syntax::edits::{line_ending, with_comments_above};
use sksl_syntax::{
    Code, Diagnostic, Diagnostics, Flags, Piece, PieceKind, Rule, SourceMap, Span, VULKAN_LINE, scan,
};

/// The errors whose own advice takes the construct for a slip, or for one that nothing has.
const MISLEADING: [Code; 5] =
    [Code::UnknownName, Code::UnknownType, Code::UnknownField, Code::ReservedWord, Code::Syntax];
/// The errors about numbers, which a safe fix mends with less ado than the line.
const NUMERIC: [Code; 4] = [Code::TypeMismatch, Code::InvalidOperands, Code::NoOverload, Code::InvalidNumber];
/// The errors that arise before the text is checked, which the second check cannot repeat.
const BEYOND_CHECKER: [Code; 4] = [Code::Include, Code::Define, Code::Config, Code::Child];

/// The stages that skslc does not have, by the suffixes of their files.
const OTHER_STAGES: [(&str, &[&str]); 4] = [
    ("geometry", &["geom"]),
    ("tessellation", &["tesc", "tese"]),
    ("task and mesh", &["task", "mesh"]),
    ("ray tracing", &["rgen", "rint", "rahit", "rchit", "rmiss", "rcall"]),
];

/// The error for a file whose name says that it is of another stage.
pub fn other_stage(file_name: &str) -> Option<Diagnostic> {
    let (_, suffix) = file_name.rsplit_once('.')?;
    let (stage, _) = OTHER_STAGES.into_iter().find(|(_, suffixes)| suffixes.contains(&suffix))?;
    let error = Diagnostic::error(Code::WrongKind, format!("skslc has no {stage} shaders"));
    Some(error.primary(Span::default(), "").note(format!(
        "the suffix `.{suffix}` is of one; the stages are vertex, fragment and compute, and `--kind` names one"
    )))
}

/// Offers the line with each error of a program with this `profile` that it would remove.
#[cold]
pub(crate) fn offer(profile: Profile, map: &SourceMap, sink: &mut Diagnostics) {
    let extended = profile.extended();
    if extended == profile || !extended.allows(Feature::VulkanBuiltins) || sink.is_full() {
        return;
    }
    // At the end it moves no span.
    let remaining = IrGenerator::diagnose(&format!("{}\n{VULKAN_LINE}\n", map.text()), extended);
    let places = Vec::from_iter(remaining.iter().filter_map(Diagnostic::span));
    if places.iter().any(|place| place.start as usize >= map.text().len() || place.end == 0) {
        return;
    }
    let edit = (Span::at(first_declaration(map)), format!("{VULKAN_LINE}{}", line_ending(map.text())));
    for error in sink.errors_mut() {
        let (Rule::Code(code), Some(span)) = (error.rule, error.span()) else { continue };
        let has_safe_fix = error.fixes.iter().any(|fix| fix.safe);
        let is_numeric =
            has_safe_fix && NUMERIC.contains(&code) && !has_unsigned_literal(&map.text()[span.range()]);
        let is_of_checker = !BEYOND_CHECKER.contains(&code);
        if is_numeric
            || !is_of_checker
            || places.iter().any(|place| place.start <= span.end && span.start <= place.end)
        {
            continue;
        }
        error.fixes.retain(|fix| fix.safe);
        if MISLEADING.contains(&code) && !has_safe_fix && error.portable.is_none() {
            error.notes.clear();
        }
        if let Some(word) = modifier_before(map.text(), span).filter(|_| code == Code::Syntax) {
            *error = unknown_modifier(word);
        }
        let message = format!("if this is for Vulkan or wgpu, and not for Skia, add `{VULKAN_LINE}`");
        *error = error.clone().suggest(message, [edit.clone()]);
    }
}

fn has_unsigned_literal(code: &str) -> bool {
    scan(code, 0).any(|piece| piece.kind == PieceKind::Number && piece.text.ends_with(['u', 'U']))
}

/// The modifier of the extension that stands shortly before a syntax error, and has been taken for a type.
fn modifier_before(source: &str, error: Span) -> Option<Piece<'_>> {
    let before = &source[..error.start as usize];
    let start = before.rfind([';', '{', '}', '(', ')', ',', '\n']).map_or(0, |at| at + 1);
    let mut words = scan(source, start).take_while(|piece| piece.span.start <= error.start);
    words.find(|word| Flags::from_vulkan_keyword(word.text).is_some())
}

fn unknown_modifier(word: Piece) -> Diagnostic {
    let error = Diagnostic::error(Code::Syntax, format!("SkSL has no modifier `{}`", word.text));
    let error = error.primary(word.span, "this is GLSL");
    match word.text {
        "shared" => error.safe_fix("write `workgroup`", [(word.span, "workgroup".to_owned())]),
        _ => error,
    }
}

/// Where the shader's own text starts, after any `#version` and before the comments on its first declaration.
fn first_declaration(map: &SourceMap) -> u32 {
    let (source, mut comments) = (map.text(), Vec::new());
    let mut version_end = 0;
    for piece in scan(source, 0).filter(|piece| map.is_in_shader(piece.span.start)) {
        let start = piece.span.start as usize;
        match piece.kind {
            _ if start < version_end => {}
            PieceKind::Comment => comments.push(piece.span),
            _ if source[start..].starts_with("#version") => {
                version_end = start + source[start..].find('\n').unwrap_or(0);
            }
            PieceKind::Word | PieceKind::Number | PieceKind::Symbol => {
                return with_comments_above(source, &comments, piece.span.start);
            }
        }
    }
    0
}
