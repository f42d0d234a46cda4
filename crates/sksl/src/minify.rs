//! Shortens a valid program.
//!
//! Invariant: it drops only comments, space and declarations that nothing names, and renames only what no
//! host or other stage can see. The reference index says what each name means. Overloads go on sharing a
//! name, and so do the namesakes within a function, so each still hides or joins what it did.

use std::collections::{BTreeMap, BTreeSet};

use sksl_ir::{Arenas, Declaration, DeclarationKind, Index, IrGenerator, is_builtin_name};
use sksl_syntax::ast::{Ast, Item};
use sksl_syntax::edits::gap_between;
use sksl_syntax::{Diagnostics, Flags, Piece};

/// A top-level declaration.
struct Part<'a> {
    tokens: &'a [Piece<'a>],
    /// The global names that it declares, if nothing outside the program knows any of them.
    private: Vec<&'a str>,
    /// Its name, if it is a prototype or a definition.
    function: Option<&'a str>,
}

pub(crate) fn minify(source: &str, kind: sksl_ir::Kind) -> String {
    let arenas = Arenas::default();
    let mut diagnostics = Diagnostics::default();
    let ast = sksl_syntax::parse(source, &arenas.nodes, &mut diagnostics);
    let index = IrGenerator::index(ast.clone(), kind, &arenas, &mut diagnostics);
    let parts = needed(parts(&ast, &index), &index);
    let names = ShortNames::new(&parts, &index);
    let mut text = String::new();
    for part in &parts {
        let renamed = |token: &Piece| names.of(index.declaration_of(token.span)?, part);
        write(
            &mut text,
            &Vec::from_iter(part.tokens.iter().map(|token| renamed(token).unwrap_or(token.text))),
        );
    }
    text + "\n"
}

fn parts<'a>(ast: &Ast, index: &'a Index) -> Vec<Part<'a>> {
    let first_token = |item: &Item| index.tokens_before(item.start());
    let ends = ast.items.iter().skip(1).map(first_token).chain([index.tokens.len()]);
    let part = |(item, end): (&Item, usize)| {
        let tokens = &index.tokens[first_token(item)..end];
        let declared = tokens.iter().filter_map(|token| index.declared_at(token.span));
        let globals = Vec::from_iter(declared.filter(|declaration| declaration.is_global));
        let is_private = has_no_interface(item) && !globals.iter().any(|global| is_known_outside(global));
        let function = globals.first().filter(|global| global.kind == DeclarationKind::Function);
        Part {
            tokens,
            private: globals.iter().filter(|_| is_private).map(|global| global.name).collect(),
            function: function.map(|function| function.name),
        }
    };
    ast.items.iter().zip(ends).map(part).collect()
}

/// Whether `item` is a function, or variables whose modifiers show them to no host or other stage.
fn has_no_interface(item: &Item) -> bool {
    match item {
        Item::Variables(variables) => {
            let modifiers = variables.modifiers;
            Flags::CONST.union(Flags::PRECISION).contains(modifiers.flags) && modifiers.layout.0.is_empty()
        }
        Item::Function(_) => true,
        Item::Version(..) | Item::Extension(_) | Item::Modifiers(_) | Item::Struct(_) | Item::Block(_) => {
            false
        }
    }
}

/// Whether its name or its type makes `global` known outside. A sampler is a resource without saying `uniform`.
fn is_known_outside(global: &Declaration) -> bool {
    global.name == "main"
        || global.name.starts_with("sk_")
        || global.ty.is_some_and(|ty| ty.without_array().as_opaque().is_some())
}

impl<'a> Part<'a> {
    /// The declaration that each of its names means, less the built-in ones.
    fn names(&self, index: &'a Index) -> impl Iterator<Item = &'a Declaration<'a>> {
        self.tokens.iter().filter_map(|token| index.declaration_of(token.span))
    }

    fn global_names(&self, index: &'a Index) -> impl Iterator<Item = &'a str> {
        self.names(index).filter(|declaration| declaration.is_global).map(|global| global.name)
    }
}

fn is_local(declaration: &Declaration) -> bool {
    !declaration.is_global && declaration.kind != DeclarationKind::Field
}

/// The parts that are not private, and all that they name, at any distance.
fn needed<'a>(all: Vec<Part<'a>>, index: &'a Index) -> Vec<Part<'a>> {
    let mut declaring = BTreeMap::<_, Vec<_>>::new();
    for (at, part) in all.iter().enumerate() {
        part.private.iter().for_each(|name| declaring.entry(*name).or_default().push(at));
    }
    let mut is_needed = vec![false; all.len()];
    let mut waiting: Vec<_> = (0..all.len()).filter(|&at| all[at].private.is_empty()).collect();
    while let Some(at) = waiting.pop() {
        if !std::mem::replace(&mut is_needed[at], true) {
            waiting.extend(all[at].global_names(index).filter_map(|name| declaring.remove(name)).flatten());
        }
    }
    all.into_iter().zip(is_needed).filter_map(|(part, is_needed)| is_needed.then_some(part)).collect()
}

/// The new names, as numbers in `short`.
struct ShortNames<'a> {
    short: Vec<String>,
    globals: BTreeMap<&'a str, usize>,
    /// By the name of their function, whose prototypes must name its parameters alike.
    locals: BTreeMap<(&'a str, &'a str), usize>,
}

