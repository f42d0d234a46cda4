//! What must hold for any text. Each function panics if it does not.

use std::ops::Range;

use sksl::{Diagnostic, Kind, OptLevel, Options, Severity, TargetEnv};
use sksl_syntax::ast::{Item, Stmt};
use sksl_syntax::{Diagnostics, Span};

use crate::well_formed;

fn assert_inside(source: &str, range: Range<usize>) {
    assert!(source.get(range.clone()).is_some(), "{range:?} is not a range of the source");
}

/// Parsing gives a tree, and every span lies in the source, on character boundaries.
pub fn parses(source: &str) {
    let (arenas, mut diagnostics) = (sksl_ir::Arenas::default(), Diagnostics::default());
    let ast = sksl_syntax::parse(source, &arenas.nodes, &mut diagnostics);
    let check = &mut |span: Span| assert_inside(source, span.range());
    ast.comments.iter().copied().for_each(&mut *check);
    for item in &ast.items {
        match *item {
            Item::Version(_, span) | Item::Extension(span) => check(span),
            Item::Modifiers(modifiers) => check(modifiers.span),
            Item::Struct(record) | Item::Block(record) => check(record.name.span),
            Item::Variables(variables) => {
                variables.exprs().for_each(|root| root.walk(&mut |expr| check(expr.span)))
            }
            Item::Function(function) => {
                check(function.header);
                function.body.iter().flat_map(|body| body.0).for_each(|stmt| stmt_spans(stmt, check));
            }
        }
    }
    assert!(ast.incomplete.is_none() || diagnostics.failure().is_some());
    for diagnostic in diagnostics.finish() {
        diagnostic.labels.iter().for_each(|label| check(label.span));
        diagnostic.fixes.iter().flat_map(|fix| &fix.edits).for_each(|edit| check(edit.span));
    }
}

fn stmt_spans(stmt: &Stmt, check: &mut impl FnMut(Span)) {
    stmt.walk(&mut |stmt| {
        check(stmt.span);
        stmt.for_each_expr(|expr| expr.walk(&mut |expr| check(expr.span)));
    });
}

/// The options that a number stands for. Half of all numbers leave the kind to be inferred.
pub fn options(choice: u16) -> Options {
    const KINDS: [Kind; 8] = [
        Kind::Fragment,
        Kind::Vertex,
        Kind::Compute,
        Kind::Shader,
        Kind::ColorFilter,
        Kind::Blender,
        Kind::MeshVertex,
        Kind::MeshFragment,
    ];
    let bit = |at: u16| choice >> at & 1 == 1;
    let env = if bit(8) { TargetEnv::Vulkan1_3 } else { TargetEnv::Vulkan1_0 };
    let options = Options::new().debug_info(bit(4)).strip(bit(5)).rt_flip(bit(6)).high_precision(bit(7));
    let options = sksl_port::with_ports(options.target_env(env));
    if bit(3) { options.kind(KINDS[usize::from(choice & 7)]) } else { options }
}

/// Compiling ends, with the same verdict at both levels, in well-formed modules or in errors that lie
/// in the source and render as plain text. Returns the modules.
pub fn compiles(source: &str, options: &Options) -> Vec<Vec<u32>> {
    let at = |level| sksl::compile(source, &options.clone().opt_level(level));

    let optimised = at(OptLevel::O1);
    let diagnostics = optimised.as_ref().map_or_else(sksl::Error::diagnostics, sksl::Output::warnings);
    check_diagnostics(source, diagnostics);
    let is_error = |diagnostic: &Diagnostic| diagnostic.severity() == Severity::Error;
    assert_eq!(optimised.is_err(), diagnostics.iter().any(is_error));
    // The front end knows nothing of levels.
    if diagnostics.iter().any(|diagnostic| is_error(diagnostic) && !diagnostic.code().starts_with("E08")) {
        return Vec::new();
    }
    let results = [at(OptLevel::O0), optimised];
    assert_eq!(results[0].is_ok(), results[1].is_ok(), "the verdict depends on the level");
    let modules: Vec<_> = results.iter().flatten().map(|output| output.words().to_vec()).collect();
    modules.iter().for_each(|words| well_formed::check(words));
    modules
}

fn check_diagnostics(source: &str, diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        assert!(
            diagnostic.labels().next().is_some_and(|label| label.is_primary()),
            "{diagnostic} has no place"
        );
        for label in diagnostic.labels() {
            assert_inside(source, label.range());
            assert!(label.start() <= label.end());
        }
        diagnostic.fixes().flat_map(|fix| fix.edits()).for_each(|edit| assert_inside(source, edit.range()));
    }
    // Rendering is the slowest step by far, and a few diagnostics try it as well as many.
    let shown = &diagnostics[..diagnostics.len().min(4)];
    let text =
        Diagnostic::render_all(shown, false) + &shown.iter().map(Diagnostic::to_string).collect::<String>();
    assert!(
        !text.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t')),
        "a control character in {text:?}"
    );
}
