//! Fuses other effects in as a shader's children.
//!
//! A child's text goes before its parent's, with `NAME_` before each of its global names. Its parent loses the
//! declaration of `NAME`, and calls a function where it had `NAME.eval`.
//!
//! Invariant: the reference index says what each name means, so no name changes its meaning. Each piece keeps
//! its place in its own file.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use sksl_ir::{Declaration, DeclarationKind, Index, Opaque};
use sksl_syntax::ast::Item;
use sksl_syntax::edits::removal;
use sksl_syntax::{Code, Diagnostic, File, Flags, MAX_SOURCE_BYTES, SourceMap, Span, Splicer, closest};

use super::linked::Linked;
use super::{defines, includes};
use crate::view::{View, look_at};
use crate::{Kind, Settings, SourceFile, kind};

/// The most children in one tree. Each is read again at every level above it.
const MAX_CHILDREN: usize = 64;

type Edit = (Span, String);

/// A child that has been asked for: its name within the effect at hand, and its file.
type Wanted<'w> = (&'w str, &'w SourceFile);

/// The text that stands for a child, in which `function` evaluates it.
struct Part {
    map: SourceMap,
    function: String,
    /// The names that its uniforms and children have now.
    interface: Vec<String>,
    needs_es3: bool,
}

/// Where there is an error, this gives only the text that has it.
pub(super) fn fuse(parent: Linked, settings: &Settings) -> Linked {
    if settings.children.is_empty() {
        return parent;
    }
    if settings.children.len() > MAX_CHILDREN {
        let message = format!("a tree of effects has at most {MAX_CHILDREN} children");
        return failed(&parent.map, Diagnostic::error(Code::Child, message).primary(Span::default(), ""));
    }
    // The last file for a name counts.
    let wanted = BTreeMap::from_iter(settings.children.iter().map(|(name, file)| (name.as_str(), file)));
    let root = parent.map.shader().file.name.clone();
    Fuser { settings, ancestors: vec![root], prefix: String::new() }
        .fuse(parent, &Vec::from_iter(wanted))
        .unwrap_or_else(|failed| failed)
}

fn failed(map: &Arc<SourceMap>, error: Diagnostic) -> Linked {
    Linked { map: Arc::clone(map), errors: vec![error.into()], define_notes: Vec::new() }
}

struct Fuser<'s> {
    settings: &'s Settings,
    /// The names of the files from the root to the effect at hand.
    ancestors: Vec<String>,
    /// What the root calls the names of the effect at hand, before their own.
    prefix: String,
}

