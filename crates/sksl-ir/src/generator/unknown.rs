//! Names that are not declared, and what may have been meant.

use sksl_syntax::ast::{Ident, Item};
use sksl_syntax::{Code, Diagnostic, Reported, Span, closest};

use super::IrGenerator;
use crate::builtins::{self, catalogue, library};
use crate::mesh::HostStruct;
use crate::symbols::Symbol;
use crate::{BuiltinVariable, Intrinsic, Kind};

/// The most of the program's own names, or declarations, that one error looks at.
const MAX_SEARCHED: usize = 1000;

/// What a name stands where it is used.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Value,
    Callee,
    Type,
}

impl Role {
    fn takes(self, symbol: Symbol) -> bool {
        match symbol {
            Symbol::Variable(_) | Symbol::BlockField(..) | Symbol::Capabilities => self == Self::Value,
            Symbol::Type(_) | Symbol::Alias(_) => self != Self::Value,
            Symbol::Function(_) | Symbol::Library(_) => self == Self::Callee,
            Symbol::Poison(_) => false,
        }
    }
}

/// SkSL's function for one of HLSL, Metal, C or GLSL.
fn translation(name: &str) -> Option<&'static str> {
    Some(match name {
        "lerp" => "mix",
        "frac" => "fract",
        "fmod" => "mod",
        "atan2" => "atan",
        "rsqrt" => "inversesqrt",
        "ddx" => "dFdx",
        "ddy" => "dFdy",
        "fabs" => "abs",
        "fmin" => "min",
        "fmax" => "max",
        "barrier" => "workgroupBarrier",
        "imageLoad" => "textureRead",
        "imageStore" => "textureWrite",
        "imageSize" => "textureSize",
        _ => return None,
    })
}

impl<'a> IrGenerator<'a, '_> {
    #[cold]
    pub(super) fn unknown_name(&mut self, ident: Ident, role: Role) -> Reported {
        if let Some(reported) = self.diagnostics.overflow() {
            return reported;
        }
        if let Some(reported) = (role == Role::Value).then(|| self.implied_uniform(ident)).flatten() {
            return reported;
        }
        let (name, kind) = (self.text(ident), self.kind());
        let error = match role {
            Role::Type => Diagnostic::error(Code::UnknownType, format!("unknown type `{name}`"))
                .primary(ident.span, "expected a type"),
            Role::Value | Role::Callee => {
                Diagnostic::error(Code::UnknownName, format!("unknown name `{name}`"))
                    .primary(ident.span, "not declared")
            }
        };
        let has_function =
            |&kind: &Kind| catalogue::is_function(name, self.unit.profile.in_latest_version().for_kind(kind));
        let elsewhere =
            BuiltinVariable::from_name(name).map(BuiltinVariable::kind).filter(|&other| other != kind);
        let elsewhere = elsewhere
            .or_else(|| [Kind::Fragment, Kind::Compute, Kind::Shader].into_iter().find(has_function));
        let error = if let Some(later) = self.declared_later(ident) {
            error.secondary(later, "declared only here").help(match role {
                Role::Callee => "move the definition above this call, or declare a prototype first",
                Role::Value | Role::Type => "move the declaration above its first use",
            })
        } else if let Some(host_struct) = HostStruct::named(name, kind) {
            host_struct.explain_absence(error)
        } else if let Some(other) = elsewhere {
            let error = error.note(format!(
                "{} has `{name}` built in, but {} does not",
                other.describe(),
                kind.describe()
            ));
            match name {
                "sk_FragCoord" if kind == Kind::Shader => error.help("use the parameter of `main`"),
                "sk_FragColor" if kind.is_effect() => error.help("return the colour from `main`"),
                _ => error,
            }
            .kind_dependent()
        } else if matches!(name, "PI" | "M_PI") {
            error.help(format!("SkSL has no constants built in; declare `const float {name} = 3.14159265;`"))
        } else if let Some(meant) = self.nearest_name(name, role) {
            error.did_you_mean(ident.span, meant)
        } else {
            error.help(match role {
                Role::Value => "declare it before this, in this block or one around it",
                Role::Callee => "define the function before this call",
                Role::Type => {
                    "use a built-in type, such as `float` or `half4`, or declare a `struct` before this"
                }
            })
        };
        self.report(error)
    }

    /// Where a later global declaration has this name.
    fn declared_later(&self, ident: Ident) -> Option<Span> {
        let items = &self.unit.items;
        let later = &items[items.partition_point(|item| item.start() < ident.span.start)..];
        later.iter().take(MAX_SEARCHED).find_map(|item| {
            let (own, others) = match item {
                Item::Function(function) => (Some(function.name), &[][..]),
                Item::Struct(record) | Item::Block(record) => (Some(record.name), record.declarators),
                Item::Variables(variables) => (None, variables.declarators),
                Item::Version(..) | Item::Extension(_) | Item::Modifiers(_) => return None,
            };
            let mut names =
                own.into_iter().chain(others.iter().take(MAX_SEARCHED).map(|declarator| declarator.name));
            Some(names.find(|other| other.name == ident.name)?.span)
        })
    }

    /// The visible name that is most like `name`. The program's own come first.
    fn nearest_name(&self, name: &str, role: Role) -> Option<&'a str> {
        let profile = self.unit.profile;
        let is_intrinsic = |name: &&str| catalogue::intrinsic(name, profile).is_some();
        let translated =
            translation(name).filter(|translated| role == Role::Callee && is_intrinsic(translated));
        let symbol = |name| self.unit.symbols.get(name)?.symbol;
        let fits = |name| symbol(name).is_some_and(|symbol| role.takes(symbol));
        let own = self.unit.names.iter().take(MAX_SEARCHED).filter(|&(name, ..)| fits(name));
        let mut candidates: Vec<&'a str> = own.map(|(_, text, _)| text).collect();
        let types = builtins::COMMON_TYPES.split(' ');
        let builtin: Vec<&'static str> = match role {
            Role::Value => {
                catalogue::variables(profile).map(BuiltinVariable::name).chain(["true", "false"]).collect()
            }
            Role::Callee => {
                let functions = Intrinsic::ALL.iter().filter(|intrinsic| !intrinsic.is_method());
                let intrinsics = functions.map(|intrinsic| intrinsic.name()).filter(is_intrinsic);
                let in_library = library::names().filter(|name| library::is_visible(name, profile, false));
                intrinsics.chain(in_library).chain(types).collect()
            }
            Role::Type => types.chain(["return"]).collect(),
        };
        candidates.extend(&builtin);
        translated.or_else(|| closest(name, candidates))
    }
}
