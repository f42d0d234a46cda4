//! Shortens a valid program.
//!
//! Invariant: it drops only comments, space and declarations that nothing names, and renames only what no
//! host or other stage can see. Two names that one function has never become one.

use std::collections::{BTreeMap, BTreeSet};

use sksl_syntax::ast::{Ast, Item, StmtKind};
use sksl_syntax::{Diagnostics, Flags, Pages, Piece, PieceKind, scan};

/// A top-level declaration.
struct Declaration<'a> {
    tokens: &'a [Piece<'a>],
    /// The global names that it declares, and that nothing outside the program knows.
    private: Vec<&'a str>,
    locals: BTreeSet<&'a str>,
    /// Whether it is needed even if nothing names it.
    is_root: bool,
}

impl<'a> Declaration<'a> {
    fn new(item: &Item<'a>, tokens: &'a [Piece<'a>], ast: &Ast<'a, 'a>) -> Self {
        let text = |ident: sksl_syntax::ast::Ident| ast.names.text(ident.name);
        let (mut private, mut locals) = (Vec::new(), BTreeSet::new());
        match item {
            // A sampler is a resource without saying `uniform`.
            Item::Variables(it)
                if Flags::CONST.union(Flags::PRECISION).contains(it.modifiers.flags)
                    && it.modifiers.layout.0.is_empty()
                    && !sksl_ir::is_opaque_type(text(it.ty.name)) =>
            {
                private.extend(it.declarators.iter().map(|it| text(it.name)));
            }
            Item::Function(it) => {
                private.push(text(it.name));
                locals.extend(it.parameters.iter().filter_map(|it| it.name).map(text));
                let mut declare = |stmt: &sksl_syntax::ast::Stmt| {
                    if let StmtKind::Variables(it) = stmt.kind {
                        locals.extend(it.declarators.iter().map(|it| text(it.name)));
                    }
                };
                it.body.iter().flat_map(|body| body.0).for_each(|stmt| stmt.walk(&mut declare));
            }
            _ => {}
        }
        let is_root = private.is_empty() || private.iter().any(|it| *it == "main" || it.starts_with("sk_"));
        Self { tokens, private, locals, is_root }
    }

    /// The numbers and texts of the words that are no members.
    fn words(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let is_name = |&(at, it): &(usize, &Piece)| {
            it.kind == PieceKind::Word && (at == 0 || self.tokens[at - 1].text != ".")
        };
        self.tokens.iter().enumerate().filter(is_name).map(|(at, it)| (at, it.text))
    }
}

pub(crate) fn minify(source: &str) -> String {
    let pages = Pages::default();
    let ast = sksl_syntax::parse(source, &pages, &mut Diagnostics::default());
    let tokens: Vec<_> = scan(source, 0).filter(|piece| piece.kind != PieceKind::Comment).collect();
    let starts: Vec<_> =
        ast.items.iter().map(|item| tokens.partition_point(|it| it.span.start < item.start())).collect();
    let ends = starts.iter().copied().skip(1).chain([tokens.len()]);
    let ranges = starts.iter().copied().zip(ends);
    let all = ast
        .items
        .iter()
        .zip(ranges)
        .map(|(item, (start, end))| Declaration::new(item, &tokens[start..end], &ast));
    let needed = needed(all.collect());

    let mut text = String::new();
    let renaming = Renaming::new(&needed);
    for declaration in &needed {
        let (mut tokens, locals) =
            (Vec::from_iter(declaration.tokens.iter().map(|it| it.text)), renaming.locals(declaration));
        for (at, word) in declaration.words() {
            tokens[at] =
                locals.get(word).or(renaming.globals.get(word)).map_or(word, |it| &renaming.short[*it]);
        }
        write(&mut text, &tokens);
    }
    text + "\n"
}

/// The roots, and all that they name, at any distance.
fn needed(all: Vec<Declaration>) -> Vec<Declaration> {
    let mut declaring = BTreeMap::<_, Vec<_>>::new();
    for (at, declaration) in all.iter().enumerate() {
        declaration.private.iter().for_each(|name| declaring.entry(*name).or_default().push(at));
    }
    let mut is_needed = vec![false; all.len()];
    let mut waiting: Vec<_> = (0..all.len()).filter(|&at| all[at].is_root).collect();
    while let Some(at) = waiting.pop() {
        if !std::mem::replace(&mut is_needed[at], true) {
            waiting.extend(all[at].words().filter_map(|(_, word)| declaring.remove(word)).flatten());
        }
    }
    all.into_iter().zip(is_needed).filter_map(|(it, is_needed)| is_needed.then_some(it)).collect()
}

/// The new names, as numbers in `short`.
struct Renaming<'a> {
    short: Vec<String>,
    kept: BTreeSet<&'a str>,
    globals: BTreeMap<&'a str, usize>,
}

impl<'a> Renaming<'a> {
    fn new(all: &[Declaration<'a>]) -> Self {
        let mut headers = BTreeMap::<_, u32>::new();
        all.iter().flat_map(|it| &it.private).for_each(|name| *headers.entry(*name).or_default() += 1);
        // A definition takes its parameters' names from its prototype, so those must be renamed alike.
        let is_repeated = |it: &&Declaration| it.private.iter().any(|name| headers[name] > 1);
        let shared = all
            .iter()
            .filter(is_repeated)
            .flat_map(|it| &it.locals)
            .chain(headers.keys())
            .copied()
            .collect::<BTreeSet<_>>();
        let mut kept = BTreeSet::from(["main"]);
        for declaration in all {
            let is_own = |word: &str| {
                !declaration.private.is_empty()
                    && (shared.contains(word) || declaration.locals.contains(word))
            };
            let is_fixed = |word: &&str| {
                !is_own(word)
                    || word.starts_with("sk_")
                    || sksl_ir::is_builtin_name(word)
                    || sksl_syntax::Qualifier::from_text(word).is_some()
            };
            kept.extend(declaration.words().map(|(_, word)| word).filter(is_fixed));
        }
        let words = all.iter().flat_map(Declaration::words).map(|(_, word)| word);
        let globals = by_frequency(words.filter(|word| shared.contains(word) && !kept.contains(word)));
        let most = globals.len() + all.iter().map(|it| it.locals.len()).max().unwrap_or(0);
        let is_free = |name: &String| {
            !kept.contains(&**name) && !sksl_syntax::is_keyword(name) && !sksl_ir::is_builtin_name(name)
        };
        let short = (0..).map(nth_name).filter(is_free).take(most).collect();
        Self { short, globals: globals.into_iter().zip(0..).collect(), kept }
    }

    /// A function's own names take the shortest that no global in it has.
    fn locals(&self, declaration: &Declaration<'a>) -> BTreeMap<&'a str, usize> {
        let words = || declaration.words().map(|(_, word)| word);
        let taken: BTreeSet<_> = words().filter_map(|word| self.globals.get(word)).collect();
        let is_local = |word: &&str| {
            declaration.locals.contains(word) && !self.globals.contains_key(word) && !self.kept.contains(word)
        };
        by_frequency(words().filter(is_local))
            .into_iter()
            .zip((0..).filter(|it| !taken.contains(it)))
            .collect()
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
        if scan(&format!("{previous}{token}"), 0).next().is_some_and(|first| first.text != previous) {
            text.push(' ');
        }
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