impl Fuser<'_> {
    fn fuse(&mut self, parent: Linked, wanted: &[Wanted]) -> Result<Linked, Linked> {
        if !parent.errors.is_empty() {
            return Err(parent);
        }
        if wanted.is_empty() {
            return Ok(parent);
        }
        let map =
            look_at(&parent.map, &self.settings_of_current(), |view| self.join(view, &parent.map, wanted))?;
        Ok(Linked { map: Arc::new(map), errors: Vec::new(), define_notes: Vec::new() })
    }

    /// What decides the kind of the effect at hand.
    fn settings_of_current(&self) -> Settings {
        let kind = self.settings.kind.filter(|_| self.ancestors.len() == 1);
        let file_name = self.ancestors.last().cloned().unwrap_or_default().into();
        Settings { kind, file_name, ..Settings::default() }
    }

    fn join(&mut self, view: &View, map: &Arc<SourceMap>, wanted: &[Wanted]) -> Result<SourceMap, Linked> {
        let index = &view.index;
        let is_child = |found: &&Declaration| found.is_global && found.ty.is_some_and(|ty| ty.is_child());
        let declared = Vec::from_iter(index.declarations.iter().filter(is_child));
        let is_wanted = |child: &&&Declaration| wanted.iter().any(|&(name, _)| name == child.name);
        let fused = Vec::from_iter(declared.iter().filter(is_wanted).copied());

        // A name that is no child here belongs to the fused child with the longest name that starts it.
        let mut below = vec![Vec::new(); fused.len()];
        for &(name, file) in wanted.iter().filter(|(name, _)| fused.iter().all(|child| child.name != *name)) {
            let within = |(number, child): (usize, &&Declaration)| {
                Some((name.strip_prefix(child.name)?.strip_prefix('_')?, number))
            };
            let owner = fused.iter().enumerate().filter_map(within).min_by_key(|(rest, _)| rest.len());
            let (rest, number) = owner.ok_or_else(|| failed(map, self.unknown(name, &declared)))?;
            below[number].push((rest, file));
        }

        let mut taken = HashSet::from_iter(index.tokens.iter().map(|token| token.text.to_owned()));
        let (mut parts, mut edits) = (Vec::new(), removals(view, &fused));
        for (child, below) in fused.iter().zip(&below) {
            let file = wanted.iter().find_map(|&(name, file)| (name == child.name).then_some(file));
            let part = self.part(child, file.expect("it is wanted"), below, map, &mut taken)?;
            edits.extend(calls(index, child).map(|call| (call, part.function.clone())));
            parts.push(part);
            if parts.iter().map(|part| part.map.text().len()).sum::<usize>() > MAX_SOURCE_BYTES {
                let message =
                    format!("with its children, this effect is longer than {MAX_SOURCE_BYTES} bytes");
                return Err(failed(map, Diagnostic::error(Code::Child, message).primary(child.span, "")));
            }
        }
        let mut names =
            HashSet::<&str>::from_iter(index.declarations.iter().filter(|it| it.is_global).map(|it| it.name));
        for (part, child) in parts.iter().zip(&fused) {
            if let Some(name) = part.interface.iter().find(|name| !names.insert(name)) {
                let error =
                    Diagnostic::error(Code::Child, format!("`{}{name}` would name two things", self.prefix))
                        .primary(child.span, "a uniform or a child of this gets that name")
                        .help("rename one of the two");
                return Err(failed(map, error));
            }
        }
        Ok(spliced(view, &parts, edits))
    }

    fn unknown(&self, name: &str, declared: &[&Declaration]) -> Diagnostic {
        let prefix = &self.prefix;
        let error = Diagnostic::error(
            Code::Child,
            format!("there is no child `{prefix}{name}` to fuse an effect into"),
        );
        let meant = closest(name, declared.iter().map(|child| child.name));
        match (declared.iter().find(|child| Some(child.name) == meant), declared) {
            (Some(child), _) => error.primary(child.span, format!("did you mean `{prefix}{}`?", child.name)),
            (None, [first, ..]) => error.primary(first.span, format!("this one is `{prefix}{}`", first.name)),
            (None, []) => error.primary(Span::default(), "this effect has no children"),
        }
    }

    /// The text for the child that `parent` declares as `slot`.
    fn part(
        &mut self,
        slot: &Declaration,
        file: &SourceFile,
        below: &[Wanted],
        parent: &Arc<SourceMap>,
        taken: &mut HashSet<String>,
    ) -> Result<Part, Linked> {
        let refusal = |label: String| {
            Diagnostic::error(Code::Child, format!("`{}` cannot be the child `{}`", file.name, slot.name))
                .primary(slot.span, label)
        };
        if let Some(first) = self.ancestors.iter().position(|name| *name == file.name) {
            let cycle = format!("the cycle is {} -> {}", self.ancestors[first..].join(" -> "), file.name);
            let error = refusal("this closes a cycle of children".to_owned()).note(cycle);
            return Err(failed(
                parent,
                error.help("to apply an effect twice, give the second pass a copy of its file"),
            ));
        }
        let alone = SourceMap::of(File::new(&*file.name, Arc::clone(&file.text)));
        let joined = includes::join(&alone, &self.settings.preludes, self.settings.resolver.as_deref());
        let shared =
            Vec::from_iter(self.settings.defines.iter().filter(|define| define.is_optional).cloned());

        let outer = self.prefix.len();
        self.prefix += &format!("{}_", slot.name);
        self.ancestors.push(file.name.clone());
        let (linked, settings) =
            (self.fuse(defines::apply(joined, &shared), below), self.settings_of_current());
        self.ancestors.pop();
        self.prefix.truncate(outer);

        let needed = match slot.ty.and_then(|ty| ty.as_opaque()) {
            Some(Opaque::ColorFilter) => Kind::ColorFilter,
            Some(Opaque::Blender) => Kind::Blender,
            _ => Kind::Shader,
        };
        let linked = linked?;
        look_at(&linked.map, &settings, |view| {
            let [needed_kind, kind] = [needed, view.kind].map(|kind| kind.checked_as().describe());
            let is_main =
                |found: &&Declaration| found.kind == DeclarationKind::Function && found.name == "main";
            match view.index.declarations.iter().find(is_main) {
                // Its own errors say more, and are found again when it is checked alone.
                None if view.ast.incomplete.is_some() => {
                    Err(Linked { map: Arc::clone(&linked.map), errors: Vec::new(), define_notes: Vec::new() })
                }
                None => Err(failed(
                    parent,
                    refusal(format!("this takes {needed_kind}, and the file has no `main`")),
                )),
                Some(_) if view.kind != needed => {
                    Err(failed(parent, refusal(format!("this takes {needed_kind}, and the file is {kind}"))))
                }
                Some(main) => Ok(prefixed(view, main, slot.name, taken)),
            }
        })
    }
}

