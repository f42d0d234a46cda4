//! One very large shader, as a design tool would export it: a collage of animated layers.
//!
//! Invariant: one sequence of calls writes all three languages, so they have the same statements.
//! Every function is reachable from `main` and has constants of its own, so a compiler can neither
//! skip nor merge any.

const GROUPS: usize = 8;
const LAYERS_PER_GROUP: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Sksl,
    Glsl,
    Wgsl,
}

/// The shader's text in one language.
pub fn shader(language: Language) -> String {
    collage(language, GROUPS, LAYERS_PER_GROUP)
}

/// A smaller collage in SkSL, of just over 1,000 lines.
pub fn thousand_lines() -> String {
    collage(Language::Sksl, 2, 17)
}

fn collage(language: Language, groups: usize, layers_per_group: usize) -> String {
    let mut out = Writer { language, text: String::new(), depth: 0, seed: 1 };
    out.uniforms();
    for group in 0..groups {
        let layers = group * layers_per_group..(group + 1) * layers_per_group;
        for index in layers.clone() {
            shape(&mut out, index);
            paint(&mut out, index);
            layer(&mut out, index);
        }
        out.function("vec3", &format!("group{group}"), &[("vec2", "p"), ("vec3", "below")]);
        out.variable("vec3", "colour", "below");
        for index in layers {
            out.line(&format!("colour = layer{index}(p, colour);"));
        }
        out.finish("colour");
    }

    out.begin_main();
    out.value("vec2", "p", "(coord - 0.5 * resolution) / resolution.y");
    out.variable("vec3", "colour", "vec3(0.05, 0.06, 0.1)");
    for group in 0..groups {
        out.line(&format!("colour = group{group}(p, colour);"));
    }
    out.finish_main("colour");
    out.text
}

/// A signed distance function: a rounded box, a flower or a chain of beads.
fn shape(out: &mut Writer, index: usize) {
    let [a, b, c] = out.numbers(0.03, 0.12);
    out.function("float", &format!("shape{index}"), &[("vec2", "p")]);
    match index % 3 {
        0 => {
            out.value("vec2", "corner", &format!("abs(p) - vec2({a}, {b})"));
            out.value("float", "outside", "length(max(corner, vec2(0.0)))");
            out.value("float", "inside", "min(max(corner.x, corner.y), 0.0)");
            out.finish(&format!("outside + inside - 0.3 * {c}"));
        }
        1 => {
            out.value("vec2", "direction", "p / (length(p) + 0.0001)");
            out.value("float", "petals", &format!("cos({}.0 * acos(direction.x))", 3 + index % 5));
            out.finish(&format!("length(p) - {a} - 0.25 * {b} * petals * cos(time + {c})"));
        }
        _ => {
            out.variable("float", "nearest", "1.0");
            out.begin_loop(3 + index % 4);
            out.value("float", "along", &format!("float(i) * {a}"));
            out.value("vec2", "bead", &format!("vec2(along, {b} * sin(9.0 * along + time))"));
            out.line(&format!("nearest = min(nearest, distance(p, bead) - 0.4 * {c});"));
            out.end();
            out.finish("nearest");
        }
    }
}

/// The colour inside a shape: a gradient, or stripes with an outline.
fn paint(out: &mut Writer, index: usize) {
    let [r, g, b, shade] = out.numbers(0.15, 1.0);
    out.function("vec3", &format!("paint{index}"), &[("vec2", "p"), ("float", "edge")]);
    out.value("vec3", "base", &format!("vec3({r}, {g}, {b})"));
    if index.is_multiple_of(2) {
        out.value("float", "ramp", &format!("smoothstep(-0.1, 0.1, dot(p, normalize(vec2({shade}, 0.5))))"));
        out.finish("mix(base, base.gbr, ramp) * (1.0 - 0.4 * exp(-60.0 * abs(edge)))");
    } else {
        out.begin("if (edge > -0.006)");
        out.line(&format!("return base * {shade};"));
        out.end();
        out.value("float", "stripe", &format!("step(0.5, fract((p.x + p.y) * 40.0 * {shade}))"));
        out.finish("mix(base, sqrt(base), stripe)");
    }
}

/// Places a shape, paints it and lays it with a shadow over what is below.
fn layer(out: &mut Writer, index: usize) {
    let [x, y, spin] = out.numbers(-0.7, 0.7);
    let [opacity] = out.numbers(0.7, 1.0);
    out.function("vec3", &format!("layer{index}"), &[("vec2", "p"), ("vec3", "below")]);
    out.value("float", "angle", &format!("{spin} * time + {index}.0"));
    out.value("mat2", "turn", "mat2(cos(angle), sin(angle), -sin(angle), cos(angle))");
    out.value("vec2", "q", &format!("turn * (p - vec2({x}, {y}))"));
    out.value("float", "edge", &format!("shape{index}(q)"));
    out.begin("if (edge > 0.05)");
    out.line("return below;");
    out.end();
    out.value("float", "cover", &format!("{opacity} * clamp(0.5 - edge * resolution.y, 0.0, 1.0)"));
    out.value("vec3", "shadowed", "below * mix(0.6, 1.0, smoothstep(0.0, 0.05, edge))");
    out.finish(&format!("mix(shadowed, paint{index}(q, edge), cover)"));
}

