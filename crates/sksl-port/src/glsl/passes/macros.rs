//! Turns expanded macros back into constants and functions, where that means the same.
//!
//! All macros have been expanded, so each use has a type. A macro can be a definition if every use and every
//! argument is a whole expression without side effects, and its other names are global.
//!
//! Invariant: a definition stands after all that it names and before its first use, and where the `#define`
//! stood if it can.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use sksl_ir::is_builtin_name;
use sksl_syntax::ast::{ExprKind, Item, StmtKind};
use sksl_syntax::{Flags, PieceKind, Span, scan};

use crate::glsl::model::{Element, Meaning, Node, Program, Type, any_part, base};
use crate::glsl::preprocess::{Expanded, Macro, MacroId, Region, is_taken};
use crate::glsl::rewriter::{INDENT, Rewriter, append, unparenthesised};

/// The most macros and arguments in a use that becomes a call.
const MAX_INNER_REGIONS: usize = 400;
/// The most overloads that one macro becomes.
const MAX_OVERLOADS: usize = 4;

/// A use that a constant or a call can stand for.
struct Use<'a> {
    expr: Node<'a>,
    /// The regions of its arguments. One parameter may have several.
    arguments: Vec<usize>,
    types: Vec<Type<'a>>,
    /// Its text, with the parameters in place of the arguments.
    template: String,
    /// Where the last declaration that it needs ends.
    needs: u32,
}

struct Macros<'a, 'e> {
    program: &'a Program<'a>,
    macros: &'e [Macro],
    regions: &'e [Region],
    /// By their regions.
    uses: FxHashMap<usize, Use<'a>>,
}

pub(crate) fn restore<'a>(program: &'a Program<'a>, out: &mut Rewriter<'a, '_>, expanded: &Expanded) {
    let Expanded { macros, regions, .. } = expanded;
    let mut all = Macros { program, macros, regions, uses: FxHashMap::default() };
    let mut by_macro = vec![Vec::new(); macros.len()];
    for (number, region) in regions.iter().enumerate().filter(|(_, it)| it.origin.parameter.is_none()) {
        by_macro[region.origin.definition].push(number);
    }
    let (words, implied) = (program.words(), out.port.dialect.implied());
    let mut names = FxHashSet::from_iter(implied.iter().map(|&(name, _)| name).chain(["main"]));
    let mut filled_sites = FxHashSet::default();
    let layout_values = layout_values(program);
    for (id, (definition, numbers)) in macros.iter().zip(&by_macro).enumerate() {
        let name = &*definition.name;
        let is_reserved = name.starts_with("gl_")
            || name.starts_with("__")
            || is_taken(name)
            || out.port.prelude.contains(name);
        if is_reserved || words.has(name) || is_builtin_name(name) || names.contains(name) {
            continue;
        }
        let is_named = definition.number.is_some() && all.global_site(definition).is_some();
        let (in_layouts, numbers): (Vec<_>, Vec<_>) =
            numbers.iter().partition(|&&number| is_named && layout_values.contains(&regions[number].span));
        if !numbers.is_empty() {
            let Some(uses) = all.read_uses(definition, &numbers) else { continue };
            all.uses.extend(uses);
        } else if let (Some(number), Some(site)) = (&definition.number, all.global_site(definition)) {
            let ty = if number.contains('.') { Type::FLOAT } else { Type::INT };
            out.insert(site, format!("const {ty} {name} = {number};"));
            filled_sites.insert(id);
        } else {
            continue;
        }
        in_layouts.into_iter().for_each(|number| out.overwrite(regions[number].span, name.to_owned()));
        names.insert(name);
    }
    all.keep_constants_constant();
    filled_sites.extend(all.define(out));
    all.each_outermost(0..regions.len(), &FxHashMap::default(), |span, text| out.overwrite(span, text));
    let empty = macros.iter().enumerate().filter(|(id, _)| !filled_sites.contains(id));
    for (_, Macro { site, written, .. }) in empty {
        let Some(site) = *site else { continue };
        let (before, after) = program.text.split_at(site as usize);
        let beside =
            [before.rsplit('\n').nth(1).unwrap_or_default(), after.lines().next().unwrap_or_default()];
        let has_comment = beside.iter().any(|line| line.trim_start().starts_with("//"));
        match written.as_ref().filter(|_| has_comment) {
            // The comment needs what it was about.
            Some(written) => out.insert(site, format!("// {}", written.trim_end())),
            None => out.remove(Span::at(site)),
        }
    }
}