/// Takes the `fused` children out of their declarations.
fn removals(view: &View, fused: &[&Declaration]) -> Vec<Edit> {
    let (index, mut edits) = (&view.index, Vec::new());
    for item in &view.ast.items {
        let Item::Variables(variables) = item else { continue };
        let names = Vec::from_iter(variables.declarators.iter().map(|declarator| declarator.name.span));
        let is_fused = |name: &Span| fused.iter().any(|child| child.span == *name);
        let token_after =
            |span: Span| index.tokens.get(index.tokens_before(span.end)).map_or(span, |token| token.span);
        let Some(last_kept) = names.iter().rposition(|name| !is_fused(name)) else {
            let whole = names.last().map(|&last| Span::at(item.start()).to(token_after(last)));
            edits.extend(whole.map(|whole| removal(view.map.text(), whole)));
            continue;
        };
        for (number, &name) in names.iter().enumerate().filter(|(_, name)| is_fused(name)) {
            let comma = token_after(if number < last_kept { name } else { names[number - 1] });
            edits.push((name.to(comma), String::new()));
        }
    }
    edits
}

/// Each `NAME.eval` of `child`.
fn calls<'i>(index: &'i Index, child: &'i Declaration) -> impl Iterator<Item = Span> + 'i {
    let is_child = |span| index.declaration_of(span).is_some_and(|meant| meant.id == child.id);
    let names = index.tokens.iter().enumerate().filter(move |(_, token)| is_child(token.span));
    names.filter_map(|(at, name)| {
        // The name may stand in parentheses.
        let closers = index.tokens[at + 1..].iter().take_while(|token| token.text == ")").count();
        let first = index.tokens.get(at.checked_sub(closers)?).unwrap_or(name);
        let [dot, method] = index.tokens.get(at + closers + 1..at + closers + 3)? else { return None };
        ([dot.text, method.text] == [".", "eval"]).then(|| first.span.to(method.span))
    })
}

