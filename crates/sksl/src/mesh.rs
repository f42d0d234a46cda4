//! A mesh program as Skia takes it: without the structs that Skia declares.

use sksl_ir::mesh::HostStruct;
use sksl_syntax::ast::{Item, Record};
use sksl_syntax::{Diagnostics, Flags, Pages, Span, edits, scan};

/// The valid mesh program `source` without `Attributes` and `Varyings`, which Skia puts before it.
pub(crate) fn without_host_structs(source: &str, kind: sksl_ir::Kind) -> String {
    let pages = Pages::default();
    let ast = sksl_syntax::parse(source, &pages, &mut Diagnostics::default());
    let is_named_once = |name| scan(source, 0).filter(|piece| piece.text == name).count() == 1;
    let (mut text, mut copied) = (String::new(), 0);
    for item in &ast.items {
        let Item::Struct(record) = item else { continue };
        let name = ast.names.text(record.name.name);
        // To a fragment program `Attributes` is a struct of its own, but mostly comes with a shared prelude.
        let is_leftover = HostStruct::named(name, sksl_ir::Kind::MeshVertex).is_some()
            && record.declarators.is_empty()
            && is_named_once(name);
        if HostStruct::named(name, kind).is_some() || is_leftover {
            let (span, replacement) = without_definition(source, record, name);
            text.extend([&source[copied..copied.max(span.start as usize)], &replacement]);
            copied = span.end as usize;
        }
    }
    text + &source[copied..]
}

/// The edit that takes the definition of the struct `name` out, and keeps any variables after it.
fn without_definition(source: &str, record: &Record, name: &str) -> (Span, String) {
    let start = record.modifiers.span.start as usize;
    let mut ending = scan(source, start).skip_while(|piece| piece.text != "}");
    let mut up_to = |symbol| {
        let last = ending.find(|piece| piece.text == symbol);
        Span::new(start, last.map_or(source.len(), |piece| piece.span.end as usize))
    };
    if record.declarators.is_empty() {
        return edits::removal(source, up_to(";"));
    }
    let flags = (record.modifiers.flags - Flags::PRECISION).text();
    (up_to("}"), format!("{flags} {name} ").trim_start().to_owned())
}
