//! The lints that look at a whole program.

use sksl_syntax::Diagnostics;
use sksl_syntax::ast::Item;

use crate::Program;

pub(crate) fn check(_program: &Program, _items: &[Item], _diagnostics: &mut Diagnostics) {}
