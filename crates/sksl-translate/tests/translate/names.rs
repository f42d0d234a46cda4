//! Names that a language has a use for. The execution tests compile and run GLSL, HLSL and WGSL with them.

use sksl_translate::{Language, Translation};

use crate::{assert_has, written};

fn has_word(translation: &Translation, word: &str) -> bool {
    let is_separator = |character: char| !character.is_alphanumeric() && character != '_';
    let code = translation.text().lines().filter(|line| !line.starts_with("#include"));
    code.flat_map(|line| line.split(is_separator)).any(|found| found == word)
}

#[test]
fn metal_has_none_of_its_macros_and_types_as_a_name() {
    for name in ["NULL", "METAL_FUNC", "INT32_MAX", "ulong", "simd", "_Pragma", "_buffer_sizes"] {
        let sources = [
            format!("half {name}; void main() {{ {name} += 1; sk_FragColor = half4({name}); }}"),
            format!(
                "noinline half {name}() {{ return 1; }} void main() {{ sk_FragColor = half4({name}()); }}"
            ),
            format!("struct {name} {{ half4 x; }}; uniform {name} u; void main() {{ sk_FragColor = u.x; }}"),
            format!("uniform half4 {name}; void main() {{ sk_FragColor = {name}; }}"),
            format!("in half4 {name}; void main() {{ sk_FragColor = {name}; }}"),
            format!("out half4 {name}; out half4 other; void main() {{ {name} = other = half4(1); }}"),
        ];
        for source in sources {
            let metal = written(&source, Language::Metal);
            assert!(!has_word(&metal, name), "{}", metal.text());
        }
    }
}

#[test]
fn a_second_use_of_a_name_does_not_number_it_into_a_macro() {
    let source = "noinline half f(half M_PI) { return M_PI; } noinline half g(half M_PI) { return -M_PI; }
        uniform Block { half x; } M_PI;
        void main() { sk_FragColor = half4(f(M_PI.x) + g(1)); }";
    assert!(!has_word(&written(source, Language::Metal), "M_PI_2"));
}

#[test]
fn a_renamed_resource_is_reported_as_it_is_written() {
    for (language, name) in
        [(Language::Wgsl, "immediate"), (Language::Metal, "NULL"), (Language::Hlsl, "VULKAN")]
    {
        let source =
            format!("uniform Block {{ half4 x; }} {name}; void main() {{ sk_FragColor = {name}.x; }}");
        let translation = written(&source, language);
        let reported = &translation.resource(name).unwrap().name;
        assert_eq!(*reported, format!("gen_{name}"));
        assert!(has_word(&translation, reported), "{}", translation.text());
    }
    let glsl = written("uniform GL_block { half4 x; }; void main() { sk_FragColor = x; }", Language::Glsl);
    assert_has(&glsl, &format!("uniform {} ", glsl.resource("GL_block").unwrap().name));
    assert!(!glsl.text().contains(" GL_"), "{}", glsl.text());
}

#[test]
fn other_names_stay() {
    let source = "noinline half4 GetMaterial(half4 ret) { return ret; } sampler2D _MainTex;
        uniform half4 GLOW, _Time, _padding, M_scale, HALF_width, Constructive, subgroups, useARM;
        void main() { sk_FragColor = GetMaterial(GLOW) * sample(_MainTex, _Time.xy); }";
    for language in crate::LANGUAGES {
        assert!(!written(source, language).text().contains("gen_"), "{language:?}");
    }
}
