//! Code in other dialects: GLSL, its playgrounds, and the SkSL of older Skias.
//!
//! Invariant: nothing here runs for a valid program, and nothing here makes one valid. It words errors and
//! attaches fixes. Each fix stands alone, and is safe only if it keeps what the code meant in its dialect.

mod children;
mod gl_names;
mod macros;
mod old_main;
mod playground;
mod rename;
mod textures;

use rustc_hash::FxHashMap;
use sksl_syntax::ast::{self, Item, Macro};
use sksl_syntax::edits::{indent_before, lines_like};
use sksl_syntax::{Flags, Name, PieceKind, Reported, Span, Words, scan};

use super::IrGenerator;
pub(super) use textures::is_foreign_lookup;

type Edits = Vec<(Span, String)>;

/// What the fixes of one text share.
#[derive(Default)]
pub(super) struct Porting<'a> {
    words: Option<Words<'a>>,
    collisions: FxHashMap<Name, rename::Collision<'a>>,
    /// The error that the program is a playground's, which covers its implied uniforms.
    playground: Option<Reported>,
    coords: Option<Option<children::MainCoords>>,
}

impl<'a, 'd> IrGenerator<'a, 'd> {
    /// Reports what is foreign about the program as a whole, before its declarations are lowered.
    pub(super) fn start_porting(&mut self, macros: &[Macro<'a>]) {
        self.refuse_playground();
        self.refuse_reserved_prefixes();
        if !macros.is_empty() {
            self.port_macros(macros);
        }
    }

    pub(super) fn words(&mut self) -> &mut Words<'a> {
        self.unit.porting.words.get_or_insert_with(|| Words::new(self.unit.source))
    }

    /// The definition of the function called `name`.
    fn definition(&self, name: &str) -> Option<&'d ast::Function<'d>> {
        let name = self.unit.names.find(name)?;
        self.unit.items.iter().find_map(|item| match *item {
            Item::Function(function) if function.name.name == name && function.body.is_some() => {
                Some(function)
            }
            _ => None,
        })
    }

    /// Where the code at `start` begins with the lines of comments that stand right above it.
    pub(super) fn with_comments_above(&self, start: u32) -> u32 {
        let (source, mut at) = (self.unit.source, start);
        for comment in
            self.unit.comments[..self.unit.comments.partition_point(|it| it.end <= start)].iter().rev()
        {
            let gap = &source[comment.end as usize..at as usize];
            if !gap.trim().is_empty()
                || gap.matches('\n').count() > 1
                || indent_before(source, comment.start).is_none()
            {
                break;
            }
            at = comment.start;
        }
        at
    }

    /// Inserts whole lines above the declaration at `start`, and above the comments that belong to it.
    fn insertion_above(&self, start: u32, lines: &str) -> (Span, String) {
        let (source, at) = (self.unit.source, self.with_comments_above(start));
        // A comment at the very top is about the file.
        let at =
            if source[..at as usize].trim_start_matches('\u{feff}').trim().is_empty() { start } else { at };
        let at = at - indent_before(source, at).map_or(0, |indent| indent.len() as u32);
        (Span { start: at, end: at }, lines_like(source, lines))
    }

    /// Inserts global `declarations` where all code sees them: after the uniforms that the file starts with.
    fn insertion_of_globals(&self, declarations: &str) -> Option<(Span, String)> {
        let first = self.unit.items.iter().find(|item| match item {
            Item::Version(..) | Item::Extension(_) => false,
            Item::Variables(it) => !it.modifiers.flags.contains(Flags::UNIFORM),
            _ => true,
        })?;
        let before = self.unit.source[..first.start() as usize].trim_end_matches([' ', '\t']);
        let is_apart =
            matches!(first, Item::Function(_)) || before.ends_with("\n\n") || before.ends_with("\n\r\n");
        Some(
            self.insertion_above(
                first.start(),
                &format!("{declarations}{}", if is_apart { "\n" } else { "" }),
            ),
        )
    }

    /// Whether a local variable hides one of the names in `code`, which a fix would put here.
    pub(super) fn hides_a_name_of(&self, code: &str) -> bool {
        let mut names = scan(code, 0).filter_map(|piece| self.unit.names.find(piece.text));
        names.any(|name| self.unit.symbols.is_local(name))
    }
}

/// Whether the expression `text` has no operator outside brackets, so that it can be any operand.
pub(super) fn is_primary(text: &str) -> bool {
    let mut depth = 0;
    scan(text, 0).filter(|piece| piece.kind == PieceKind::Symbol).all(|piece| {
        depth += i32::from(matches!(piece.text, "(" | "[")) - i32::from(matches!(piece.text, ")" | "]"));
        depth > 0 || matches!(piece.text, ")" | "]" | ".")
    })
}

/// The expression `text`, in parentheses unless it needs none as an operand.
pub(super) fn as_operand(text: &str) -> String {
    if is_primary(text) { text.to_owned() } else { format!("({text})") }
}
