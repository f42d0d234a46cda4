//! The Rust text of a struct, and of the methods that pack it.
//!
//! Invariant: the code names nothing but `::core` and primitive types, so no name of the user's can change
//! its meaning. Bytes are in the target's order, as graphics APIs and Skia take them, and padding is zero.

use sksl::reflection::{ArrayLength, Scalar};

use super::code::Code;
use super::layout::{Field, Layout, Packing, Place, Record, SCALAR_SIZE};
use super::names;

impl Packing {
    fn method(self) -> &'static str {
        match self {
            Self::Std140 => "to_std140",
            Self::Std430 => "to_std430",
            Self::Skia => "to_skia",
            Self::Vertex => "to_bytes",
        }
    }

    fn size(self) -> &'static str {
        match self {
            Self::Std140 => "STD140_SIZE",
            Self::Std430 => "STD430_SIZE",
            Self::Skia => "SKIA_SIZE",
            Self::Vertex => "SIZE",
        }
    }

    fn doc(self) -> &'static str {
        match self {
            Self::Std140 => "The bytes for a uniform buffer, laid out by std140.",
            Self::Std430 => "The bytes for a storage buffer or for push constants, laid out by std430.",
            Self::Skia => "The bytes as Skia takes them, without padding.",
            Self::Vertex => "The bytes for a vertex buffer, without padding.",
        }
    }
}

impl Field<'_> {
    fn is_unsized(&self) -> bool {
        self.length == ArrayLength::Unsized
    }

    /// The lengths of its sized arrays, from the outside.
    fn counts(&self) -> Vec<u32> {
        let outer = if let ArrayLength::Fixed(count) = self.length { Some(count) } else { None };
        outer.into_iter().chain(self.inner_lengths.iter().copied()).collect()
    }

    /// `inner` in the brackets of this field's vector, matrix and sized arrays, as a type or as a value.
    fn in_arrays(&self, inner: String) -> String {
        let shape = [self.ty.rows(), self.ty.columns()].into_iter().filter(|&length| length > 1);
        let lengths = shape.chain(self.counts().into_iter().rev());
        lengths.fold(inner, |inner, length| format!("[{inner}; {length}]"))
    }

    fn rust_type(&self) -> String {
        let sized = self.in_arrays(self.base_type.clone());
        if self.is_unsized() { format!("&'a [{sized}]") } else { sized }
    }

    fn zero(&self) -> String {
        match (self.ty.scalar(), &*self.base_type) {
            _ if self.is_unsized() => "&[]".to_owned(),
            (None, _) => self.in_arrays("::core::default::Default::default()".to_owned()),
            (_, "f32") => self.in_arrays("0.0".to_owned()),
            (_, "bool") => self.in_arrays("false".to_owned()),
            _ => self.in_arrays("0".to_owned()),
        }
    }

    fn doc(&self) -> String {
        let sized = self.counts().into_iter().map(|count| format!("[{count}]"));
        let brackets = String::from_iter(self.is_unsized().then(|| "[]".to_owned()).into_iter().chain(sized));
        let order = if self.ty.columns() > 1 { ", by columns" } else { "" };
        let range = if self.is_normalized { ", from 0 to 1. Each component becomes one byte." } else { "" };
        format!("`{} {}{brackets}`{order}{range}", self.ty.name(), self.name)
    }

    fn access(&self) -> String {
        format!("self.{}", names::identifier(self.name))
    }
}

pub(super) fn add(record: &Record, code: &mut Code) {
    let Record { name, doc, fields, layouts, .. } = record;
    let has_tail = fields.iter().any(Field::is_unsized);
    let (declared, elided) = if has_tail { ("<'a>", "<'_>") } else { ("", "") };

    code.item(doc, "#[derive(Clone, Copy, Debug, PartialEq)]");
    code.add(format!("pub struct {name}{declared} {{"));
    for field in fields {
        code.add(format!(
            "/// {}\npub {}: {},",
            field.doc(),
            names::identifier(field.name),
            field.rust_type()
        ));
    }
    code.add("}");

    // Written out, since arrays of more than 32 elements have no `Default`.
    code.item("All zeros.", format!("impl ::core::default::Default for {name}{elided} {{"));
    code.add("fn default() -> Self {\nSelf {");
    fields.iter().for_each(|field| code.add(format!("{}: {},", names::identifier(field.name), field.zero())));
    code.add("}\n}\n}");

    code.text.push('\n');
    code.add(format!("impl {name}{elided} {{"));
    for (&packing, layout) in layouts {
        if has_tail {
            unsized_methods(fields, packing, layout, code)
        } else {
            methods(fields, packing, layout, code)
        }
    }
    code.add("}");
}

