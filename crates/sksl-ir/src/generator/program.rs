//! The whole program: its top-level declarations in order, then the checks that need all of them.

use rustc_hash::FxHashMap;
use sksl_syntax::ast::{Ast, Item};
use sksl_syntax::edits::removal;
use sksl_syntax::{Diagnostic, Diagnostics, Level, Lint, LintLevels};

use super::{IrGenerator, Unit};
use crate::index::{Recorder, guess_unchecked_words};
use crate::overloads::OverloadIndex;
use crate::types::Interner;
use crate::{Arenas, Feature, Index, Kind, Profile, Program, Stage, analysis, lint};

/// The most statements and slots of known values that folding may go over. Each costs time and memory, and
/// a small source can ask for a vast number.
const MAX_FOLDING: usize = 3_000_000;

/// Few typed trees take less.
const BYTES_PER_TOKEN: usize = 22;

impl<'a, 'd> IrGenerator<'a, 'd> {
    /// Checks `ast` as a program of `kind`. The result can be compiled if `diagnostics` has no error.
    pub fn run(
        ast: Ast<'a, 'd>,
        kind: Kind,
        arenas: &'a Arenas<'a>,
        diagnostics: &'d mut Diagnostics,
    ) -> Program<'a> {
        let profile = Profile::of(kind, &ast);
        Self::convert(ast, profile, arenas, diagnostics, None).finish()
    }

    /// The errors of `source` by the rules of `profile`.
    pub fn diagnose(source: &str, profile: Profile) -> Vec<Diagnostic> {
        let mut silent = LintLevels::default();
        Lint::ALL.iter().for_each(|&lint| silent.set(lint, Level::Allow));
        let (arenas, mut diagnostics) = (Arenas::default(), Diagnostics::new(silent));
        let ast = sksl_syntax::parse(source, &arenas.nodes, &mut diagnostics);
        IrGenerator::convert(ast, profile, &arenas, &mut diagnostics, None).finish();
        diagnostics.finish()
    }

    /// Runs the checks that need every declaration.
    fn finish(self) -> Program<'a> {
        let has_given_up = self.has_given_up();
        let Self { mut program, diagnostics, unit: Unit { source, items, incomplete, symbols, .. }, .. } =
            self;
        program.blocks.sort_unstable();
        // Both trees are whole now, so this is when the most memory is in use.
        drop(symbols);
        if !has_given_up {
            analysis::check_program(&mut program, incomplete, diagnostics);
            lint::check(&program, source, &items, diagnostics);
        }
        program
    }

    /// The reference index of `ast` as a program of `kind`. It is fullest for a tree that was parsed leniently.
    pub fn index(
        ast: Ast<'a, 'd>,
        kind: Kind,
        arenas: &'a Arenas<'a>,
        diagnostics: &'d mut Diagnostics,
    ) -> Index<'a> {
        let recorder = Box::new(Recorder::new(&ast));
        let profile = Profile::of(kind, &ast);
        let recorder = Self::convert(ast, profile, arenas, diagnostics, Some(recorder)).unit.index;
        let mut index = recorder.map(|recorder| recorder.index).unwrap_or_default();
        guess_unchecked_words(&mut index, profile.in_latest_version());
        index
    }

    fn convert(
        ast: Ast<'a, 'd>,
        profile: Profile,
        arenas: &'a Arenas<'a>,
        diagnostics: &'d mut Diagnostics,
        index: Option<Box<Recorder<'a>>>,
    ) -> Self {
        let nodes = arenas.nodes.allocator(ast.tokens * BYTES_PER_TOKEN);
        let unit = Unit { index, ..Unit::new(ast, false, profile) };
        let program = Program {
            profile,
            globals: Vec::with_capacity(12),
            bodies: Vec::with_capacity(
                unit.items.iter().filter(|item| matches!(item, Item::Function(_))).count(),
            ),
            mentioned: Vec::new(),
            whole_varyings: None,
            novelties: Vec::new(),
            blocks: Vec::new(),
            call_order: Vec::new(),
            main: None,
            usage: Vec::with_capacity(unit.names.iter().len()),
            local_size: [None; 3],
            stage: Stage::default(),
        };
        let types = Interner::new(&arenas.types);
        let statements = Vec::with_capacity(32);
        let mut this = Self {
            arenas,
            nodes,
            diagnostics,
            types,
            program,
            unit,
            library: FxHashMap::default(),
            overloads: OverloadIndex::default(),
            allowance: Ok(MAX_FOLDING),
            statements,
        };
        this.refuse_playground();
        this.refuse_reserved_prefixes();
        this.convert_items();
        this
    }

    pub(super) fn convert_items(&mut self) {
        for at in 0..self.unit.items.len() {
            if self.has_given_up() && !self.unit.is_builtin {
                return;
            }
            self.convert_item(self.unit.items[at]);
        }
    }

    fn convert_item(&mut self, item: Item) {
        match item {
            Item::Version(_, span) if !self.allows(Feature::VersionDirective) => {
                let advice = "remove it, and write strict ES2: Skia puts its structs before the text, \
                              where `#version` must come first";
                self.not_in_this_kind("`#version`", span, advice);
            }
            Item::Version(300, span) if !self.allows(Feature::Version300) => {
                let advice = "remove it, and write the filter in strict ES2";
                self.not_in_this_kind("`#version 300`", span, advice);
            }
            Item::Extension(span) if !self.allows(Feature::ExtensionDirective) => {
                let error = self.wrong_kind("`#extension`", span);
                self.report(error.safe_fix("remove it", [removal(self.unit.source, span)]));
            }
            Item::Version(version, span) => self.note_version(version, span),
            Item::Extension(_) => {}
            Item::Modifiers(modifiers) => self.convert_modifiers_only(modifiers),
            Item::Variables(variables) => self.convert_variables(variables, crate::Storage::Global),
            Item::Function(function) => self.convert_function(function),
            Item::Struct(record) => self.convert_struct(record),
            Item::Block(record) => self.convert_block(record),
        }
    }
}