/// Writes statements in one language. Types and expressions are given to it in GLSL.
struct Writer {
    language: Language,
    text: String,
    depth: usize,
    seed: u32,
}

impl Writer {
    /// Pseudo-random literals, the same on every run.
    fn numbers<const N: usize>(&mut self, low: f64, high: f64) -> [String; N] {
        std::array::from_fn(|_| {
            self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            format!("{:.3}", low + (high - low) * f64::from(self.seed) / f64::from(u32::MAX))
        })
    }

    fn spell<'a>(&self, word: &'a str) -> &'a str {
        match (self.language, word) {
            (Language::Sksl, "vec2") => "float2",
            (Language::Sksl, "vec3") => "float3",
            (Language::Sksl, "mat2") => "float2x2",
            (Language::Wgsl, "float") => "f32",
            (Language::Wgsl, "vec2") => "vec2f",
            (Language::Wgsl, "vec3") => "vec3f",
            (Language::Wgsl, "mat2") => "mat2x2f",
            (Language::Wgsl, "resolution") => "uniforms.resolution",
            (Language::Wgsl, "time") => "uniforms.time",
            _ => word,
        }
    }

    fn line(&mut self, line: &str) {
        self.text += &"    ".repeat(self.depth);
        for piece in line.split_inclusive(|c: char| !c.is_alphanumeric()) {
            let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
            self.text.extend([self.spell(word), &piece[word.len()..]]);
        }
        self.text.push('\n');
    }

    fn begin(&mut self, header: &str) {
        self.line(&format!("{header} {{"));
        self.depth += 1;
    }

    fn end(&mut self) {
        self.depth -= 1;
        self.line("}");
    }

    fn uniforms(&mut self) {
        self.text += match self.language {
            Language::Sksl => "uniform float2 resolution;\nuniform float time;\n",
            Language::Glsl => {
                "#version 450\n\
                 layout(set = 0, binding = 0) uniform Uniforms { vec2 resolution; float time; };\n\
                 layout(location = 0) out vec4 fragColour;\n"
            }
            Language::Wgsl => {
                "struct Uniforms { resolution: vec2f, time: f32 }\n\
                 @group(0) @binding(0) var<uniform> uniforms: Uniforms;\n"
            }
        };
    }

    fn function(&mut self, returns: &str, name: &str, parameters: &[(&str, &str)]) {
        let wgsl = self.language == Language::Wgsl;
        let declare =
            |(ty, name): &(&str, &str)| if wgsl { format!("{name}: {ty}") } else { format!("{ty} {name}") };
        let parameters = parameters.iter().map(declare).collect::<Vec<_>>().join(", ");
        self.line("");
        if wgsl {
            self.begin(&format!("fn {name}({parameters}) -> {returns}"));
        } else {
            self.begin(&format!("{returns} {name}({parameters})"));
        }
    }

    /// Returns `result` and closes the function.
    fn finish(&mut self, result: &str) {
        self.line(&format!("return {result};"));
        self.end();
    }

    /// Declares a local that is never assigned again.
    fn value(&mut self, ty: &str, name: &str, initial: &str) {
        let head = if self.language == Language::Wgsl { "let" } else { ty };
        self.line(&format!("{head} {name} = {initial};"));
    }

    fn variable(&mut self, ty: &str, name: &str, initial: &str) {
        let head = if self.language == Language::Wgsl { "var" } else { ty };
        self.line(&format!("{head} {name} = {initial};"));
    }

    fn begin_loop(&mut self, count: usize) {
        let head = if self.language == Language::Wgsl { "var" } else { "int" };
        self.begin(&format!("for ({head} i = 0; i < {count}; i++)"));
    }

    /// Opens `main`, with the pixel's position in `coord`.
    fn begin_main(&mut self) {
        self.line("");
        match self.language {
            Language::Sksl => self.begin("half4 main(vec2 coord)"),
            Language::Glsl => {
                self.begin("void main()");
                self.value("vec2", "coord", "gl_FragCoord.xy");
            }
            Language::Wgsl => {
                self.begin("@fragment fn main(@builtin(position) position: vec4f) -> @location(0) vec4f");
                self.value("vec2", "coord", "position.xy");
            }
        }
    }

    fn finish_main(&mut self, rgb: &str) {
        self.line(&match self.language {
            Language::Sksl => format!("return half4({rgb}, 1.0);"),
            Language::Glsl => format!("fragColour = vec4({rgb}, 1.0);"),
            Language::Wgsl => format!("return vec4f({rgb}, 1.0);"),
        });
        self.end();
    }
}
