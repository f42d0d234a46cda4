//! The functions of the standard libraries and of UI frameworks that pass a value on, or compute a number.
//!
//! Invariant: names of all the languages stand in one table, since none means two things.

use super::value::{Unknown, Value};
use super::{Call, Machine};
use crate::Host;
use crate::number::{Number, NumberType};

/// Whether this name before a dot may be that of a class or module of a standard library.
pub(super) fn is_library_class(name: &str) -> bool {
    matches!(
        name,
        "String"
            | "string"
            | "Object"
            | "List"
            | "Array"
            | "FormattableString"
            | "Arrays"
            | "Math"
            | "math"
            | "textwrap"
            | "inspect"
            | "React"
    )
}

impl<'a> Machine<'a> {
    /// A function that the app does not declare.
    pub(super) fn library_function(&mut self, call: &Call<'a>) -> Option<Value<'a>> {
        let (first, site) = (call.value(0), call.site);
        Some(match call.name {
            // The arguments beside the lambda are only keys.
            "remember" | "lazy" | "run" | "synchronized" | "useMemo" | "useDerivedValue"
            | "useComputedValue" | "Lazy" => self.apply(call.lambda()?, None, &[], site),
            "runCatching" => {
                let lambda = call.lambda()?;
                self.guarded(|machine| machine.apply(lambda, None, &[], site))
            }
            "LaunchedEffect" | "DisposableEffect" | "SideEffect" | "useEffect" => {
                self.lose(call.lambda()?, Value::Null, site);
                self.unknown()
            }
            "with" => self.apply(call.lambda()?, first, &[], site),
            "requireNotNull" | "checkNotNull" | "freeze" | "useCallback" | "memo" | "Invariant" | "Some"
            | "Ok" => first?,
            "error" | "TODO" if site.module.source.host == Host::Kotlin => self.throw(),
            "panic!" | "unreachable!" => self.throw(),
            "require" | "check" | "println" | "print" => Value::Null,
            "float" | "int" => self.cast(first?, if call.name == "int" { "int" } else { "double" }),
            _ => {
                return self
                    .arithmetic(call)
                    .or_else(|| self.string_function(call))
                    .or_else(|| self.record_function(call))
                    .or_else(|| self.list_function(call));
            }
        })
    }

    fn arithmetic(&mut self, call: &Call<'a>) -> Option<Value<'a>> {
        let number = |at| if let Some(Value::Number(number)) = call.value(at) { Some(number) } else { None };
        let Number { value, ty } = number(0)?;
        Some(Value::Number(match (&*call.name.to_ascii_lowercase(), call.arguments.len()) {
            ("floor", 1) if !call.qualifier.starts_with('m') => Number { value: value.floor(), ty },
            ("ceil" | "ceiling", 1) if !call.qualifier.starts_with('m') => Number { value: value.ceil(), ty },
            ("abs", 1) => Number { value: value.abs(), ty },
            ("min" | "minof", 2) => Number { value: value.min(number(1)?.value), ty: ty.max(number(1)?.ty) },
            ("max" | "maxof", 2) => Number { value: value.max(number(1)?.value), ty: ty.max(number(1)?.ty) },
            _ => return None,
        }))
    }

    pub(super) fn library_method(&mut self, receiver: Value<'a>, call: &Call<'a>) -> Option<Value<'a>> {
        let site = call.site;
        Some(match (call.name, call.lambda()) {
            ("apply" | "run", Some(lambda)) => {
                let result = self.apply(lambda, Some(receiver), &[], site);
                if call.name == "run" { result } else { receiver }
            }
            ("also" | "takeIf" | "let" | "use", Some(lambda)) => {
                let result = self.apply(lambda, None, &[receiver], site);
                if matches!(call.name, "let" | "use") { result } else { receiver }
            }
            // A cache gives what it has been given under that key.
            ("getOrPut" | "computeIfAbsent" | "GetOrAdd", Some(lambda)) => {
                let result = self.apply(lambda, None, &[call.value(0)?], site);
                self.expose(result);
                result
            }
            ("getOrNull" | "getOrThrow" | "onFailure" | "unwrap" | "expect" | "clone", _)
                if self.holds_shader(receiver) =>
            {
                receiver
            }
            ("toPx", None) => self.cast(self.derived(call.name, &[receiver]), "Float"),
            ("toInt" | "toFloat" | "toDouble", None) => {
                let ty = NumberType::named(&call.name[2..]);
                let converted = self.cast(receiver, &call.name[2..]);
                match converted {
                    Value::Unknown(_) | Value::Text(_) => {
                        self.describe(Unknown { number: Some(ty), ..self.derive(call.name, &[receiver]) })
                    }
                    _ => converted,
                }
            }
            _ => return self.string_method(receiver, call).or_else(|| self.list_method(receiver, call)),
        })
    }
}