/// The numbers in the layouts of globals, for which the Vulkan extension takes the name of a constant.
fn layout_values(program: &Program) -> FxHashSet<Span> {
    let modifiers =
        program.ast.items.iter().filter(|_| program.ast.has_vulkan_line).filter_map(|item| match item {
            Item::Modifiers(modifiers) => Some(modifiers),
            Item::Variables(all) => Some(&all.modifiers),
            Item::Block(record) => Some(&record.modifiers),
            Item::Struct(_) | Item::Function(_) | Item::Version(..) | Item::Extension(_) => None,
        });
    let entries =
        modifiers.flat_map(|modifiers| modifiers.layout.0).filter(|entry| entry.qualifier.takes_value());
    entries.filter_map(|entry| Some(scan(program.text, entry.span.start as usize).nth(2)?.span)).collect()
}

impl<'a> Macros<'a, '_> {
    /// Where the `#define` stood, unless that is inside a declaration.
    fn global_site(&self, definition: &Macro) -> Option<u32> {
        let is_inside = |&site: &u32| {
            let extent = self.program.extents.get(self.program.item_at(Span::at(site)));
            extent.is_some_and(|extent| extent.start < site && site < extent.end)
        };
        definition.site.filter(|site| !is_inside(site))
    }

    /// The uses of one macro, if one definition with a few overloads can stand for them all.
    fn read_uses(&self, definition: &Macro, numbers: &[usize]) -> Option<Vec<(usize, Use<'a>)>> {
        let read = |&number: &usize| Some((number, self.read_use(definition, number)?));
        let uses: Vec<_> = numbers.iter().map(read).collect::<Option<_>>()?;
        let mut signatures = Vec::new();
        for (_, one) in &uses {
            if !signatures.contains(&&one.types) {
                signatures.push(&one.types);
            }
            if signatures.len() > MAX_OVERLOADS || one.template != uses[0].1.template {
                return None;
            }
        }
        Some(uses)
    }

    fn read_use(&self, definition: &Macro, number: usize) -> Option<Use<'a>> {
        let (program, region) = (self.program, &self.regions[number]);
        let parameters = definition.parameters.as_deref().unwrap_or_default();
        let expr = self.value_at(region.span).filter(|_| region.end - number <= MAX_INNER_REGIONS)?;
        let facts = program.facts(expr);
        // A short name for a variable reads better as that variable.
        let is_alias = !facts.is_constant && is_place(expr);
        if definition.is_irregular || is_alias || facts.has_effects || program.writer(expr).is_some() {
            return None;
        }
        let (mut arguments, mut types) = (Vec::new(), vec![Type::UNKNOWN; parameters.len()]);
        let (mut template, mut done) = (String::new(), region.span.start);
        let mut own_words = FxHashSet::default();
        let mut inner = number + 1;
        while inner < region.end {
            let Region { origin, span, end } = self.regions[inner];
            let Some(parameter) = origin.parameter.filter(|_| origin.definition == region.origin.definition)
            else {
                own_words.insert(&*self.macros[origin.definition].name);
                inner += 1;
                continue;
            };
            types[usize::from(parameter)] = program.ty(self.value_at(span)?);
            let between = program.at(Span { start: done, end: span.start });
            own_words.extend(scan(between, 0).map(|piece| piece.text));
            template.extend([between, &parameters[usize::from(parameter)]]);
            arguments.push(inner);
            (done, inner) = (span.end, end);
        }
        let rest = program.at(Span { start: done, ..region.span });
        own_words.extend(scan(rest, 0).map(|piece| piece.text));
        template += rest;
        if types.contains(&Type::UNKNOWN)
            || parameters.iter().any(|it| is_taken(it) || own_words.contains(&**it))
        {
            return None;
        }
        // A call would also read an element that the macro guards, as in `SELECT(n > 0, list[n - 1], 0.0)`.
        let is_element = |part: Node<'a>| matches!(part.kind, ExprKind::Index(_, Some(index)) if !program.facts(index).is_constant);
        let is_guarded = ["?", "&&", "||"].iter().any(|operator| own_words.contains(operator));
        if is_guarded && any_part(expr, is_element) {
            return None;
        }
        let needs = self.needs(expr, &arguments, &types)?;
        Some(Use { expr, arguments, types, template, needs })
    }

    /// The expression that is written at `span`, perhaps in parentheses, if a function could take and give it.
    fn value_at(&self, mut span: Span) -> Option<Node<'a>> {
        let text = self.program.text;
        loop {
            if let Some(expr) = self.program.expr_at(span) {
                let ty = self.program.ty(expr);
                let is_plain = matches!(ty.element, Element::Numeric(_) | Element::Struct(_));
                return (is_plain && !self.program.holds_array(ty)).then_some(expr);
            }
            let before = text[..span.start as usize].trim_end().strip_suffix('(')?;
            let after = text[span.end as usize..].trim_start().strip_prefix(')')?;
            span = Span::new(before.len(), text.len() - after.len());
        }
    }

    /// Where the last declaration ends that `expr` names outside its `arguments`, unless it must stay in its place.
    fn needs(&self, expr: Node<'a>, arguments: &[usize], types: &[Type]) -> Option<u32> {
        let program = self.program;
        let of_type = |ty: &Type| {
            if let Element::Struct(name) = ty.element { Some(program.structs[name].span) } else { None }
        };
        let mut declared = Vec::from_iter(types.iter().filter_map(of_type));
        let spans = Vec::from_iter(arguments.iter().map(|&argument| self.regions[argument].span));
        let has_local = any_part(expr, |part| {
            declared.extend(of_type(&program.ty(part)));
            let is_argument = || spans.iter().any(|span| span.contains(program.name_in(part)));
            match program.facts(part).meaning {
                Meaning::Variable(id) if !is_argument() => {
                    declared.push(program.variables[id].span);
                    // The size is known only after its `layout`, which has no name.
                    return !program.variables[id].is_global()
                        || program.variables[id].name == "sk_WorkGroupSize";
                }
                Meaning::Function(id) if !is_argument() => {
                    declared.push(program.functions[id].declarations[0].header)
                }
                // It needs the input itself or a constant, and not a parameter.
                Meaning::Builtin(name) => {
                    return name.starts_with("interpolateAt") || takes_constants(name);
                }
                _ => {}
            }
            false
        });
        let ends = declared
            .into_iter()
            .filter(|&it| it != Span::default())
            .map(|it| program.extents[program.item_at(it)].end);
        (!has_local).then(|| ends.max().unwrap_or(0))
    }

    fn is_function(&self, number: usize) -> bool {
        let definition = &self.macros[self.regions[number].origin.definition];
        definition.parameters.is_some() || !self.program.facts(self.uses[&number].expr).is_constant
    }

    /// Leaves a use expanded where a call would take the place of a constant that is needed.
    fn keep_constants_constant(&mut self) {
        let mut constant_until = 0;
        for number in 0..self.regions.len() {
            let Some(&Use { expr, .. }) = self.uses.get(&number) else { continue };
            if !self.is_function(number) {
                constant_until = constant_until.max(self.regions[number].end);
            } else if number < constant_until
                || self.program.facts(expr).is_constant && self.must_be_constant(expr)
            {
                self.uses.remove(&number);
            }
        }
    }

    fn must_be_constant(&self, expr: Node<'a>) -> bool {
        let needs_them =
            |call| self.program.builtin_call(call).is_some_and(|(name, _)| takes_constants(name));
        if std::iter::successors(Some(expr), |inner| self.program.parent(inner)).any(needs_them) {
            return true;
        }
        let whole = self.program.whole(expr);
        self.program.owner(whole.span).is_none_or(|stmt| match stmt.kind {
            StmtKind::Variables(all) => {
                let is_value =
                    all.declarators.iter().any(|it| it.value.is_some_and(|it| it.span == whole.span));
                let is_index = self.program.is_first_clause(stmt);
                all.modifiers.flags.contains(Flags::CONST) || !is_value || is_index
            }
            kind => {
                matches!(kind, StmtKind::For(_) | StmtKind::Switch(..)) && self.program.ty(expr).slots() == 1
            }
        })
    }

    /// Adds the definitions, each after those that it uses. Gives the macros whose own place one has taken.
    fn define(&self, out: &mut Rewriter) -> FxHashSet<MacroId> {
        let mut numbers = Vec::from_iter(self.uses.keys().copied());
        numbers.sort_by_key(|&number| (self.regions[number].end, Reverse(number)));
        let key = |number: usize| {
            let types = Vec::from_iter(self.uses[&number].types.iter().map(Type::to_string));
            (self.regions[number].origin.definition, types)
        };
        let (mut places, mut filled) = (FxHashMap::default(), FxHashSet::default());
        for number in numbers {
            if places.contains_key(&key(number)) {
                continue;
            }
            let (region, own) = (&self.regions[number], &self.uses[&number]);
            let is_argument =
                |inner: usize| own.arguments.iter().any(|&it| (it..self.regions[it].end).contains(&inner));
            let inner =
                (number + 1..region.end).filter(|&it| self.uses.contains_key(&it) && !is_argument(it));
            let needs = inner.map(|inner| places[&key(inner)]).fold(own.needs, u32::max);
            let (id, text) = (region.origin.definition, self.definition(number));
            let item = self.program.item_at(region.span);
            let place = match self.global_site(&self.macros[id]).filter(|&site| site >= needs) {
                Some(site) => {
                    out.insert(site, if filled.insert(id) { text } else { format!("\n{text}") });
                    site
                }
                None => {
                    let above =
                        Some(out.start_of_item(item)).filter(|&above| above > needs + 1 || needs == 0);
                    let place = above.unwrap_or(self.program.extents[item].start);
                    out.insert(place, text + "\n");
                    place
                }
            };
            places.insert(key(number), place);
        }
        filled
    }

    fn definition(&self, number: usize) -> String {
        let (region, own) = (&self.regions[number], &self.uses[&number]);
        let Macro { name, parameters, .. } = &self.macros[region.origin.definition];
        let parameters = parameters.as_deref().unwrap_or_default();
        let name_of = |at: usize| &*parameters[self.regions[at].origin.parameter.map_or(0, usize::from)];
        let body = self.render(number, &own.arguments.iter().map(|&at| (at, name_of(at))).collect());
        let (body, ty) = (without_guards(&body, parameters), self.program.ty(own.expr));
        if !self.is_function(number) {
            return format!("const {ty} {name} = {body};");
        }
        let list =
            Vec::from_iter(own.types.iter().zip(parameters).map(|(ty, name)| ty.declaring(name))).join(", ");
        if body.contains('\n') {
            format!("{ty} {name}({list}) {{\n{INDENT}return {body};\n}}")
        } else {
            format!("{ty} {name}({list}) {{ return {body}; }}")
        }
    }

    /// The text of a region with the uses inside it restored. `names` stand for the regions that have one.
    fn render(&self, number: usize, names: &FxHashMap<usize, &str>) -> String {
        let Region { span, end, .. } = self.regions[number];
        let (mut text, mut done) = (String::new(), span.start);
        self.each_outermost(number + 1..end, names, |inner, new| {
            append(&mut text, self.program.at(Span { start: done, end: inner.start }));
            append(&mut text, &new);
            done = inner.end;
        });
        append(&mut text, self.program.at(Span { start: done, ..span }));
        text
    }

    /// Gives the new text of each region in `range` that has one, and is inside no other that has.
    fn each_outermost(
        &self,
        range: Range<usize>,
        names: &FxHashMap<usize, &str>,
        mut take: impl FnMut(Span, String),
    ) {
        let mut number = range.start;
        while number < range.end {
            let Region { origin, span, end } = self.regions[number];
            let definition = &self.macros[origin.definition];
            let text = match (names.get(&number), self.uses.get(&number)) {
                (Some(&name), _) => name.to_owned(),
                (None, Some(_)) if !self.is_function(number) => definition.name.clone(),
                (None, Some(own)) => {
                    let first = |parameter: usize| {
                        own.arguments
                            .iter()
                            .find(|&&it| self.regions[it].origin.parameter == Some(parameter as u16))
                    };
                    let arguments = (0..own.types.len()).filter_map(first).map(|&it| self.render(it, names));
                    format!("{}({})", definition.name, Vec::from_iter(arguments).join(", "))
                }
                (None, None) => {
                    number += 1;
                    continue;
                }
            };
            take(span, text);
            number = end;
        }
    }
}

/// `body` without the parentheses that a macro needs around its parameters and around itself.
fn without_guards(body: &str, parameters: &[String]) -> String {
    let pieces = Vec::from_iter(scan(body, 0));
    let (mut text, mut done) = (String::new(), 0);
    for (at, three) in pieces.windows(3).enumerate() {
        let is_call = pieces[..at].last().is_some_and(|it| it.kind == PieceKind::Word || it.text == "]");
        if !is_call
            && (three[0].text, three[2].text) == ("(", ")")
            && parameters.iter().any(|it| it == three[1].text)
        {
            text.extend([&body[done..three[0].span.start as usize], three[1].text]);
            done = three[2].span.end as usize;
        }
    }
    unparenthesised(text + &body[done..])
}

/// Whether `expr` is a variable, or a part of one.
fn is_place(expr: Node) -> bool {
    base(expr).map_or(matches!(expr.kind, ExprKind::Name(_)), is_place)
}

fn takes_constants(builtin: &str) -> bool {
    builtin.contains("Offset") || builtin == "textureGather"
}