fn methods(fields: &[Field], packing: Packing, layout: &Layout, code: &mut Code) {
    let (method, size) = (packing.method(), layout.size);
    code.item(
        &format!("The length of `{method}`."),
        format!("pub const {}: usize = {size};", packing.size()),
    );
    for (field, place) in fields.iter().zip(&layout.places).filter(|_| packing == Packing::Vertex) {
        let constant =
            format!("pub const {}: usize = {};", names::constant(field.name, "OFFSET"), place.offset);
        code.item(&format!("Where `{method}` puts `{}`.", field.name), constant);
    }
    code.item(packing.doc(), format!("#[must_use]\npub fn {method}(&self) -> [u8; {size}] {{"));
    sized_part(fields, packing, layout, code);
    code.add("bytes\n}");
}

/// For a buffer that ends in an unsized array. The caller chooses the container, so no allocator is needed.
fn unsized_methods(fields: &[Field], packing: Packing, layout: &Layout, code: &mut Code) {
    let (Some(tail), Some(place)) = (fields.last(), layout.places.last()) else { return };
    let (method, offset) = (packing.method(), place.offset);
    let stride = place.stride * tail.inner_lengths.iter().product::<u32>();
    let [offset_name, stride_name] = ["OFFSET", "STRIDE"].map(|suffix| names::constant(tail.name, suffix));
    code.item(
        &format!("Where `{}` starts.", tail.name),
        format!("pub const {offset_name}: usize = {offset};"),
    );
    code.item("The distance between its elements.", format!("pub const {stride_name}: usize = {stride};"));
    code.item(
        &format!("The length of `{method}` when `{}` has `count` elements.", tail.name),
        format!(
            "#[must_use]
            pub const fn {}(count: usize) -> usize {{
                Self::{offset_name} + count * Self::{stride_name}
            }}",
            packing.size().to_ascii_lowercase()
        ),
    );
    code.item(
        &format!("{} Collect them in a `Vec<u8>`, for example.", packing.doc()),
        format!(
            "#[must_use]
            pub fn {method}<Bytes: ::core::default::Default + ::core::iter::Extend<u8>>(&self) -> Bytes {{
                let mut all = Bytes::default();"
        ),
    );
    if fields.len() > 1 || layout.size > 0 {
        sized_part(fields, packing, layout, code);
        code.add("all.extend(bytes);");
    }
    code.add(format!("for element in {} {{\nlet mut bytes = [0u8; {stride}];", tail.access()));
    store(tail, "element".to_owned(), &Place { offset: 0, ..*place }, packing, code);
    code.add("all.extend(bytes);\n}\nall\n}");
}

/// Declares `bytes`, and fills it with every field but an unsized array.
fn sized_part(fields: &[Field], packing: Packing, layout: &Layout, code: &mut Code) {
    let mutable = if fields.iter().all(Field::is_unsized) { "" } else { "mut " };
    code.add(format!("let {mutable}bytes = [0u8; {}];", layout.size));
    for (field, place) in fields.iter().zip(&layout.places).filter(|(field, _)| !field.is_unsized()) {
        store(field, field.access(), place, packing, code);
    }
}

/// Copies `value` into `bytes`, with one loop for each of its sized dimensions.
fn store(field: &Field, mut value: String, place: &Place, packing: Packing, code: &mut Code) {
    let counts = field.counts();
    let arrays = (0..counts.len()).map(|level| {
        let stride = place.stride * counts[level + 1..].iter().product::<u32>();
        (if level == 0 { "i".to_owned() } else { format!("i{level}") }, "element", stride)
    });
    let columns = (field.ty.columns() > 1).then(|| ("c".to_owned(), "column", place.column_stride));
    let rows = (field.ty.rows() > 1).then(|| ("r".to_owned(), "component", place.row_stride));
    let (mut start, depth) = (place.offset.to_string(), code.depth);
    for (index, part, stride) in arrays.chain(columns).chain(rows) {
        code.add(format!("for ({index}, {part}) in {value}.iter().enumerate() {{"));
        (start, value) = (format!("{start} + {index} * {stride}"), part.to_owned());
    }
    let copied = if value == field.access() { value.clone() } else { format!("*{value}") };
    let (size, bytes) = match field.ty.scalar() {
        Some(Scalar::Bool) => (SCALAR_SIZE, format!("u32::from({copied}).to_ne_bytes()")),
        Some(_) => (SCALAR_SIZE, format!("{value}.to_ne_bytes()")),
        None => (place.stride, format!("{value}.{}()", packing.method())),
    };
    code.add(if field.is_normalized {
        // The cast saturates, and makes 0 of NaN.
        format!("bytes[{start}] = ({copied} * 255.0 + 0.5) as u8;")
    } else {
        format!("bytes[{start}..][..{size}].copy_from_slice(&{bytes});")
    });
    (depth..code.depth).for_each(|_| code.add("}"));
}
