//! Finds the kind of a program whose caller has not named one.
//!
//! Invariant: the first rule that gives an answer wins, and every program gets one.

use sksl_syntax::ast::{self, Ast, Item};
use sksl_syntax::{Flags, Qualifier, SourceMap, Words};

use crate::kind::named_by;
use crate::missing_main::misspelt_main;
use crate::{Kind, Settings};

/// A program's kind, and why it has it.
pub(crate) struct Choice {
    pub kind: Kind,
    /// `None` if the caller chose.
    reason: Option<&'static str>,
}

impl Choice {
    pub fn new(settings: &Settings, ast: &Ast, map: &SourceMap) -> Self {
        if let Some(kind) = settings.kind {
            return Self { kind, reason: None };
        }
        let suffix = settings.file_name.rsplit_once('.').map_or("", |(_, suffix)| suffix);
        let suffix = suffix.to_ascii_lowercase();
        let (kind, reason) = if let Some(kind) = Kind::from_suffix(&suffix) {
            (kind, "of its suffix")
        } else if let Some(kind) = from_comment(ast, map) {
            (kind, "of its `kind` comment")
        } else if let Some(kind) = from_main(ast).or_else(|| from_unparsed_main(ast)) {
            (kind, "of the signature of its entry point")
        } else if suffix == "agsl" {
            (Kind::Shader, "of its suffix")
        } else {
            from_library(ast).unwrap_or_else(|| from_stage(ast))
        };
        Self { kind, reason: Some(reason) }
    }

    /// What to tell the user about an inferred kind.
    pub fn explanation(&self) -> Option<String> {
        let kind = self.kind.checked_as().describe();
        Some(format!(
            "this file is taken as {kind} because {}; `--kind` or a `// kind=...` comment names the kind",
            self.reason?
        ))
    }
}

fn from_comment(ast: &Ast, map: &SourceMap) -> Option<Kind> {
    let mut own = ast.comments.iter().filter(|span| map.is_in_shader(span.start));
    own.find_map(|span| named_by(&ast.source[span.range()]))
}

pub(crate) fn functions<'a>(ast: &'a Ast) -> impl Iterator<Item = &'a ast::Function<'a>> {
    ast.items
        .iter()
        .filter_map(|item| if let Item::Function(function) = item { Some(*function) } else { None })
}

fn function_named<'a>(ast: &'a Ast, wanted: &str) -> Option<&'a ast::Function<'a>> {
    functions(ast).find(|function| ast.names.text(function.name.name) == wanted)
}

/// The kind of effect whose signature `main` has.
fn from_main(ast: &Ast) -> Option<Kind> {
    match function_named(ast, "main") {
        Some(main) => effect_of(main, ast),
        // The signatures of playgrounds and of older Skias are errors, but of an effect's kind.
        None => matches!(function_named(ast, "mainImage")?.parameters, [color, _] if is_result(color, ast))
            .then_some(Kind::Shader),
    }
}

fn is_color(ty: &ast::TypeName, ast: &Ast) -> bool {
    matches!(ast.names.text(ty.name.name), "half4" | "float4" | "vec4")
}

fn is_result(parameter: &ast::Parameter, ast: &Ast) -> bool {
    is_color(&parameter.ty, ast) && parameter.modifiers.flags.contains(Flags::OUT)
}

/// The kind of effect that could have `main` as its entry point.
pub(crate) fn effect_of(main: &ast::Function, ast: &Ast) -> Option<Kind> {
    let name = |ty: &ast::TypeName| ast.names.text(ty.name.name);
    let (is_color, is_result) = (|ty| is_color(ty, ast), |parameter| is_result(parameter, ast));
    let is_point = |ty| matches!(name(ty), "float2" | "vec2" | "half2");
    let is_child = |ty| matches!(name(ty), "fragmentProcessor" | "shader");
    let has_child = || ast.items.iter().any(|item| matches!(item, Item::Variables(all) if is_child(&all.ty)));
    match main.parameters {
        [color] if is_result(color) => Some(if has_child() { Kind::Shader } else { Kind::ColorFilter }),
        [first, .., color] if is_result(color) && (is_point(&first.ty) || name(&first.ty) == "float") => {
            Some(Kind::Shader)
        }
        _ if !is_color(&main.returns) => None,
        [] if has_child() => Some(Kind::Shader),
        [coords] if is_point(&coords.ty) => Some(Kind::Shader),
        [coords, color] if is_point(&coords.ty) && is_color(&color.ty) => Some(Kind::Shader),
        [color] if is_color(&color.ty) => Some(Kind::ColorFilter),
        [src, dst] if is_color(&src.ty) && is_color(&dst.ty) => Some(Kind::Blender),
        _ => None,
    }
}

/// The same for a `main` that a syntax error before it has kept out of the tree.
fn from_unparsed_main(ast: &Ast) -> Option<Kind> {
    let main = ast.names.find("main")?;
    if functions(ast).any(|function| function.name.name == main && function.broken.is_none()) {
        return None;
    }
    let words = Words::new(ast.source);
    let returns = words.find("main").find(|word| word.after.is_some_and(|next| next.text == "("))?.before?;
    let header = ast.source[returns.span.start as usize..].split_inclusive(')').next()?.to_owned() + ";";
    from_main(&sksl_syntax::parse(&header, &Default::default(), &mut Default::default()))
}

/// The kind of a file without `main`, if it has what only effects have.
fn from_library(ast: &Ast) -> Option<(Kind, &'static str)> {
    let is_of_effects = |item: &Item| {
        let Item::Variables(all) = item else { return false };
        matches!(ast.names.text(all.ty.name.name), "shader" | "colorFilter" | "blender")
            || all.modifiers.layout.has(Qualifier::Color)
    };
    if function_named(ast, "main").is_some() {
        None
    } else if let Some(function) = misspelt_main(ast) {
        Some((effect_of(function, ast)?, "of the signature of what seems to be its entry point"))
    } else {
        ast.items.iter().any(is_of_effects).then_some((Kind::Shader, "it has a child or a colour uniform"))
    }
}

fn from_stage(ast: &Ast) -> (Kind, &'static str) {
    let gives_size = |item: &Item| {
        let Item::Modifiers(modifiers) = item else { return false };
        Qualifier::LOCAL_SIZES
            .iter()
            .chain(&Qualifier::LOCAL_SIZE_IDS)
            .any(|&size| modifiers.layout.has(size))
    };
    let names = |name| ast.names.find(name).is_some();
    if ast.items.iter().any(gives_size) {
        (Kind::Compute, "it gives a workgroup size")
    } else if ast.incomplete.is_some() && (names("eval") || names("shader")) {
        (Kind::Shader, "it has a child, and not all of it could be read")
    } else if names("sk_Position") || names("gl_Position") {
        (Kind::Vertex, "it uses `sk_Position`")
    } else {
        (Kind::Fragment, "it has no `main` of an effect, no workgroup size and no `sk_Position`")
    }
}
