//! Hands each error about a foreign construct to the module that ports it.
//!
//! Invariant: a port adds fixes and advice to an error, and never changes its code or its place.

use sksl_driver::{Options, Settings};
use sksl_ir::{Arenas, Kind};
use sksl_syntax::{Construct, Diagnostics};

use crate::source::Source;
use crate::{channels, gl_variables, macros, old_main, old_sample, playground, renames};

/// `options`, under which errors also have the fixes that need the whole program.
pub fn with_ports(mut options: Options) -> Options {
    Settings::of_mut(&mut options).porter = Some(add_fixes);
    options
}

fn add_fixes(text: &str, kind: Kind, diagnostics: &mut Diagnostics) {
    let arenas = Arenas::default();
    let source = &Source::new(text, kind, &arenas);
    let mut macros = macros::Macros::of(source);
    let mut coords = None;
    diagnostics.port(|error, construct| {
        let place = error.span()?;
        match *construct {
            Construct::Macro => macros.port(error, place),
            Construct::ReservedName => Some(renames::reserved_word(source, error, place)),
            Construct::TakenName { name, is_type } => Some(renames::builtin(source, error, name, is_type)),
            Construct::GlVariable { ours } => Some(gl_variables::rename(source, error, place, ours)),
            Construct::FragData => gl_variables::frag_data(source, error),
            Construct::FragCoordInShader => gl_variables::frag_coord(source, error),
            Construct::MainImage => playground::translate(source, error),
            Construct::ImpliedUniform => playground::declare_uniforms(source, error, place),
            Construct::ChannelLookup { call, ref arguments } => {
                channels::port(source, error, call, arguments)
            }
            Construct::OldMain => old_main::port(source, error, place),
            Construct::SampleWithoutCoords { call, child } => {
                let coords = coords.get_or_insert_with(|| old_sample::MainCoords::of(source));
                Some(coords.as_ref()?.port(source, error, call, child))
            }
        }
    });
}