/// The effect of `view` as the child `name`. No private name that it gets is `taken`.
fn prefixed(view: &View, main: &Declaration, name: &str, taken: &mut HashSet<String>) -> Part {
    let (index, text) = (&view.index, view.map.text());
    let prefix = format!("{name}_");
    let is_public = |found: &Declaration| found.is_global && found.flags.contains(Flags::UNIFORM);
    let public = index.declarations.iter().filter(|found| is_public(found));
    let interface = Vec::from_iter(public.map(|found| format!("{prefix}{}", found.name)));
    taken.extend(interface.iter().cloned());

    // A local changes only if it could hide one of the new names.
    let changes = |found: &Declaration| {
        found.is_global || found.kind != DeclarationKind::Field && found.name.starts_with(&prefix)
    };
    let mut new_names = HashMap::new();
    let mut renamed = |found: &Declaration| match is_public(found) {
        true => format!("{prefix}{}", found.name),
        false => new_names
            .entry(found.name.to_owned())
            .or_insert_with(|| fresh(&prefix, found.name, taken))
            .clone(),
    };
    let named = index.tokens.iter().filter_map(|token| Some((token.span, index.declaration_of(token.span)?)));
    let mut edits =
        Vec::from_iter(named.filter(|(_, found)| changes(found)).map(|(span, found)| (span, renamed(found))));

    // Skia starts a child's globals anew for each call.
    let targets = index.tokens.iter().filter(|token| index.is_written(token.span));
    let written =
        targets.filter_map(|token| index.declaration_of(token.span)).filter(|found| found.is_global);
    let written = BTreeSet::from_iter(written.map(|global| global.id));
    let mut resets = String::new();
    for global in written.iter().map(|&id| index.declaration(id)) {
        let tokens =
            &index.tokens[index.tokens_before(global.span.end)..index.tokens_before(global.whole.end)];
        let Some(sign) = tokens.iter().position(|token| token.text == "=") else { continue };
        let word = |token: &sksl_syntax::Piece| match index
            .declaration_of(token.span)
            .filter(|found| changes(found))
        {
            Some(found) => renamed(found),
            None => token.text.to_owned(),
        };
        let value = Vec::from_iter(tokens[sign + 1..].iter().map(word)).join(" ");
        resets += &format!(" {} = {value};", renamed(global));
    }
    let (parameters, arguments) = match view.kind {
        Kind::ColorFilter => ("half4 c", "c"),
        Kind::Blender => ("half4 s, half4 d", "s, d"),
        _ => ("float2 p", "p"),
    };
    let entry = renamed(main);
    let function = fresh(&prefix, "eval", taken);

    // Its `#version` and its `// kind=` must not speak for the whole.
    let version = version_of(view);
    edits.extend(version.map(|(_, directive)| removal(text, directive)));
    let kinds = view.ast.comments.iter().filter(|comment| kind::named_by(&text[comment.range()]).is_some());
    edits.extend(kinds.map(|&comment| (comment, String::new())));
    let mut splicer = Splicer::new(view.map.shader());
    append_edited(&mut splicer, view.map, edits);
    // Skia's inliner would mix up the globals of two calls in one statement.
    let modifier = if written.is_empty() { "" } else { "noinline " };
    let wrapper =
        format!("\n{modifier}half4 {function}({parameters}) {{{resets} return {entry}({arguments}); }}\n\n");
    splicer.replace(view.map.locate(main.span), &wrapper);
    Part {
        map: splicer.finish(),
        function,
        interface,
        needs_es3: version.is_some_and(|(number, _)| number == 300),
    }
}

/// `name` after `prefix`, with a number if that is taken.
fn fresh(prefix: &str, name: &str, taken: &mut HashSet<String>) -> String {
    let mut candidates =
        (1..).map(
            |number| if number == 1 { format!("{prefix}{name}") } else { format!("{prefix}{name}{number}") },
        );
    candidates.find(|candidate| taken.insert(candidate.clone())).expect("numbers do not end")
}

fn version_of(view: &View) -> Option<(u32, Span)> {
    let Some(&Item::Version(number, span)) = view.ast.items.first() else { return None };
    let last = view.index.tokens.get(2).map_or(span, |token| token.span);
    Some((number, view.index.tokens[0].span.to(last)))
}

/// The children, and then the parent with these `edits`.
fn spliced(parent: &View, parts: &[Part], mut edits: Vec<Edit>) -> SourceMap {
    let (mut splicer, version) = (Splicer::new(parent.map.shader()), version_of(parent));
    edits.extend(version.map(|(_, directive)| removal(parent.map.text(), directive)));
    if parts.iter().any(|part| part.needs_es3) || version.is_some_and(|(number, _)| number == 300) {
        let place = version.map_or(parent.map.shader(), |(_, directive)| parent.map.locate(directive));
        splicer.replace(place, "#version 300\n");
    }
    for part in parts {
        splicer.append(&part.map, Span::new(0, part.map.text().len()));
    }
    append_edited(&mut splicer, parent.map, edits);
    splicer.finish()
}

/// Adds the text of `map` without its byte-order mark, with `edits`. Of two that overlap, the first counts.
fn append_edited(splicer: &mut Splicer, map: &SourceMap, mut edits: Vec<Edit>) {
    let mut copied = includes::after_byte_order_mark(map.text());
    edits.sort_by_key(|&(span, _)| span);
    for (span, text) in edits {
        if span.end > copied {
            let start = span.start.max(copied);
            splicer.append(map, Span { start: copied, end: start });
            splicer.replace(map.locate(Span { start, ..span }), &text);
            copied = span.end;
        }
    }
    splicer.append(map, Span::new(copied as usize, map.text().len()));
}
