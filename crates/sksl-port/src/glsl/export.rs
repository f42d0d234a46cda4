//! Shadertoy's JSON export, as its site and its API write it.
//!
//! Invariant: a shader that needs more than one pass is refused, since an effect has only one.

use serde_json::Value;

/// The GLSL of the shader in `json`: its Common tab, and then its Image tab.
///
/// # Errors
///
/// Why it has no such shader.
pub fn shader_in_export(json: &str) -> Result<String, String> {
    let value: Value =
        serde_json::from_str(json).map_err(|error| format!("it is not valid JSON: {error}"))?;
    let one = match value.get("shaders").unwrap_or(&value) {
        Value::Array(all) if all.len() == 1 => &all[0],
        Value::Array(all) => return Err(format!("it has {} shaders; export one at a time", all.len())),
        one => one,
    };
    let shader = one.get("Shader").unwrap_or(one);
    let passes =
        shader["renderpass"].as_array().ok_or("it has no `renderpass`, as a Shadertoy export does")?;
    let of_type = |wanted: &'static str| passes.iter().filter(move |pass| pass["type"] == wanted);
    let image =
        of_type("image").next().filter(|image| image["code"].is_string()).ok_or("it has no Image tab")?;

    let mut header = String::new();
    let info = &shader["info"];
    if let (Some(name), Some(author)) = (info["name"].as_str(), info["username"].as_str()) {
        header += &comment(&format!("\"{name}\" by {author}, from Shadertoy"));
    }
    for input in image["inputs"].as_array().into_iter().flatten() {
        let kind = input["ctype"].as_str().or(input["type"].as_str()).unwrap_or("texture");
        let channel = input["channel"].as_u64().unwrap_or(0);
        if matches!(kind, "buffer" | "cubemap" | "volume") {
            return Err(format!(
                "its `iChannel{channel}` is a {kind}, and an effect has one pass that reads flat images; \
                 save each tab as a `.glsl` file, and port those one by one"
            ));
        }
        let wrap = input["sampler"]["wrap"].as_str().map_or(String::new(), |wrap| format!(", wrap: {wrap}"));
        header += &comment(&format!("iChannel{channel}: {kind}{wrap}"));
    }
    let tabs = of_type("common").chain([image]).filter_map(|pass| pass["code"].as_str());
    let parts = [&*header].into_iter().chain(tabs).map(str::trim_end).filter(|part| !part.is_empty());
    Ok(Vec::from_iter(parts).join("\n\n").replace("\r\n", "\n") + "\n")
}

/// A line of comment, which no character of `text` can end or continue.
fn comment(text: &str) -> String {
    format!("// {}\n", text.replace(|c: char| c.is_control() || c == '\\', " "))
}
