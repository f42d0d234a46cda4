//! Makes the two-row matrices in structs plain matrices again.
//!
//! To match WGSL's layout of uniforms, naga splits such a member into columns, and assigns to it through
//! helpers that take the struct by value and so lose the store. `inout` would not mend them: it copies the
//! whole struct back, over what other invocations have stored in workgroup memory.
//!
//! Invariant: no layout changes. The `webgpu` module has no two-row matrix in a uniform block, and buffers
//! and push constants are read by byte offset.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::text::{Spelling, call_statement, declarations, function_name, pattern, respell_calls};

/// `float2 m_0; float2 m_1;`, the declaration of a matrix member.
static SPLIT_MEMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^    float2 (\w+)_0; "));
/// `.m_1` or `._1`. No other member ends like that, since members' names are distinct and naga puts a `_`
/// after a final digit.
static COLUMN: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:\._|(\.\w+)_)([0-3])\b"));
/// The struct that stands for each element of an array of matrices, and casts to it.
static STAND_IN_CAST: LazyLock<Regex> = LazyLock::new(|| pattern(r"= \(__mat\dx2_f32(?:\[\d+\])*\)"));
static STAND_IN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b__mat(\d)x2_f32"));

pub(super) fn join_columns(text: &str, entry_point: &str) -> String {
    if !text.contains("__mat") && !text.contains("; float2 ") {
        return text.to_owned();
    }
    let mut joined = String::with_capacity(text.len());
    for declaration in declarations(text) {
        if is_obsolete(declaration) {
            continue;
        }
        // The entry point only moves inputs and outputs, whose names may end as a column's does.
        if function_name(declaration) == Some(entry_point) {
            joined += declaration;
            continue;
        }
        for line in declaration.split_inclusive('\n') {
            joined += &rewrite(line);
        }
    }
    joined
}

/// Whether it declares the stand-in for a matrix, or a function that reads or writes a part of one.
fn is_obsolete(declaration: &str) -> bool {
    let name = function_name(declaration).unwrap_or_default();
    let is_accessor = ["GetMat", "SetMat"].iter().any(|prefix| accessed_member(name, prefix).is_some());
    is_accessor || name.starts_with("__") || declaration.trim_start().starts_with("typedef struct {")
}

/// The member that `function` reads or writes, if that is named `prefix`, the member, `On` and the struct.
fn accessed_member<'a>(function: &'a str, prefix: &str) -> Option<&'a str> {
    let (member, _) = function.strip_prefix(prefix)?.split_once("On")?;
    Some(member)
}

fn rewrite(line: &str) -> Cow<'_, str> {
    if line.starts_with("    float2 ")
        && let Some(member) = SPLIT_MEMBER.captures(line)
    {
        return format!("    row_major float{}x2 {};\n", line.matches(';').count(), &member[1]).into();
    }
    let mut line = assignment(line).map_or(Cow::Borrowed(line), Cow::Owned);
    if line.contains("GetMat") || line.contains("__get_") {
        line = respell_calls(&line, getter).into();
    }
    if line.contains("__mat") {
        let uncast = STAND_IN_CAST.replace(&line, "= ");
        line = STAND_IN.replace_all(&uncast, "row_major float${1}x2").into_owned().into();
    }
    if line.contains('.') && ["_0", "_1", "_2", "_3"].iter().any(|suffix| line.contains(suffix)) {
        line = COLUMN.replace_all(&line, "$1[$2]").into_owned().into();
    }
    line
}

/// The assignment that a call of one of naga's setters stands for.
fn assignment(line: &str) -> Option<String> {
    let (indent, callee, arguments) = call_statement(line)?;
    let member = |prefix| accessed_member(callee, prefix);
    let is_for_element = callee.starts_with("__set_");
    let statement = match arguments[..] {
        [matrix, column, value] if is_for_element => format!("{matrix}[{column}] = {value}"),
        [matrix, column, row, value] if is_for_element => format!("{matrix}[{column}][{row}] = {value}"),
        [owner, value] => format!("{owner}.{} = {value}", member("SetMat")?),
        [owner, value, column] => format!("{owner}.{}[{column}] = {value}", member("SetMatVec")?),
        [owner, value, column, row] => {
            format!("{owner}.{}[{column}][{row}] = {value}", member("SetMatScalar")?)
        }
        _ => return None,
    };
    Some(format!("{indent}{statement};\n"))
}

/// `GetMatmOnS(owner)` is `owner.m`, and `__get_col_of_mat2x2_f32(matrix, index)` is `matrix[index]`.
fn getter(callee: &str) -> Option<Spelling> {
    if callee.starts_with("__get_") {
        return Some(Spelling { open: "", separator: "[", close: "]".to_owned() });
    }
    let member = accessed_member(callee, "GetMat")?;
    Some(Spelling { open: "", separator: "", close: format!(".{member}") })
}
