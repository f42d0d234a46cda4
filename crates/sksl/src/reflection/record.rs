//! The macro behind the public structs, whose fields stay private so that more can be added.

/// Defines a struct with private fields, and a getter for each in braces. `as` says what a borrowed one gives.
macro_rules! record {
    ($(#[$doc:meta])* $type:ident { $($(#[$field_doc:meta])* $field:ident: $ty:ty $(as $view:ty)?,)* } $($other:ident: $other_ty:ty,)*) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct $type {
            $(pub(super) $field: $ty,)*
            $(pub(super) $other: $other_ty,)*
        }

        impl $type {
            $(record!(@getter $(#[$field_doc])* $field: $ty $(as $view)?);)*
        }
    };
    (@getter $(#[$doc:meta])* $field:ident: $ty:ty) => {
        $(#[$doc])*
        pub fn $field(&self) -> $ty {
            self.$field
        }
    };
    (@getter $(#[$doc:meta])* $field:ident: $ty:ty as $view:ty) => {
        $(#[$doc])*
        pub fn $field(&self) -> &$view {
            &self.$field
        }
    };
}
pub(super) use record;
