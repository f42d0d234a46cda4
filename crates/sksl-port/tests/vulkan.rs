//! The ports of vertex, fragment and compute shaders: when they get the extension, and what is refused.

use sksl_driver::{Diagnostic, Options, SourceFile};
use sksl_port::{Upgraded, upgrade};
use sksl_syntax::has_vulkan_line;

fn port(name: &str, source: &str) -> Upgraded {
    upgrade(source, &Options::new().file_name(name).allow(sksl_driver::Lint::UNUSED))
}

fn messages(port: &Upgraded) -> Vec<&str> {
    port.diagnostics().iter().map(Diagnostic::message).collect()
}

#[test]
fn the_line_is_added_only_where_the_module_would_differ() {
    for (code, is_needed) in [
        ("color = vec4(uv, 0, 1);", false),
        ("color = vec4(uv * int(uv.x), gl_FragCoord.zw);", false),
        ("color = texture(image, uv);", true),
        ("color = vec4(~0u);", true),
        ("color = vec4(gl_PointCoord, uv);", true),
    ] {
        let source = format!(
            "#version 450\nlayout(binding = 0) uniform sampler2D image;\nlayout(location = 0) in vec2 uv;\n\
             layout(location = 0) out vec4 color;\nvoid main() {{ {code} }}\n"
        );
        let port = port("a.frag", &source);
        assert_eq!((has_vulkan_line(port.text()), messages(&port)), (is_needed, vec![]), "{}", port.text());
    }
}

#[test]
fn a_stage_is_found_without_a_suffix_and_its_port_is_not_ported_again() {
    let once = port("a.glsl", "#version 460\nlayout(local_size_x = 8) in;\nvoid main() {}\n");
    assert_eq!(once.text(), "layout(local_size_x = 8) in;\nvoid main() {}\n");
    let twice = port("a.glsl", once.text());
    assert_eq!((twice.text(), twice.fixes()), (once.text(), &[][..]));
}

#[test]
fn includes_are_taken_in_and_a_note_names_the_file_of_its_branch() {
    let header = "#ifndef SCENE_H\n#define SCENE_H\n#define CAMERA 2\n\
                  layout(binding = CAMERA) uniform Camera { mat4 view; };\n\
                  #ifndef VULKAN\nuniform mat4 loose;\n#endif\n#endif\n";
    let options = Options::new()
        .file_name("a.vert")
        .resolver(move |path: &str, _: &str| Ok(SourceFile::new(path, header)));
    let source = "#version 450\n#extension GL_GOOGLE_include_directive : require\n#include \"scene.h\"\n\
                  #include <scene.h>\nvoid main() { gl_Position = view[0]; }\n";
    let port = upgrade(source, &options);
    assert!(
        port.text().contains("const int CAMERA = 2;\nlayout(binding = CAMERA) uniform Camera"),
        "{}",
        port.text()
    );
    assert_eq!(port.notes(), ["dropped the branch `#ifndef VULKAN`, lines 5 to 7 of `scene.h`"]);
    assert_eq!(messages(&port), [""; 0]);
}

#[test]
fn only_a_block_holds_more_than_a_value_can() {
    for (code, errors) in [
        ("void main() { list[1] = list[list.length() - 1]; }", &[][..]),
        (
            "void main() { list[0].x = float(list == copy); }",
            &["a whole `float4[1000000]` cannot be copied or compared"],
        ),
        ("vec4 own[1000000]; void main() {}", &["this array is too large"]),
        ("buffer More { vec4 more[5000000]; }; void main() {}", &["this array is too large"]),
    ] {
        let source = format!(
            "#version 450\nlayout(binding = 0) buffer Big {{ vec4 list[1000000]; vec4 copy[1000000]; }};\n{code}\n"
        );
        assert_eq!(messages(&port("a.comp", &source)), errors, "{code}");
    }
}

#[test]
fn doubles_and_other_stages_are_refused_by_name() {
    for (name, code, word) in [
        ("a.comp", "layout(local_size_x = 1) in; void main() { double x = 1.0; }", "double"),
        ("a.frag", "void main() { float x = float(1.0lf); }", "double"),
        ("a.geom", "layout(points) in; void main() {}", "geometry"),
        ("a.rgen", "void main() {}", "ray tracing"),
        ("a.glsl", "layout(vertices = 3) out; void main() {}", "tessellation"),
    ] {
        let source = format!("#version 450\n{code}\n");
        let port = port(name, &source);
        assert_eq!((port.text(), port.errors()), (&*source, 1));
        assert!(port.diagnostics()[0].render(false).contains(word), "{name}");
    }
}

#[test]
fn a_stage_with_the_names_of_a_canvas_stays_a_stage() {
    let code = "layout(location = 0) out vec4 o; void main() { o = gl_FragCoord / u_resolution.x; }";
    for (name, uniform) in [
        ("a.glsl", "layout(binding = 0) uniform U { vec2 u_resolution; };"),
        ("a.frag.glsl", "uniform vec2 u_resolution;"),
    ] {
        let port = port(name, &format!("#version 450\n{uniform}\n{code}\n"));
        assert!(port.text().contains("void main()") && messages(&port).is_empty(), "{}", port.text());
    }
}

#[test]
fn what_must_be_constant_stays_so() {
    let source = "#version 450
        layout(local_size_x_id = 0, local_size_y_id = 1) in;
        layout(binding = 0) uniform sampler2D image;
        #define GATHER(channel) textureGather(image, vec2(0), channel)
        const uvec2 TILE = gl_WorkGroupSize.xy + 2u;
        shared vec4 tile[TILE.x * TILE.y];
        void main() { tile[0] = GATHER(1) + GATHER(2); }";
    assert_eq!(messages(&port("a.comp", source)), [""; 0]);
}

#[test]
fn an_extension_that_is_lacking_is_named() {
    let port = port("a.frag", "#version 450\n#extension GL_EXT_multiview : require\nvoid main() {}\n");
    assert_eq!(
        port.notes(),
        ["skslc lacks the extension `GL_EXT_multiview`; any use of it is left as an error"]
    );
}
