//! The functions that share a name.
//!
//! Invariant: a conversion never changes a type's outline (its size, length or struct), so a call need
//! only look at the overloads whose parameters have the outlines of its arguments.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};
use sksl_syntax::Reported;
use smallvec::SmallVec;

use crate::{FunctionDecl, FunctionId, Intrinsic, Ty, TypeKind};

/// The most overloads of one name that differ only in their parameters' component types.
pub(crate) const MAX_SIMILAR: usize = 256;

/// The functions of one name.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overloads<'a> {
    pub intrinsic: Option<Intrinsic>,
    /// The function with a body that was declared last.
    pub latest: Option<&'a FunctionDecl<'a>>,
    /// Set if a declaration failed, so that a call which matches nothing proves nothing.
    pub incomplete: Option<Reported>,
}

impl<'a> Overloads<'a> {
    /// The functions with bodies, from the latest to the earliest.
    pub fn declared(self) -> impl Iterator<Item = &'a FunctionDecl<'a>> {
        std::iter::successors(self.latest, |function| function.previous)
    }
}

/// The overloads of each name that has several, by the outlines of their parameters.
#[derive(Default)]
pub(crate) struct OverloadIndex<'a>(FxHashMap<(FunctionId, u64), SmallVec<[&'a FunctionDecl<'a>; 2]>>);

fn outline<'a>(types: impl Iterator<Item = Ty<'a>>) -> u64 {
    let mut hasher = FxHasher::default();
    for ty in types {
        (ty.is_array(), ty.part_count()).hash(&mut hasher);
        match ty.without_array().kind {
            TypeKind::Basic(shape) => (shape.columns, shape.rows).hash(&mut hasher),
            TypeKind::Record(record) => record.fields.first().map(|field| field.span).hash(&mut hasher),
            _ => ty.as_opaque().hash(&mut hasher),
        }
    }
    hasher.finish()
}

impl<'a> OverloadIndex<'a> {
    /// Adds a function that has just been declared.
    pub fn add(&mut self, function: &'a FunctionDecl<'a>) {
        let Some(previous) = function.previous else { return };
        for function in [previous].into_iter().filter(|first| first.previous.is_none()).chain([function]) {
            let key = (function.family, outline(function.parameter_types()));
            self.0.entry(key).or_default().push(function);
        }
    }

    /// At least the functions among `overloads` that can take these types, from the earliest.
    pub fn candidates<'s>(
        &'s self,
        overloads: &'s Overloads<'a>,
        types: impl Iterator<Item = Ty<'a>>,
    ) -> &'s [&'a FunctionDecl<'a>] {
        let Some(latest) = overloads.latest.filter(|latest| latest.previous.is_some()) else {
            return overloads.latest.as_slice();
        };
        let similar = self.0.get(&(latest.family, outline(types))).map_or(&[][..], |similar| similar);
        // A built-in's body does not see the overloads that the user has added.
        &similar[..similar.partition_point(|function| function.id.index() <= latest.id.index())]
    }
}
