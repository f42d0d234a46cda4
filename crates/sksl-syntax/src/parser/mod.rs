//! Runs the pest grammar over the tokens, and builds the tree from its pairs.
//!
//! Invariant: every text within the limits gives a tree, and each syntax error in it has been reported.

mod builder;
mod declaration;
mod directive;
mod expression;
mod modifiers;
mod recovery;
mod statement;

use crate::ast::Ast;
use crate::lexer::{self, token::Tokens};
use crate::{Code, Diagnostic, Diagnostics, Pages, Span, has_vulkan_line};
use builder::{Builder, Edges, Recovery, TooDeep};

/// Skia's limit on the length of a source.
pub const MAX_SOURCE_BYTES: usize = 8_388_606;
/// After more syntax errors, the text is so far from SkSL that reading on would only take time.
const MAX_SYNTAX_ERRORS: u32 = 10_000;

/// Few trees take less.
const BYTES_PER_TOKEN: usize = 26;

/// Parses `source`. Syntax errors go to `diagnostics`, and the tree holds all that could be read.
pub fn parse<'s, 'a>(source: &'s str, arena: &'a Pages, diagnostics: &mut Diagnostics) -> Ast<'s, 'a> {
    read(source, arena, diagnostics, false)
}

/// The same for an editor: the tree keeps code that has syntax errors, so checking it gives errors that mean nothing.
pub fn parse_leniently<'s, 'a>(
    source: &'s str,
    arena: &'a Pages,
    diagnostics: &mut Diagnostics,
) -> Ast<'s, 'a> {
    read(source, arena, diagnostics, true)
}

fn read<'s, 'a>(
    source: &'s str,
    arena: &'a Pages,
    diagnostics: &mut Diagnostics,
    is_lenient: bool,
) -> Ast<'s, 'a> {
    if source.len() > MAX_SOURCE_BYTES {
        let message = format!("the source is longer than {MAX_SOURCE_BYTES} bytes");
        let error = Diagnostic::error(Code::SourceTooLong, message)
            .primary(Span::default(), "")
            .help("this is Skia's limit; pass large tables as uniforms or textures");
        let incomplete = Some(diagnostics.error(error));
        return Ast { source, incomplete, ..Ast::default() };
    }
    // Both the comments that allow lints and the extension have our name in them, and few sources do.
    let mentions_skslc = source.contains("skslc");
    if mentions_skslc {
        crate::allow::read_comments(source, diagnostics);
    }
    let has_vulkan_line = mentions_skslc && has_vulkan_line(source);
    let Tokens { classes, tokens, names, comments, skipped, faults, cut_short, missing_file } =
        lexer::lex(source, has_vulkan_line, diagnostics);
    let classes = str::from_utf8(&classes).expect("each class is an ASCII character");
    let mut builder = Builder {
        source,
        arena: arena.allocator(classes.len() * BYTES_PER_TOKEN),
        diagnostics,
        names,
        classes: classes.as_bytes(),
        tokens: &tokens,
        faults: &faults,
        edges: Edges::default(),
        cursor: 0,
        depth: 0,
        height: 0,
        recovery: Recovery::default(),
        is_lenient,
        has_vulkan_line,
        incomplete: cut_short.or(missing_file),
        arguments: Vec::with_capacity(16),
        statements: Vec::with_capacity(24),
    };
    let mut items = Vec::with_capacity(16);
    while builder.cursor < classes.len() {
        if builder.recovery.count > MAX_SYNTAX_ERRORS {
            builder.incomplete = builder.diagnostics.failure();
            break;
        }
        builder.run_grammar(classes);
        match builder.item() {
            Ok(item) => {
                items.extend(item);
                builder.skip_cut_blocks();
            }
            Err(TooDeep(reported)) => {
                builder.incomplete = Some(reported);
                break;
            }
        }
    }
    Ast {
        source,
        tokens: classes.len(),
        items,
        names: builder.names,
        comments,
        skipped,
        incomplete: builder.incomplete,
        has_vulkan_line,
        mentions_skslc,
    }
}
