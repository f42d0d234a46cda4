//! `host-uniform`. In each case, `§` stands for `SHADER`.

use crate::{check_app, each, find, options};

const SHADER: &str = "uniform shader image; uniform float2 size; uniform float gain; uniform int rings; \
    layout(color) uniform half4 tint; \
    half4 main(float2 p) { return image.eval(p / size) * tint * gain * float(rings); }";

#[track_caller]
fn check(name: &str, text: &str) {
    assert!(check_app(&[(name, &text.replace('§', SHADER))]) > 0);
}

#[test]
fn android_takes_each_uniform_through_one_setter() {
    check(
        "A.kt",
        r#"
fun make(w: Float, all: FloatArray, name: String) = RuntimeShader("§").apply {
    setFloatUniform("size", w, w)
    setFloatUniform("size", all)
    setFloatUniform("size", floatArrayOf(w, w))
    setFloatUniform("size", all + w)
    setFloatUniform("size", floatArrayOf(*all))
    setFloatUniform(name, w)
    setIntUniform("rings", 3)
    setColorUniform("tint", Color.RED)
    setInputShader("image", other)
    setFloatUniform("gian", w) ⚑host-uniform
    setFloatUniform("size", w) ⚑host-uniform
    setFloatUniform("size", bounds.width) ⚑host-uniform
    setFloatUniform("size", 4.dp.toPx()) ⚑host-uniform
    setFloatUniform("size", FloatArray(3)) ⚑host-uniform
    setFloatUniform("rings", 3f) ⚑host-uniform
    setIntUniform("gain", 3) ⚑host-uniform
    setFloatUniform("tint", w, w, w, w) ⚑host-uniform
    setColorUniform("size", Color.RED) ⚑host-uniform
    setInputBuffer("gain", other) ⚑host-uniform
    setFloatUniform("image", w) ⚑host-uniform
    RenderEffect.createRuntimeShaderEffect(this, "content") ⚑host-uniform
    // skslc: allow(host-uniform)
    setFloatUniform("optional", w)
}"#,
    );
    check(
        "A.java",
        r#"
public class A {
    private RuntimeShader shader;
    void draw(float w) {
        shader.setFloatUniform("size", new float[] {w, w});
        this.shader.setFloatUniform("size", w, w, w); ⚑host-uniform
    }
    A() { shader = new RuntimeShader("§"); }
    RuntimeShader get() { return shader; }
}"#,
    );
}

#[test]
fn a_receiver_is_followed_to_its_shader() {
    check(
        "A.kt",
        r#"
const val S = "§"
val top = RuntimeShader(S)
interface Cache {
    fun obtain(source: String): RuntimeShader
}
class Caches : Cache {
    override fun obtain(source: String) = all.getOrPut(source) { RuntimeShader(source) }
}
class Scope(val inner: Cache) : Cache {
    override fun obtain(source: String) = inner.obtain(source)
}
class Sub : RuntimeShader(S) {
    init {
        setFloatUniform("a", 1f) ⚑host-uniform
    }
}
fun RuntimeShader.scale() = setFloatUniform("b", 1f) ⚑host-uniform
fun turn(shader: RuntimeShader, name: String) = shader.setFloatUniform(name, 1f) ⚑host-uniform
class View {
    lateinit var late: RuntimeShader
    var maybe: RuntimeShader? = null
    val slow by lazy { RuntimeShader(S) }
    fun draw(cache: Cache) {
        late.setFloatUniform("c", 1f) ⚑host-uniform
        maybe?.let { it.setFloatUniform("d", 1f) } ⚑host-uniform
        with(slow) { setFloatUniform("e", 1f) } ⚑host-uniform
        val kept = remember { if (supported) RuntimeShader(S) else null }
        Canvas { kept!!.setFloatUniform("f", 1f) } ⚑host-uniform
        cache.obtain(S).setFloatUniform("g", 1f) ⚑host-uniform
        effects { obtain(S).setFloatUniform("i", 1f) } ⚑host-uniform
        top.scale()
        turn(top, "h")
    }
    fun start() {
        late = RuntimeShader(S)
        maybe = runCatching { RuntimeShader(S) }.getOrNull()
    }
}"#,
    );
}

