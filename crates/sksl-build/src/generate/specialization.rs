//! The struct `Specialization`, with a field for each constant that a pipeline may set.
//!
//! Invariant: each takes four bytes, in the order of the fields, and `Default` has the shader's own values.

use sksl::Reflection;
use sksl::reflection::Scalar;

use super::code::Code;
use super::layout::{SCALAR_SIZE, rust_scalar};
use super::names::{self, Scope};

pub(super) struct Specialization {
    /// The struct's name.
    pub name: String,
    pub constants: Vec<Constant>,
}

pub(super) struct Constant {
    /// As the shader has it.
    name: String,
    pub field: String,
    pub id: u32,
    pub offset: u32,
    /// Its Rust type.
    pub ty: &'static str,
    default: f64,
}

impl Constant {
    fn default(&self) -> String {
        match self.ty {
            "bool" => (self.default != 0.0).to_string(),
            "f32" if self.default.is_finite() => format!("{:?}", self.default as f32),
            "f32" => format!("f32::from_bits({:#x})", (self.default as f32).to_bits()),
            _ => self.default.to_string(),
        }
    }
}

impl Specialization {
    /// `None` if the shader has no such constants. The struct gets a name that is free in `scope`.
    pub fn new(reflection: &Reflection, scope: &mut Scope) -> Option<Self> {
        let declared = reflection.specialization_constants();
        let named =
            declared.iter().map(|it| (it.name().to_owned(), it.id(), it.scalar(), it.default_value()));
        let sizes =
            reflection.workgroup_size().unwrap_or_default().into_iter().zip(reflection.workgroup_size_ids());
        let mut all = Vec::from_iter(named);
        for ((size, id), axis) in sizes.zip(["x", "y", "z"]) {
            if let Some(id) = id.filter(|&id| all.iter().all(|known| known.1 != id)) {
                all.push((format!("local_size_{axis}"), id, Scalar::Uint, size.into()));
            }
        }
        let mut fields = Scope::default();
        let constants =
            Vec::from_iter(all.into_iter().zip(0..).map(|((name, id, scalar, default), number)| {
                let field = fields.claim_free(&names::identifier(&name), &name);
                Constant { name, field, id, offset: number * SCALAR_SIZE, ty: rust_scalar(scalar), default }
            }));
        let owner = "the specialisation constants";
        (!constants.is_empty()).then(|| Self { name: scope.claim_free("Specialization", owner), constants })
    }

    /// `types` is the path of the module with the types of tables.
    pub fn add(&self, types: &str, code: &mut Code) {
        let Self { name, constants } = self;
        let rows = constants.iter().map(|Constant { name, id, offset, .. }| {
            format!("{types}::SpecializationConstant {{ name: {name:?}, id: {id}, offset: {offset} }}")
        });
        let ty = format!("&[{types}::SpecializationConstant]");
        code.list("The constants that a pipeline may set.", "SPECIALIZATION_CONSTANTS", &ty, rows);

        code.item("Values for the specialisation constants.", "#[derive(Clone, Copy, Debug, PartialEq)]");
        code.add(format!("pub struct {name} {{"));
        constants.iter().for_each(|it| {
            code.add(format!("/// The constant with the id {}.\npub {}: {},", it.id, it.field, it.ty))
        });
        code.add("}");

        code.item(
            "The values that the shader gives them.",
            format!("impl ::core::default::Default for {name} {{"),
        );
        code.add("fn default() -> Self {\nSelf {");
        constants.iter().for_each(|it| code.add(format!("{}: {},", it.field, it.default())));
        code.add("}\n}\n}");

        let size = constants.len() as u32 * SCALAR_SIZE;
        code.text.push('\n');
        code.add(format!("impl {name} {{"));
        code.item(
            "The bytes that `SPECIALIZATION_CONSTANTS` describes.",
            format!("#[must_use]\npub fn to_bytes(&self) -> [u8; {size}] {{\nlet mut bytes = [0u8; {size}];"),
        );
        for Constant { field, offset, ty, .. } in constants {
            let value =
                if *ty == "bool" { format!("u32::from(self.{field})") } else { format!("self.{field}") };
            code.add(format!("bytes[{offset}..][..{SCALAR_SIZE}].copy_from_slice(&{value}.to_ne_bytes());"));
        }
        code.add("bytes\n}\n}");
    }
}
