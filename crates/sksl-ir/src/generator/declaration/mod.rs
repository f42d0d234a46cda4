//! Declarations.

mod declared;
mod function;
mod layout;
mod main_function;
mod modifiers;
mod record;
mod type_name;
mod variable;