impl<'a> ShortNames<'a> {
    fn new(parts: &[Part<'a>], index: &'a Index) -> Self {
        // An overload of a built-in competes with it for calls, so it keeps the name.
        let private = parts.iter().flat_map(|part| &part.private).filter(|name| !is_builtin_name(name));
        let private = BTreeSet::from_iter(private.copied());
        let (renamed, kept): (Vec<_>, Vec<_>) =
            parts.iter().flat_map(|part| part.global_names(index)).partition(|name| private.contains(name));
        let globals = BTreeMap::from_iter(by_frequency(renamed.into_iter()).into_iter().zip(0..));

        let mut functions = BTreeMap::<_, Vec<_>>::new();
        for (function, part) in parts.iter().filter_map(|part| Some((part.function?, part))) {
            functions.entry(function).or_default().push(part);
        }
        let mut locals = BTreeMap::new();
        for (function, parts) in functions {
            // A function's own names take the shortest that no global in it has.
            let used = parts.iter().flat_map(|part| part.global_names(index));
            let taken = BTreeSet::from_iter(used.filter_map(|name| globals.get(name)));
            let own = parts.iter().flat_map(|part| part.names(index)).filter(|name| is_local(name));
            let keys = by_frequency(own.map(|local| local.name)).into_iter().map(|name| (function, name));
            locals.extend(keys.zip((0..).filter(|number| !taken.contains(number))));
        }

        let kept = BTreeSet::from_iter(kept);
        let is_free = |name: &String| {
            !kept.contains(&**name) && !sksl_syntax::is_keyword(name) && !is_builtin_name(name)
        };
        let count = globals.values().chain(locals.values()).max().map_or(0, |last| last + 1);
        Self { short: (0..).map(nth_name).filter(is_free).take(count).collect(), globals, locals }
    }

    /// The new name, if it gets one, of a `declaration` that `part` names.
    fn of(&self, declaration: &Declaration<'a>, part: &Part<'a>) -> Option<&str> {
        let number = if is_local(declaration) {
            self.locals.get(&(part.function?, declaration.name))
        } else {
            self.globals.get(declaration.name).filter(|_| declaration.is_global)
        };
        Some(&self.short[*number?])
    }
}

fn by_frequency<'a>(words: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut counts = BTreeMap::<_, u32>::new();
    words.for_each(|word| *counts.entry(word).or_default() += 1);
    let mut sorted: Vec<_> = counts.keys().copied().collect();
    sorted.sort_by_key(|word| std::cmp::Reverse(counts[word]));
    sorted
}

/// `a` to `Z`, then `aa`, and so on.
fn nth_name(number: usize) -> String {
    const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    let before = (number / LETTERS.len()).checked_sub(1).map_or(String::new(), nth_name);
    format!("{before}{}", char::from(LETTERS[number % LETTERS.len()]))
}

/// Appends a declaration, with a space only where two tokens would run together.
fn write(text: &mut String, tokens: &[&str]) {
    if let ["#", keyword, operands @ ..] = tokens {
        let gap = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        return *text += &format!("{gap}#{keyword} {}\n", operands.join(" "));
    }
    let mut previous = ";";
    for (at, &token) in tokens.iter().enumerate() {
        let is_swizzled = tokens.get(at + 1).is_some_and(|next| next.starts_with('.'));
        let token = if is_swizzled || previous == "return" { token } else { shortest(token) };
        text.push_str(gap_between(previous, token));
        text.push_str(token);
        previous = token;
    }
}

/// A decimal fraction without the zeros at its ends; any other token as it is.
fn shortest(token: &str) -> &str {
    let is_fraction = token.starts_with(|c: char| c.is_ascii_digit())
        && token.contains('.')
        && !token.contains(char::is_alphabetic);
    match token.trim_end_matches('0') {
        _ if !is_fraction => token,
        whole if whole.ends_with('.') => whole,
        fraction => fraction.trim_start_matches('0'),
    }
}
