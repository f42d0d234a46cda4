//! What could be written at the cursor.
//!
//! Invariant: it offers only what this kind and version of program can use there.

use std::ops::Range;

use rustc_hash::FxHashSet;
use sksl_ir::{Builtin, Declaration, DeclarationKind, Feature, Kind, Meaning, Profile, Shape, catalogue};
use sksl_syntax::{PieceKind, Qualifier, Span};

use super::class::Class;
use super::program::{At, Queries};
use super::{docs, signature};

/// A word that could be written.
#[derive(Clone, Debug, PartialEq)]
pub struct Completion {
    /// The word.
    pub label: String,
    /// What it is.
    pub class: Class,
    /// Its declaration or type; it may be empty.
    pub detail: String,
    /// Its documentation, as Markdown.
    pub docs: Option<String>,
}

fn builtin(name: &str, class: Class, detail: String) -> Completion {
    Completion { label: name.to_owned(), class, detail, docs: docs::builtin(name) }
}

/// The words, apart by spaces, of each group that is allowed.
fn keywords(groups: &[(&str, bool)]) -> Vec<Completion> {
    let allowed = groups.iter().filter(|(_, is_allowed)| *is_allowed);
    let words = allowed.flat_map(|(words, _)| words.split(' '));
    words.map(|word| builtin(word, Class::Keyword, String::new())).collect()
}

/// The usual swizzles of `shape`, and each that is one letter longer than what is `typed`.
fn swizzles(shape: Shape, typed: &str) -> Vec<Completion> {
    let sets = ["xyzw", "rgba", "stpq", "LTRB"].map(|set| &set[..shape.slots()]);
    let usual = sets[..2].iter().flat_map(|set| {
        (1..=set.len()).flat_map(|end| [set[end - 1..end].to_owned(), set[..end].to_owned()])
    });
    let continued =
        sets.iter().filter(|set| (1..=4).contains(&typed.len()) && typed.chars().all(|c| set.contains(c)));
    let longer = continued
        .flat_map(|set| [typed.to_owned()].into_iter().chain(set.chars().map(|c| format!("{typed}{c}"))));
    let swizzle = |label: String| {
        let detail = sksl_ir::Ty::vector(shape.scalar, label.len() as u8).to_string();
        Completion { label, class: Class::Field, detail, docs: None }
    };
    longer.chain(usual).filter(|label| label.len() <= 4).map(swizzle).collect()
}

fn takes_qualifier(profile: Profile, qualifier: Qualifier) -> bool {
    use Qualifier::*;
    match qualifier {
        Color => profile.allows(Feature::ColorUniforms),
        _ if !profile.allows(Feature::LayoutQualifiers) => false,
        _ if qualifier.needs_extension() && !profile.allows(Feature::VulkanDeclarations) => false,
        Builtin => false,
        LocalSizeX | LocalSizeY | LocalSizeZ | LocalSizeXId | LocalSizeYId | LocalSizeZId => {
            profile.allows(Feature::Workgroups)
        }
        Index
        | InputAttachmentIndex
        | OriginUpperLeft
        | BlendSupportAllEquations
        | EarlyFragmentTests
        | DepthAny
        | DepthGreater
        | DepthLess
        | DepthUnchanged => profile.kind() == Kind::Fragment,
        Location => profile.allows(Feature::StageVariables),
        Offset | Binding | Set | Texture | Sampler | PushConstant => true,
        Vulkan | Metal | WebGpu | Direct3d | Format(_) => true,
        ConstantId | Align | Std140 | Std430 | RowMajor | ColumnMajor => true,
    }
}

