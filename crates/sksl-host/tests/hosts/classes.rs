//! Inheritance, partial classes and components. `§` stands for `BODY`, which lacks the uniform `size`.

use sksl_host::search;

use crate::{diagnostics, each, source};

const BODY: &str = "uniform float gain; half4 main(float2 p) { return half4(p / size, gain, 1); }";

#[track_caller]
fn check_app(files: &[(&str, &str)]) -> usize {
    let texts = Vec::from_iter(files.iter().map(|(_, text)| text.replace('§', BODY)));
    crate::check_app(&Vec::from_iter(files.iter().zip(&texts).map(|(&(name, _), text)| (name, &**text))))
}

#[test]
fn a_base_completes_the_shader_of_its_heir() {
    let apps = [
        (
            "A.kt",
            r#"
abstract class Effect {
    protected abstract val body: String
    val shader by lazy { RuntimeShader("uniform float2 size;" + body) }
    fun tint() = shader.setFloatUniform("onlyInOtherHeirs", 1f)
}
class Wave : Effect() {
    override val body = "§"
    fun draw() = shader.setFloatUniform("gian", 1f) ⚑host-uniform
}"#,
        ),
        (
            "A.kt",
            r#"
open class Effect(body: String) {
    val shader = RuntimeShader("uniform float2 size;" + body)
}
class Wave : Effect("§")"#,
        ),
        (
            "A.java",
            r#"
abstract class Effect {
    final RuntimeShader shader;
    Effect(String body) { shader = new RuntimeShader("uniform float2 size;" + body); }
}
class Wave extends Effect {
    void draw() { shader.setFloatUniform("size", 1f); } ⚑host-uniform
    Wave() { super("§"); }
}"#,
        ),
        (
            "A.java",
            r#"
class Wave extends RuntimeShader {
    Wave() { super("uniform float2 size; §"); }
    void draw() { setFloatUniform("size", 1f); } ⚑host-uniform
}"#,
        ),
        (
            "A.cs",
            r#"
abstract class Effect {
    protected abstract string Body();
    public object Make() => SKRuntimeEffect.CreateShader("uniform float2 size;" + Body(), out _);
}
class Middle : Effect {}
class Wave : Middle { protected override string Body() => "§"; }"#,
        ),
        (
            "a.ts",
            r#"
class Effect { constructor(body: string) { Skia.RuntimeEffect.Make("uniform float2 size;" + body); } }
class Wave extends Effect { constructor() { super("§"); } }"#,
        ),
        (
            "a.tsx",
            r#"
const Effect = ({ body }) => {
  const source = Skia.RuntimeEffect.Make("uniform float2 size;" + body);
  return <Shader source={source} uniforms={{ gain: 1 }} />; ⚑host-uniform
};
export const Wave = () => <Effect body={"§"} />;"#,
        ),
    ];
    each(apps, |file| assert_eq!(check_app(&[file]), 1));
}

#[test]
fn bases_and_parts_are_found_in_files_that_were_not_named() {
    let apps = [
        ["class Wave : Effect", "class Effect { protected const string Head = \"uniform float2 size;\"; }"],
        ["partial class Wave", "partial class Wave { const string Head = \"uniform float2 size;\"; }"],
    ];
    each(apps, |[header, other]| {
        let asked = source("Wave.cs", &format!("{header} {{ const string Text = Head + \"{BODY}\"; }}"));
        let found = search(&[asked], || vec![source("Other.cs", other)]).found;
        assert_eq!((diagnostics(&found), found[0].shaders.len()), (Vec::new(), 1));
    });
}

#[test]
fn a_part_sets_the_shader_of_another() {
    let first = r#"
partial class Wave {
    SKRuntimeShaderBuilder _builder = SKRuntimeEffect.BuildShader("uniform float2 size; §");
    object Draw() => _builder.Build();
}"#;
    let second = r#"
partial class Wave {
    void Set() { _builder.Uniforms["size"] = 1f; } ⚑host-uniform
}"#;
    assert_eq!(check_app(&[("Wave.cs", first)]), 1);
    assert_eq!(check_app(&[("Wave.cs", first), ("Wave.Set.cs", second)]), 1);
}

#[test]
fn a_method_that_is_not_called_in_sight_may_give_a_uniform() {
    let text = r#"
class Effect(text: String) {
    private val shader = RuntimeShader(text)
    init { shader.setFloatUniform("size", 1f, 1f) }
    fun turn() = shader.setFloatUniform("gain", 1f)
}
val wave = Effect("uniform float2 size; §")"#;
    assert_eq!(check_app(&[("A.kt", text)]), 1);
}

#[test]
fn a_text_that_may_go_into_a_frame_is_skipped_for_the_names_of_that() {
    let text = r#"
class Wave : Effect {
    override val body = "§" ⚑skipped-shader
    val other = "uniform float gain; half4 main(float2 p) { return half4(gian); }" ⚑E0201
}
fun load(effect: Effect) = RuntimeShader("uniform float2 size;" + effect.body) ⚑skipped-shader"#;
    check_app(&[("A.kt", text)]);
}

#[test]
fn classes_that_make_or_extend_themselves_end() {
    let text = r#"
class Chain(val depth: Int) {
    val next by lazy { Chain(depth + 1) }
}
open class One : Two()
open class Two : One() {
    fun wrap() = object : Two() {
        val text = "uniform float2 size; §"
    }
}"#;
    assert_eq!(check_app(&[("A.kt", text)]), 1);
}

#[test]
fn a_delegated_state_holds_its_shader() {
    let text = r#"
fun Wave(other: RuntimeShader) {
    val shader by remember { mutableStateOf(RuntimeShader("uniform float2 size; §")) }
    shader.setFloatUniform("gian", 1f) ⚑host-uniform
    val state = remember { mutableStateOf(shader) }
    state.value = other
    state.value.setFloatUniform("other", 1f)
}"#;
    assert_eq!(check_app(&[("A.kt", text)]), 1);
}

#[test]
fn a_method_is_found_in_a_file_that_was_not_named() {
    let asked = format!("fun f() = obtain(\"uniform float2 size; {BODY}\").setFloatUniform(\"gian\", 1f)");
    let other = "class Cache {\n    fun obtain(text: String) = RuntimeShader(text)\n}";
    let found = search(&[source("A.kt", &asked)], || vec![source("Cache.kt", other)]).found;
    assert_eq!(diagnostics(&found), [("A.kt".to_owned(), 1, "host-uniform".to_owned())]);
}
