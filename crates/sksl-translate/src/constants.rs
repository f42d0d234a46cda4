//! Specialisation constants in the languages for which naga has none: function constants in Metal, and macros that
//! a host can define in HLSL and GLSL.
//!
//! Invariant: naga never sees a default, so it folds and refuses nothing because of one. It writes each constant
//! with the value 1, and that line is then replaced.

use naga::{Constant, Expression, Literal, Module, Span};
use sksl::reflection::{Reflection, Scalar, SpecializationConstant};

use crate::language::Language;
use crate::refusal::Refusal;

/// How naga spells the value 1, in any type and language.
const ONES: [&str; 5] = ["1;", "1u;", "1.0;", "int(1);", "true;"];

/// Makes a named constant of each override, and gives their ids in the order in which they will be written.
pub(super) fn replace_overrides(module: &mut Module) -> Vec<u32> {
    let (mut ids, mut constants) = (Vec::new(), Vec::new());
    for (_, replaced, span) in module.overrides.drain() {
        let one = module.types[replaced.ty].inner.scalar().and_then(Literal::one).expect("it is a scalar");
        let init = module.global_expressions.append(Expression::Literal(one), Span::UNDEFINED);
        let name = replaced.name.or_else(|| Some("specialized".into()));
        constants.push(module.constants.append(Constant { name, ty: replaced.ty, init }, span));
        ids.extend(replaced.id.map(u32::from));
    }
    let expressions = module.functions.iter_mut().flat_map(|(_, function)| function.expressions.iter_mut());
    for (_, expression) in expressions.filter(|_| !ids.is_empty()) {
        if let Expression::Override(replaced) = *expression {
            *expression = Expression::Constant(constants[replaced.index()]);
        }
    }
    ids
}

/// Lets the host set the constants of `text`, which have these `ids`.
pub(super) fn declare(
    text: &str,
    ids: &[u32],
    reflection: &Reflection,
    language: Language,
) -> Result<String, Refusal> {
    let constant =
        |id: &u32| reflection.specialization_constants().iter().find(|constant| constant.id() == *id);
    let (mut declared, mut waiting) =
        (String::with_capacity(text.len()), ids.iter().filter_map(constant).peekable());
    let (head, rest) = match language {
        Language::Glsl | Language::Essl => text.split_at(text.find('\n').map_or(0, |end| end + 1)),
        Language::Wgsl | Language::Metal | Language::Hlsl => ("", text),
    };
    declared += head;
    for constant in reflection.specialization_constants().iter().filter(|_| language != Language::Metal) {
        let name = macro_of(constant.id());
        declared += &format!("#ifndef {name}\n#define {name} {}\n#endif\n", default_of(constant));
    }
    for line in rest.split_inclusive('\n') {
        match placeholder(line).and_then(|parts| Some((parts, waiting.next()?))) {
            Some(((start, ty, name), constant)) if language == Language::Metal => {
                let (id, given, default) = (constant.id(), macro_of(constant.id()), default_of(constant));
                declared += &format!("{start} {ty} {given} [[function_constant({id})]];\n");
                declared += &format!(
                    "{start} {ty} {name} = is_function_constant_defined({given}) ? {given} : {default};\n"
                );
            }
            Some(((start, ty, name), constant)) => {
                declared += &format!("{start} {ty} {name} = {ty}({});\n", macro_of(constant.id()));
            }
            None => declared += &workgroup_size(line, reflection).unwrap_or_else(|| line.to_owned()),
        }
    }
    match waiting.peek() {
        Some(lost) => Err(Refusal::Naga(format!("naga has left out `{}`", lost.name()))),
        None => Ok(declared),
    }
}

fn macro_of(id: u32) -> String {
    format!("SKSL_CONSTANT_{id}")
}

fn default_of(constant: &SpecializationConstant) -> String {
    let value = constant.default_value();
    match constant.scalar() {
        Scalar::Bool => (value != 0.0).to_string(),
        Scalar::Float | Scalar::Half => format!("{:?}", value as f32),
        Scalar::Uint | Scalar::Ushort => format!("{value}u"),
        // Its magnitude is no `int`.
        _ if value == f64::from(i32::MIN) => "(-2147483647 - 1)".to_owned(),
        _ => value.to_string(),
    }
}

/// The keywords, the type and the name, if `line` declares a global constant that is 1.
fn placeholder(line: &str) -> Option<(&str, &str, &str)> {
    let (declarator, value) = line.trim_end().split_once(" = ")?;
    let (rest, name) = declarator.rsplit_once(' ')?;
    let (start, ty) = rest.rsplit_once(' ')?;
    (["const", "static const", "constant"].contains(&start) && ONES.contains(&value))
        .then_some((start, ty, name))
}

/// `line` with the macros that size a workgroup, if it declares that size. Metal's host gives it at the dispatch.
fn workgroup_size(line: &str, reflection: &Reflection) -> Option<String> {
    let (sizes, ids) = (reflection.workgroup_size()?, reflection.workgroup_size_ids());
    let extents = || [0, 1, 2].map(|axis| ids[axis].map_or_else(|| sizes[axis].to_string(), macro_of));
    if line.starts_with("[numthreads(") {
        return Some(format!("[numthreads({})]\n", extents().join(", ")));
    }
    let [x, y, z] = line.starts_with("layout(local_size_x = ").then(extents)?;
    Some(format!("layout(local_size_x = {x}, local_size_y = {y}, local_size_z = {z}) in;\n"))
}