impl Queries<'_> {
    /// The words that could stand at `at`, the nearest first, and the bytes that one would replace.
    pub fn completions(&self, at: At) -> Option<(Range<usize>, Vec<Completion>)> {
        let offset = self.offset(at)?;
        if self.is_in_prose(offset) {
            return None;
        }
        let word = self.word_at(offset).filter(|&word| self.tokens[word].span.start < offset);
        let next = word.unwrap_or_else(|| self.index.tokens_before(offset));
        let typed = Span { start: word.map_or(offset, |word| self.tokens[word].span.start), end: offset };
        let is_on_this_line =
            |span: Span| !self.text[span.end.min(offset) as usize..offset as usize].contains('\n');
        let mut all = match next.checked_sub(1).map(|before| self.tokens[before]) {
            Some(before) if before.kind == PieceKind::Number && offset <= before.span.end => return None,
            Some(before) if before.text == "." => self.members(next - 1, &self.text[typed.range()]),
            Some(before) if before.text == "#" => self.directives(),
            // A new name comes next.
            Some(before) if is_on_this_line(before.span) && self.is_type(next - 1) => return None,
            _ if self.is_qualifier(next) => self.qualifiers(),
            _ => self.names(typed.start, next),
        };
        let mut seen = FxHashSet::default();
        all.retain(|completion| seen.insert(completion.label.clone()));
        Some((at.offset - typed.range().len()..at.offset, all))
    }

    /// Whether `offset` lies in a comment, or in the path of an `#include`.
    fn is_in_prose(&self, offset: u32) -> bool {
        let comments = &self.view.ast.comments;
        let comment = comments[..comments.partition_point(|comment| comment.start < offset)].last();
        let is_inside = |comment: &Span| {
            offset < comment.end || offset == comment.end && !self.text[comment.range()].ends_with("*/")
        };
        let keywords = sksl_syntax::includes(self.text).map(|directive| directive.keyword);
        let keyword = keywords.take_while(|keyword| keyword.end < offset).last();
        comment.is_some_and(is_inside)
            || keyword.is_some_and(|keyword| !self.text[keyword.end as usize..offset as usize].contains('\n'))
    }

    fn is_type(&self, at: usize) -> bool {
        match self.meaning(at) {
            Some(Meaning::Declared(id)) => self.index.declaration(id).kind == DeclarationKind::Record,
            Some(Meaning::Builtin(builtin)) => builtin == Builtin::Type,
            None => self.token(at) == "struct",
        }
    }

    fn directives(&self) -> Vec<Completion> {
        let profile = self.view.profile;
        keywords(&[
            ("version", profile.allows(Feature::Version300)),
            ("include", true),
            ("extension", profile.allows(Feature::ExtensionDirective)),
        ])
    }

    fn qualifiers(&self) -> Vec<Completion> {
        let completion = |qualifier: Qualifier| {
            let name = qualifier.text();
            let detail = if qualifier.takes_value() { format!("{name}=N") } else { String::new() };
            Completion {
                docs: docs::builtin(&format!("layout.{name}")),
                ..builtin(name, Class::Keyword, detail)
            }
        };
        let all = Qualifier::ALL.iter().copied();
        all.filter(|&qualifier| takes_qualifier(self.view.profile, qualifier)).map(completion).collect()
    }

    fn members(&self, dot: usize, typed: &str) -> Vec<Completion> {
        let Some(ty) = self.index.receiver(dot) else {
            let is_caps = self.token(dot.wrapping_sub(1)) == "sk_Caps"
                && self.view.profile.allows(Feature::Capabilities);
            let names = catalogue::capabilities().filter(|_| is_caps);
            return names.map(|name| builtin(name, Class::Field, "bool".to_owned())).collect();
        };
        let field = |field: &sksl_ir::Field| Completion {
            label: field.name.to_owned(),
            class: Class::Field,
            detail: field.ty.to_string(),
            docs: self.index.declared_at(field.span).and_then(|declaration| self.doc_comment(declaration)),
        };
        match (ty.shape(), signature::eval_header(ty)) {
            (Some(shape), _) if !shape.is_matrix() => swizzles(shape, typed),
            (_, Some(header)) => {
                vec![builtin("eval", Class::Method, signature::of_builtin("eval", &header).label)]
            }
            _ if ty.is_array() && self.view.profile.allows(Feature::GlslArrays) => {
                vec![Completion {
                    docs: None,
                    ..builtin("length", Class::Method, signature::LENGTH.to_owned())
                }]
            }
            (_, None) => ty.fields().iter().map(field).collect(),
        }
    }

    /// All that is in scope at `offset`, before the token number `next`.
    fn names(&self, offset: u32, next: usize) -> Vec<Completion> {
        let (profile, before) = (self.view.profile, &self.tokens[..next]);
        let depth = before.iter().fold(0u32, |depth, token| {
            (depth + u32::from(token.text == "{")).saturating_sub(u32::from(token.text == "}"))
        });
        let is_record = |declaration: &Declaration| declaration.kind == DeclarationKind::Record;
        let mut records = self.index.declarations.iter().filter(|declaration| is_record(declaration));
        let in_body = depth > 0 && !records.any(|record| record.whole.range().contains(&(offset as usize)));
        let mut statement = before.iter().rev().take_while(|token| !matches!(token.text, ";" | "{" | "}"));
        let takes_values = in_body || statement.any(|token| matches!(token.text, "=" | "["));

        let own =
            self.index.in_scope(offset).filter(|own| own.name != "main" && (takes_values || is_record(own)));
        let mut all = Vec::from_iter(own.take(5000).map(|own| Completion {
            label: own.name.to_owned(),
            class: Class::of(own),
            detail: self.summary(own),
            docs: self.doc_comment(own),
        }));
        if takes_values {
            all.extend(self.builtin_values());
        }
        let types = catalogue::types(profile);
        all.extend(types.iter().map(|name| builtin(name, Class::Type, String::new())));
        all.extend(keywords(&[
            ("const", true),
            ("true false", takes_values),
            ("if else for switch case default break continue return", in_body),
            ("while do", in_body && profile.allows(Feature::UnboundedLoops)),
            ("discard", in_body && profile.allows(Feature::Discard)),
            ("highp mediump lowp", profile.allows(Feature::PrecisionQualifiers)),
            ("uniform struct layout in out inout inline noinline", depth == 0),
            ("buffer readonly writeonly", depth == 0 && profile.allows(Feature::InterfaceBlocks)),
            ("flat noperspective", depth == 0 && profile.allows(Feature::StageVariables)),
            ("workgroup", depth == 0 && profile.allows(Feature::Workgroups)),
        ]));
        all
    }

    /// The built-in variables and functions.
    fn builtin_values(&self) -> impl Iterator<Item = Completion> {
        let profile = self.view.profile;
        let variables = catalogue::variables(profile)
            .map(|variable| builtin(variable.name(), Class::Variable, variable.ty().to_string()));
        let caps =
            profile.allows(Feature::Capabilities).then(|| builtin("sk_Caps", Class::Variable, String::new()));
        let functions = catalogue::functions(profile).map(move |name| {
            let headers = catalogue::headers(name, profile);
            let first = headers.first().map(|header| signature::of_builtin(name, header).label);
            builtin(name, Class::Function, first.unwrap_or_default())
        });
        variables.chain(caps).chain(functions)
    }
}