#[test]
fn nothing_is_said_of_a_receiver_that_may_be_another_shader() {
    check(
        "A.kt",
        r#"
const val S = "§"
const val T = "uniform float other; half4 main(float2 p) { return half4(other); }"
val top = RuntimeShader(S)
var current = RuntimeShader(S)
fun swap(next: RuntimeShader) {
    current = next
}
fun draw(top: RuntimeShader, plain: Boolean, all: List<RuntimeShader>) {
    top.setFloatUniform("other", 1f)
    current.setFloatUniform("other", 1f)
    val either = RuntimeShader(if (plain) T else S)
    either.setFloatUniform("other", 1f)
    if (!plain) either.setFloatUniform("other", 1f) ⚑host-uniform
    either.setFloatUniform("neither", 1f) ⚑host-uniform
    RuntimeShader(S).apply { all.first().apply { setFloatUniform("other", 1f) } }
    keep(either)
}"#,
    );
    check("A.kt", "import my.own.RuntimeShader\nval s = RuntimeShader(\"§\").setFloatUniform(\"other\", 1f)");
}

#[test]
fn a_function_that_gets_several_shaders_must_fit_each_unless_it_is_guarded() {
    check(
        "A.kt",
        r#"
fun prepare(shader: RuntimeShader, info: Info) {
    shader.setFloatUniform("gain", 1f) ⚑host-uniform
    runCatching { shader.setFloatUniform("gain", 1f) }
    try { shader.setFloatUniform("gain", 1f) } catch (e: Exception) {}
    if (info.hasGain) shader.setFloatUniform("gain", 1f)
    if (!info.hasGain) return
    shader.setFloatUniform("gain", 1f)
}
fun both(a: Info, b: Info) = listOf(
    RuntimeShader("§").also { prepare(it, a) },
    RuntimeShader("half4 main(float2 p) { return half4(1); }").also { prepare(it, b) },
)"#,
    );
}

#[test]
fn never_given_is_said_only_where_every_use_is_in_sight() {
    let case = |declaration: &str, last: &str| {
        format!(
            r#"class A {{
    {declaration}
    fun draw(name: String) {{
        shader.setFloatUniform("size", 1f, 1f)
        shader.setIntUniform("rings", 1)
        shader.setColorUniform("tint", 0)
        effect = RenderEffect.createRuntimeShaderEffect(shader, "image")
        paint.shader = shader
        {last}
    }}
}}"#
        )
    };
    let private = "private val shader = RuntimeShader(\"§\")";
    check("A.kt", &case(&format!("{private} ⚑host-uniform"), "drawRect(ShaderBrush(shader))"));
    check("A.kt", &case("val shader = RuntimeShader(\"§\")", ""));
    let others = [
        "onFrame { shader.setFloatUniform(\"gain\", 1f) }",
        "if (false) shader.setFloatUniform(\"gain\", 1f)",
        "shader.setFloatUniform(name, 1f)",
        "configure(shader)",
        "shader.configure()",
        "shader.apply { configure() }",
        "holder.current = shader",
        "val all = listOf(shader).shuffled()",
        "return shader",
        "shader.setFloatUniform(\"gian\", 1f) ⚑host-uniform",
    ];
    each(others, |last| check("A.kt", &case(private, last)));
}

#[test]
fn skiko_takes_a_colour_as_floats() {
    check(
        "A.kt",
        r#"
fun draw(w: Float, any: Matrix33) {
    val builder = RuntimeShaderBuilder(RuntimeEffect.makeForShader("§"))
    builder.uniform("size", w, w)
    builder.uniform("size", any)
    builder.uniform("tint", w, w, w, w)
    builder.uniform("rings", 3)
    builder.uniform("rings", w) ⚑host-uniform
    builder.uniform("size", 1, 2) ⚑host-uniform
    builder.child("picture", other) ⚑host-uniform
    ImageFilter.makeRuntimeShader(runtimeShaderBuilder = builder, shaderName = "image", input = null)
}"#,
    );
}

