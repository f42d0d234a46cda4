//! Tells the reference index what the checker finds.
//!
//! Invariant: where no index is asked for, each of these costs one test.

use sksl_syntax::ast::Ident;

use super::IrGenerator;
use crate::Ty;
use crate::index::Recorder;
use crate::symbols::Symbol;

impl<'a> IrGenerator<'a, '_> {
    #[inline(always)]
    pub(super) fn record(&mut self, note: impl FnOnce(&mut Recorder<'a>)) {
        if let Some(recorder) = &mut self.unit.index {
            note(recorder);
        }
    }

    /// Records that `ident` means what its name is bound to.
    #[inline(always)]
    pub(super) fn record_name(&mut self, ident: Ident) {
        if self.unit.index.is_some() {
            let binding = self.binding(ident.name);
            let Some(symbol) = binding.symbol else { return };
            self.record(|index| index.name(ident.span, symbol, binding.declared));
        }
    }

    /// Records that `ident` names `ty`, even where a refused declaration has taken a built-in type's name.
    #[inline(always)]
    pub(super) fn record_type_name(&mut self, ident: Ident, ty: Ty<'a>) {
        if self.unit.index.is_some() {
            let declared = ty.as_record().and(self.binding(ident.name).declared);
            self.record(|index| index.name(ident.span, Symbol::Type(ty), declared));
        }
    }

    /// Records that `member` is selected from a `ty`.
    #[inline(always)]
    pub(super) fn record_member(&mut self, member: Ident, ty: Ty<'a>) {
        if self.unit.index.is_some() {
            let name = self.text(member);
            let field = self.types.field_index(ty, name);
            self.record(|index| index.member(name, member.span, ty, field));
        }
    }
}
