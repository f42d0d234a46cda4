//! The functions that give a module, a text or a shader's interface.

use serde_json::{Value, json};
use sksl::Diagnostic;
use sksl_driver::Settings;
use sksl_host::bindings;
use sksl_translate::{Language, translate};

use crate::reply::{Answer, Reply, diagnostics};
use crate::request::Call;

pub fn compile(call: &Call) -> Answer {
    let Call { source, options, request, .. } = call;
    match request.emit.as_deref().unwrap_or("spv") {
        "spv" => {
            let module = sksl::compile(source, options)?;
            Ok(Reply::new(json!({"warnings": diagnostics(module.warnings())}), module.to_bytes()))
        }
        "spvasm" => {
            let module = sksl::compile(source, options)?;
            Ok(text(&module.disassemble(), module.warnings()))
        }
        "sksl" => {
            let bundle = sksl::bundle(source, options)?;
            let whole = if request.minify { bundle.minified() } else { bundle.source().to_owned() };
            Ok(text(&whole, bundle.warnings()))
        }
        "kotlin" => app_bindings(call, bindings::Language::Kotlin),
        "typescript" => app_bindings(call, bindings::Language::TypeScript),
        "csharp" => app_bindings(call, bindings::Language::CSharp),
        other => {
            let translation = translate(source, options, language(other)?)?;
            Ok(text(translation.text(), translation.output().warnings()))
        }
    }
}

fn text(output: &str, warnings: &[Diagnostic]) -> Reply {
    json!({"output": output, "warnings": diagnostics(warnings)}).into()
}

fn language(emit: &str) -> Result<Language, String> {
    Language::from_word(emit).ok_or_else(|| format!("`emit` does not take `{emit}` here"))
}

fn app_bindings(Call { source, options, request, .. }: &Call, language: bindings::Language) -> Answer {
    let package = request.package.as_deref();
    if let Some(package) = package.filter(|package| !bindings::is_package(package)) {
        return Err(format!("`package` takes a name such as `com.example.app`, not `{package}`").into());
    }
    let mut options = options.clone();
    Settings::of_mut(&mut options).for_android |= language == bindings::Language::Kotlin;
    let bundle = sksl::bundle(source, &options)?;
    let name = request.file_name.as_deref().and_then(|path| path.rsplit(['/', '\\']).next());
    let name = name.unwrap_or("shader.sksl");
    let wanted =
        bindings::Request { language, shader_name: name, file_name: name, package, minifies: request.minify };
    Ok(text(&bindings::generate(&bundle, wanted)?, bundle.warnings()))
}

pub fn reflect(Call { source, options, request, .. }: &Call) -> Answer {
    let json = match request.emit.as_deref().filter(|emit| !emit.starts_with("spv")) {
        Some(emit) => translate(source, options, language(emit)?)?.reflection_json(),
        None => sksl::reflect(source, options)?.to_json(),
    };
    let json = json.ok_or_else(|| "the interface has more than 200,000 members".to_owned())?;
    Ok(Value::from(json).into())
}

pub fn upgrade(call: &Call) -> Reply {
    let upgraded = sksl_port::upgrade(call.source, &call.options);
    let left = diagnostics(upgraded.diagnostics());
    json!({"text": upgraded.text(), "fixes": upgraded.fixes(), "notes": upgraded.notes(), "diagnostics": left}).into()
}
