//! Other languages, and `skslc reflect`.

use serde_json::{Value, json};

use crate::support::{BAD, Folder, GOOD};

#[test]
fn a_language_is_chosen_by_suffix_or_by_name_in_every_form() {
    let folder = Folder::with(&[("a.rts", GOOD)]);
    for (language, mark) in [
        ("wgsl", "@fragment"),
        ("metal", "fragment "),
        ("hlsl", "SV_Target"),
        ("glsl", "#version 450"),
        ("essl", "#version 300 es"),
    ] {
        folder.run(&format!("a.rts -o b.{language}")).succeeds();
        folder.run(&format!("a.rts --emit {language}")).succeeds();
        folder.run(&format!("a.rts skia.{language}")).succeeds();
        assert_eq!(folder.read(&format!("b.{language}")), folder.read(&format!("a.rts.{language}")));
        for name in ["b", "skia"] {
            assert!(String::from_utf8(folder.read(&format!("{name}.{language}"))).unwrap().contains(mark));
        }
    }
}

fn reflect(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_slice(&folder.run(&format!("reflect {arguments}")).succeeds()).unwrap()
}

#[test]
fn reflection_is_json_on_standard_output() {
    let folder = Folder::with(&[("a.rts", GOOD), ("bad.rts", BAD)]);
    let tint = json!({
        "name": "tint", "type": "half4", "array_length": null, "color": false, "half_precision": true,
        "offset": 0, "size": 16, "skia_offset": 0, "skia_size": 16, "array_stride": null, "matrix_stride": null,
        "inner_lengths": [], "row_major": false, "range": null, "default": null, "members": null,
    });
    let stage = |name, ty, location: Option<u32>| {
        json!([{
            "name": name, "type": ty, "array_length": null, "location": location, "index": 0,
            "interpolation": null, "builtin": true, "members": null,
        }])
    };
    let expected = json!({
        "kind": "shader", "entry_point": "main", "uniforms": [tint], "uniforms_size": 16, "uniforms_skia_size": 16,
        "children": [],
        "bindings": [{
            "name": "_UniformBuffer", "set": 0, "binding": 0, "kind": "uniform-buffer", "array_length": null,
            "access": "read", "format": null, "input_attachment_index": null, "multisampled": false,
            "texture": null, "comparison": false,
            "block": {"name": "_UniformBuffer", "layout": "std140", "size": 16, "members": [tint]}, "target": null,
        }],
        "push_constants": null, "inputs": stage("sk_FragCoord", "float4", None),
        "outputs": stage("sk_FragColor", "half4", Some(0)), "workgroup_size": null,
        "workgroup_size_ids": [null, null, null], "specialization_constants": [], "extras": [],
    });
    assert_eq!(reflect(&folder, "a.rts"), expected);
    folder.run("reflect bad.rts").shows(1, "unknown name");
    folder.run("reflect a.rts -o a.rts").fails(2, "would overwrite");
}

#[test]
fn reflection_for_a_language_has_the_names_and_slots_of_its_text() {
    let folder = Folder::with(&[(
        "a.frag",
        "layout(binding = 2) sampler2D image;\nvoid main() \
         { sk_FragColor = sample(image, float2(0)); }",
    )]);
    let text = String::from_utf8(folder.run("a.frag --emit wgsl -o -").succeeds()).unwrap();
    let bindings = reflect(&folder, "a.frag --emit wgsl")["bindings"].take();
    assert_eq!(
        (&bindings[0]["name"], &bindings[1]["name"]),
        (&json!("image_sampler"), &json!("image_texture"))
    );
    assert_eq!(bindings[1]["target"]["slot"], "@group(0) @binding(2)");
    assert!(text.contains(&format!("var {}:", bindings[1]["target"]["name"].as_str().unwrap())), "{text}");
}
