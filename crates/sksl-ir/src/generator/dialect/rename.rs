//! Declarations whose name is now a built-in's or a type's.
//!
//! Invariant: such a declaration still takes effect, so its uses resolve and get no error of their own. The
//! rename is safe only if every place of the name in the text is known to mean one thing or the other.

use rustc_hash::FxHashSet;
use sksl_syntax::ast::Ident;
use sksl_syntax::{Diagnostic, Name, Reported, Span};

use crate::generator::IrGenerator;
use crate::symbols::Symbol;

pub(super) struct Collision<'a> {
    /// The first declaration's name, and where its error points.
    first: Span,
    error: Span,
    reported: Reported,
    /// What the name meant before.
    hidden: Option<Symbol<'a>>,
    /// The places that mean the user's declaration, and those that mean anything else.
    own: FxHashSet<Span>,
    other: FxHashSet<Span>,
}

impl<'a> IrGenerator<'a, '_> {
    /// Reports that the declaration of `ident` takes a built-in name.
    #[cold]
    pub(in crate::generator) fn collide(&mut self, ident: Ident, error: Diagnostic) -> Reported {
        let (hidden, place) = (self.lookup(ident.name), error.span().unwrap_or(ident.span));
        let reported = match self.unit.porting.collisions.get(&ident.name) {
            Some(earlier) if earlier.own.contains(&ident.span) => earlier.reported,
            Some(_) => self.report(error.help("choose another name")),
            None => self.report(error),
        };
        let (first, own, other) = (ident.span, FxHashSet::default(), FxHashSet::default());
        let new = Collision { first, error: place, reported, hidden, own, other };
        self.unit.porting.collisions.entry(ident.name).or_insert(new).own.insert(ident.span);
        reported
    }

    /// The built-in meaning that a refused declaration of `name` has hidden.
    #[inline]
    pub(in crate::generator) fn hidden_builtin(&self, name: Name) -> Option<Symbol<'a>> {
        let collisions = &self.unit.porting.collisions;
        if collisions.is_empty() { None } else { collisions.get(&name)?.hidden }
    }

    /// Notes whether the name at this place is the user's own or the built-in, in case it must be renamed.
    #[inline]
    pub(in crate::generator) fn note_meaning(&mut self, ident: Ident, is_own: bool) {
        let collisions = &mut self.unit.porting.collisions;
        if !collisions.is_empty()
            && let Some(collision) = collisions.get_mut(&ident.name)
        {
            if is_own { &mut collision.own } else { &mut collision.other }.insert(ident.span);
        }
    }

    /// Gives each collision its fix, now that all uses are known.
    pub(in crate::generator) fn offer_renames(&mut self) {
        let mut collisions = Vec::from_iter(std::mem::take(&mut self.unit.porting.collisions));
        collisions.sort_by_key(|(_, collision)| collision.first);
        for (name, Collision { first, error, hidden, own, other, .. }) in collisions {
            let old = self.unit.names.text(name);
            if let Some(Symbol::Variable(_)) = hidden {
                self.diagnostics
                    .amend(error, |error| error.help("remove the declaration: the variable needs none"));
                continue;
            }
            let new = self.words().invent(&format!("{old}_"));
            // After a `.`, the name of a type can only be a field's, which collides too.
            let renames_members = matches!(hidden, Some(Symbol::Type(_)));
            let (mut edits, mut is_safe) = (Vec::new(), true);
            for place in self.words().find(old).filter(|place| place.span.start >= first.start) {
                let is_own = if place.is_member() { renames_members } else { own.contains(&place.span) };
                let is_known = is_own || place.is_member() || other.contains(&place.span);
                is_safe &= is_known;
                edits.extend((is_own || !is_known).then(|| (place.span, new.clone())));
            }
            let is_uniform = |it: &crate::Global| {
                it.variable.span == first && it.variable.flags.contains(sksl_syntax::Flags::UNIFORM)
            };
            let host = if self.program.globals.iter().any(is_uniform) {
                ", and in the app that sets it"
            } else {
                ""
            };
            self.diagnostics.amend(error, |error| {
                error.fix(format!("rename it to `{new}` at every use{host}"), is_safe, edits)
            });
        }
    }
}
