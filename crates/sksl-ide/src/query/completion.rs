//! What could be written at the cursor.
//!
//! Invariant: it offers only what this kind and version of program can use there.

use std::ops::Range;

use rustc_hash::FxHashSet;
use sksl_ir::{Kind, Shape, catalogue};
use sksl_syntax::{PieceKind, Qualifier, Span};

use super::resolve::Meaning;
use super::{At, Class, Queries, docs, signature};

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
    longer.chain(usual).filter(|it| it.len() <= 4).map(swizzle).collect()
}

fn takes_qualifier(kind: Kind, qualifier: Qualifier) -> bool {
    use Qualifier::*;
    match qualifier {
        Color => kind.is_effect(),
        _ if kind.is_effect() => false,
        Builtin => false,
        LocalSizeX | LocalSizeY | LocalSizeZ => kind == Kind::Compute,
        Index | InputAttachmentIndex | OriginUpperLeft | BlendSupportAllEquations => kind == Kind::Fragment,
        Location => kind != Kind::Compute,
        _ => true,
    }
}

impl Queries<'_> {
    /// The words that could stand at `at`, the nearest first, and the bytes that one would replace.
    pub fn completions(&self, at: At) -> Option<(Range<usize>, Vec<Completion>)> {
        let (offset, comments) = (self.offset(at)?, &self.view.ast.comments);
        let comment = comments[..comments.partition_point(|it| it.start < offset)].last();
        if comment
            .is_some_and(|it| offset < it.end || offset == it.end && !self.text[it.range()].ends_with("*/"))
        {
            return None;
        }
        let word = self.word_at(offset).filter(|&it| self.tokens[it].span.start < offset);
        let next = word.unwrap_or_else(|| self.tokens.partition_point(|it| it.span.start < offset));
        let typed = Span { start: word.map_or(offset, |it| self.tokens[it].span.start), end: offset };
        let before = next.checked_sub(1).map(|it| self.tokens[it]);
        let is_beside = |it: sksl_syntax::Piece| {
            !self.text[it.span.end.min(offset) as usize..offset as usize].contains('\n')
        };
        let mut all = match before {
            Some(it) if it.kind == PieceKind::Number && offset <= it.span.end => return None,
            _ if self.text[..offset as usize]
                .rsplit('\n')
                .next()
                .is_some_and(|it| it.starts_with("#include ")) =>
            {
                return None;
            }
            Some(it) if it.text == "." => self.members(next - 1, &self.text[typed.range()]),
            Some(it) if it.text == "#" => self.directives(),
            // A new name comes next.
            Some(it) if is_beside(it) && self.is_type(next - 1) => return None,
            _ if self.is_qualifier(next) => self.qualifiers(),
            _ => self.names(typed.start, next),
        };
        let mut seen = FxHashSet::default();
        all.retain(|it| seen.insert(it.label.clone()));
        Some((at.offset - typed.range().len()..at.offset, all))
    }

    fn is_type(&self, at: usize) -> bool {
        self.tokens[at].kind == PieceKind::Word
            && match self.meaning(at) {
                Meaning::Declared(it) => self.definitions.all[it].class == Class::Struct,
                meaning => meaning == Meaning::Builtin(Class::Type) || self.token(at) == "struct",
            }
    }

    fn directives(&self) -> Vec<Completion> {
        let kind = self.view.checked_as;
        let all =
            [("version", kind != Kind::ColorFilter), ("include", true), ("extension", !kind.is_effect())];
        all.into_iter()
            .filter(|it| it.1)
            .map(|(name, _)| builtin(name, Class::Keyword, String::new()))
            .collect()
    }

    fn qualifiers(&self) -> Vec<Completion> {
        let completion = |it: &Qualifier| Completion {
            docs: docs::builtin(&format!("layout.{}", it.text())),
            ..builtin(
                it.text(),
                Class::Keyword,
                if it.takes_value() { format!("{}=N", it.text()) } else { String::new() },
            )
        };
        Qualifier::ALL
            .iter()
            .filter(|&&it| takes_qualifier(self.view.checked_as, it))
            .map(completion)
            .collect()
    }

    fn members(&self, dot: usize, typed: &str) -> Vec<Completion> {
        let Some(ty) = self.receiver(dot) else {
            let is_caps = self.token(dot.wrapping_sub(1)) == "sk_Caps" && !self.view.checked_as.is_effect();
            return catalogue::capabilities()
                .filter(|_| is_caps)
                .map(|it| builtin(it, Class::Field, "bool".to_owned()))
                .collect();
        };
        let field = |field: &sksl_ir::Field| Completion {
            label: field.name.to_owned(),
            class: Class::Field,
            detail: field.ty.to_string(),
            docs: self.definitions.at(field.span).and_then(|it| self.doc_comment(&self.definitions.all[it])),
        };
        match (ty.shape(), signature::eval_header(ty)) {
            (Some(shape), _) if !shape.is_matrix() => swizzles(shape, typed),
            (_, Some(header)) => {
                vec![builtin("eval", Class::Method, signature::of_builtin("eval", &header).label)]
            }
            _ => ty.fields().iter().map(field).collect(),
        }
    }

    /// All that is in scope at `offset`, before the token number `next`.
    fn names(&self, offset: u32, next: usize) -> Vec<Completion> {
        let kind = self.view.checked_as;
        let depth = self.tokens[..next].iter().fold(0u32, |depth, it| {
            (depth + u32::from(it.text == "{")).saturating_sub(u32::from(it.text == "}"))
        });
        let start = self.tokens[..next]
            .iter()
            .rposition(|it| matches!(it.text, ";" | "{" | "}"))
            .map_or(0, |at| at + 1);
        let in_record = || {
            self.definitions
                .all
                .iter()
                .any(|it| it.class == Class::Struct && (it.whole.start..it.whole.end).contains(&offset))
        };
        let in_body = depth > 0 && !in_record();
        let takes_values = in_body || self.tokens[start..next].iter().any(|it| matches!(it.text, "=" | "["));

        let is_usable = |it: &&super::definitions::Definition| {
            it.is_visible_at(offset) && it.name != "main" && (takes_values || it.class == Class::Struct)
        };
        let own = self.definitions.all.iter().rev().filter(is_usable).take(5000);
        let mut all: Vec<_> = own
            .map(|it| Completion {
                label: it.name.to_owned(),
                class: it.class,
                detail: self.declaration(it),
                docs: self.doc_comment(it),
            })
            .collect();
        if takes_values {
            all.extend(
                catalogue::variables(kind).map(|it| builtin(it.name(), Class::Variable, it.ty().to_string())),
            );
            all.extend((!kind.is_effect()).then(|| builtin("sk_Caps", Class::Variable, String::new())));
            let first = |name| {
                catalogue::headers(name, kind, self.is_strict)
                    .first()
                    .map(|it| signature::of_builtin(name, it).label)
            };
            all.extend(
                catalogue::functions(kind, self.is_strict)
                    .map(|it| builtin(it, Class::Function, first(it).unwrap_or_default())),
            );
        }
        all.extend(
            catalogue::types(kind, self.is_strict).iter().map(|it| builtin(it, Class::Type, String::new())),
        );
        let is_graphics = matches!(kind, Kind::Vertex | Kind::Fragment);
        let keywords = [
            ("const", true),
            ("true false", takes_values),
            ("if else for switch case default break continue return", in_body),
            ("while do", in_body && !self.is_strict),
            ("discard", in_body && kind == Kind::Fragment),
            ("highp mediump lowp", kind.is_effect()),
            ("uniform struct layout in out inout inline noinline", depth == 0),
            ("buffer readonly writeonly", depth == 0 && !kind.is_effect()),
            ("flat noperspective", depth == 0 && is_graphics),
            ("workgroup", depth == 0 && kind == Kind::Compute),
        ];
        all.extend(
            keywords
                .iter()
                .filter(|it| it.1)
                .flat_map(|it| it.0.split(' '))
                .map(|it| builtin(it, Class::Keyword, String::new())),
        );
        all
    }
}
