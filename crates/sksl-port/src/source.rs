//! The program that is being ported, and the places at which a port can add to it.
//!
//! Invariant: its tree is the one that the checker saw, and no invented name is given out twice.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashSet;
use sksl_ir::{Arenas, Index, IrGenerator, Kind};
use sksl_syntax::ast::{Ast, Function, Ident, Item};
use sksl_syntax::edits::{indent_before, lines_like, with_comments_above};
use sksl_syntax::{Diagnostics, Flags, Span, Words};

/// What to replace, and the new text.
pub(crate) type Edit = (Span, String);

pub(crate) struct Source<'a> {
    pub text: &'a str,
    pub kind: Kind,
    pub ast: Ast<'a, 'a>,
    pub words: Words<'a>,
    arenas: &'a Arenas<'a>,
    index: OnceCell<Index<'a>>,
    invented: RefCell<FxHashSet<String>>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, kind: Kind, arenas: &'a Arenas<'a>) -> Self {
        let ast = sksl_syntax::parse(text, &arenas.nodes, &mut Diagnostics::default());
        let words = Words::new(text);
        Self { text, kind, ast, words, arenas, index: OnceCell::new(), invented: RefCell::default() }
    }

    /// What its names mean. The first call checks the program again.
    pub fn index(&self) -> &Index<'a> {
        let check =
            || IrGenerator::index(self.ast.clone(), self.kind, self.arenas, &mut Diagnostics::default());
        self.index.get_or_init(check)
    }

    pub fn at(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    pub fn name(&self, ident: Ident) -> &'a str {
        self.ast.names.text(ident.name)
    }

    /// `wanted`, or that with a number: a name that is not in the text.
    pub fn invent(&self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        let mut number = 1;
        while self.words.has(&name) || !self.invented.borrow_mut().insert(name.clone()) {
            number += 1;
            name = format!("{wanted}{number}");
        }
        name
    }

    /// The edits that write `new` for each `old`.
    pub fn replacing(&self, old: &str, new: &str) -> Vec<Edit> {
        self.words.find(old).map(|word| (word.span, new.to_owned())).collect()
    }

    /// Its prototypes and definitions.
    pub fn functions(&self) -> impl Iterator<Item = &'a Function<'a>> {
        self.ast.items.iter().filter_map(Item::as_function)
    }

    /// The definition of `main`, and its parameter for a shader's coordinates or a filter's colour.
    pub fn main_with_input(&self) -> Option<(&'a Function<'a>, Ident)> {
        let main = self.functions().find(|main| self.name(main.name) == "main" && main.body.is_some())?;
        let coords = main.parameters.first()?;
        let fits = match self.name(coords.ty.name) {
            "float2" | "vec2" => self.kind == Kind::Shader,
            "half4" | "float4" | "vec4" => {
                self.kind == Kind::ColorFilter && coords.modifiers.flags.is_empty()
            }
            _ => false,
        };
        fits.then_some((main, coords.name?))
    }

    /// Inserts whole lines above the declaration at `start`, and above the comments that belong to it.
    pub fn insertion_above(&self, start: u32, lines: &str) -> Edit {
        let at = with_comments_above(self.text, &self.ast.comments, start);
        // A comment at the very top is about the file.
        let is_at_top = self.text[..at as usize].trim_start_matches('\u{feff}').trim().is_empty();
        let at = if is_at_top { start } else { at };
        let at = at - indent_before(self.text, at).map_or(0, |indent| indent.len() as u32);
        (Span::at(at), lines_like(self.text, lines))
    }

    /// Inserts global `declarations` where all code sees them: after the uniforms that the file starts with.
    pub fn insertion_of_globals(&self, declarations: &str) -> Option<Edit> {
        let first = self.ast.items.iter().find(|item| match item {
            Item::Version(..) | Item::Extension(_) => false,
            Item::Variables(variables) => !variables.modifiers.flags.contains(Flags::UNIFORM),
            Item::Modifiers(_) | Item::Function(_) | Item::Struct(_) | Item::Block(_) => true,
        })?;
        let before = self.text[..first.start() as usize].trim_end_matches([' ', '\t']);
        let is_apart =
            first.as_function().is_some() || before.ends_with("\n\n") || before.ends_with("\n\r\n");
        let gap = if is_apart { "\n" } else { "" };
        Some(self.insertion_above(first.start(), &format!("{declarations}{gap}")))
    }
}
