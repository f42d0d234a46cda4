//! Every command on an ordinary shader, and on one that is ten times as long.

/// The numbers of functions in the two shaders.
pub const FUNCTIONS: [usize; 2] = [100, 1000];

/// Each command, with the name of its input. `OUT` is a file to write.
pub const COMMANDS: [(&str, &str); 17] = [
    ("-o OUT", "a.rts"),
    ("-O0 -g -o OUT", "a.rts"),
    ("--emit spvasm -o OUT", "a.rts"),
    ("--emit wgsl -o OUT", "a.rts"),
    ("--emit metal -o OUT", "a.rts"),
    ("--emit hlsl -o OUT", "a.rts"),
    ("--emit glsl -o OUT", "a.rts"),
    ("--emit essl -o OUT", "a.rts"),
    ("--emit sksl --minify -o OUT", "a.rts"),
    ("--emit typescript -o -", "a.rts"),
    ("check --skia android-13", "a.rts"),
    ("check", "A.kt"),
    ("reflect", "a.rts"),
    ("fmt", "a.rts"),
    ("upgrade", "a.glsl"),
    ("sanitize --size 16x16", "a.rts"),
    ("render --device cpu --size 16x16 -o -", "a.rts"),
];

/// The text of the input called `name`.
pub fn source(name: &str, functions: usize) -> String {
    let function = |number: usize| {
        format!(
            "// Layer {number}.\nvec3 layer{number}(vec2 p, vec3 below) {{\n    vec2 q = p * 1.{number} + vec2({number}, 1);\n    \
             float weight = smoothstep(0.1, 0.9, fract(q.x * q.y));\n    if (weight > 0.75) {{\n        \
             weight *= 0.5;\n    }}\n    return mix(below, vec3(weight), 0.25);\n}}\n\n"
        )
    };
    let calls = String::from_iter((0..functions).map(|number| format!("    c = layer{number}(p, c);\n")));
    let (layers, body) =
        (String::from_iter((0..functions).map(function)), "    vec3 c = vec3(0);\n".to_owned() + &calls);
    let effect = format!("{layers}vec4 main(vec2 p) {{\n{body}    return vec4(c, 1);\n}}\n");
    match name {
        "a.glsl" => format!("{layers}void mainImage(out vec4 o, vec2 p) {{\n{body}    o = vec4(c, 1);\n}}\n"),
        "A.kt" => format!("val layers = RuntimeShader(\"\"\"\n{effect}\"\"\")\n"),
        _ => effect,
    }
}