#[test]
fn react_native_needs_one_complete_object() {
    check(
        "a.tsx",
        r#"
const fx = Skia.RuntimeEffect.Make(`§`)!;
const all = { size: vec(1, 2), gain: 1, rings: 2, tint: Skia.Color("red") };
export const A = ({ rest, point, source }) => {
  const derived = useDerivedValue(() => ({ size: [1, 2], gain: 1, rings: 2 }));
  const later = {};
  later.gain = 1;
  const assigned = { gain: 1 };
  Object.assign(assigned, rest);
  return (<>
    <RuntimeShader source={fx} uniforms={all} />
    <RuntimeShader source={fx} uniforms={{ ...all, spare: 1, size: { x: 1, y: 2 }, tint: [point, 1, 1] }} />
    <RuntimeShader source={fx} uniforms={{ gain: [1, 2], ...rest }} />
    <RuntimeShader source={fx} uniforms={later} />
    <RuntimeShader source={fx} uniforms={assigned} />
    <RuntimeShader source={fx} {...rest} />
    <RuntimeShader source={source} uniforms={{}} />
    <Shader source={fx} uniforms={all}><ImageShader /></Shader>
    <Shader source={fx} uniforms={all} /> ⚑host-uniform
    <RuntimeShader source={fx} /> ⚑host-uniform
    <RuntimeShader source={fx} uniforms={derived} /> ⚑host-uniform
    <RuntimeShader source={fx} uniforms={{ ...rest, size: [1, 2, point] }} /> ⚑host-uniform
    <RuntimeShader source={fx} uniforms={{ ...all, tint: vec(1, 1) }} /> ⚑host-uniform
  </>);
};
fx.makeShader([1, 2, 3, 4, 5, 6, 7, 8]);
fx.makeShader([1, 2, 3]); ⚑host-uniform
Skia.RuntimeShaderBuilder(fx).setUniform("size", [1]); ⚑host-uniform
"#,
    );
}

#[test]
fn skia_sharp_is_followed_through_initializers_and_wrappers() {
    check(
        "A.cs",
        r#"
class Wrapper {
    private readonly SKRuntimeEffect _effect;
    private Wrapper(SKRuntimeEffect effect) { _effect = effect; }
    public static bool TryCreate(string sksl, out Wrapper? made) {
        made = null;
        var effect = SKRuntimeEffect.CreateShader(sksl, out var errors);
        if (errors != null) return false;
        made = new Wrapper(effect);
        return true;
    }
    public SKRuntimeShaderBuilder Builder() => new SKRuntimeShaderBuilder(_effect);
}
class A {
    const string S = "§";
    static Wrapper? s_shader;
    static A() { Wrapper.TryCreate(S, out s_shader); }
    void Wrapped(float w) {
        var builder = s_shader.Builder();
        builder.Uniforms["size"] = new SKPoint(w, w);
        builder.Uniforms["tint"] = SKColors.Red;
        builder.Uniforms["tint"] = left * right;
        float One() => 1;
        builder.Uniforms["gain"] = One();
        float later = 0;
        later = 1;
        builder.Uniforms["gain"] = later;
        builder.Uniforms["gain"] = 1; ⚑host-uniform
        builder.Uniforms["rings"] = w / 2; ⚑host-uniform
        builder.Children["picture"] = other; ⚑host-uniform
        Draw(builder);
    }
    SKShader Direct(float w) {
        using var effect = SKRuntimeEffect.CreateShader("§", out _);
        var uniforms = new SKRuntimeEffectUniforms(effect) { ⚑host-uniform
            ["size"] = new[] { w, w, w }, ⚑host-uniform
            ["rings"] = (int)w,
            ["tint"] = new float[4],
        };
        SKRuntimeEffectChildren children = new(effect) { { "image", other } };
        return effect.ToShader(uniforms, children);
    }
}"#,
    );
}

#[test]
fn a_misspelt_name_has_its_fix_and_is_told_as_text() {
    let text = format!(
        "val s = RuntimeShader(\"{SHADER}\")\nfun f() = s.setFloatUniform(\"gian\", 1f)\nfun g() = s.setFloatUniform(\"\\u001b[2J\", 1f)"
    );
    let said = find("A.kt", &text).check(&options()).diagnostics;
    let edit = said[0].fixes().next().unwrap().edits().next().unwrap();
    assert_eq!((&text[edit.range()], edit.text()), ("gian", "gain"));
    assert!(!said[1].render(false).contains('\u{1b}'));
}

#[test]
fn the_kotlin_examples_of_the_explanations_do_as_they_say() {
    let explanations = include_str!("../../../sksl/explanations/lints.md");
    let mut count = 0;
    for section in explanations.split("\n## ").filter(|section| section.contains("```kotlin")) {
        let (name, blocks) = (section.lines().next().unwrap(), Vec::from_iter(section.split("```kotlin\n")));
        for pair in blocks.windows(2) {
            let warns = pair[0].trim_end().lines().last().unwrap().starts_with("This warns");
            let said = find("A.kt", pair[1].split("```").next().unwrap()).check(&options()).diagnostics;
            assert_eq!(
                Vec::from_iter(said.iter().map(|said| said.code())),
                Vec::from_iter(warns.then_some(name)),
                "{}",
                pair[1]
            );
            count += 1;
        }
    }
    assert!(count >= 4);
}
