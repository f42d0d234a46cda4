//! Declarations.

mod array_type;
mod declared;
mod function;
mod layout;
mod main_function;
mod modifiers;
mod record;
mod stage;
mod type_name;
mod variable;
