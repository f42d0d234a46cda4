//! Mesh programs: their text for Skia, and what the two programs of one mesh share.

use sksl::{Diagnostic, Kind, Options, SourceFile};
use sksl_syntax::Code;

const ATTRIBUTES: &str = "struct Attributes { float2 xy; };\n";
const VARYINGS: &str = "struct Varyings { float2 position; half4 shade; };\n";
const VERTEX_MAIN: &str = "Varyings main(const Attributes a) { return Varyings(a.xy, half4(1)); }\n";
const FRAGMENT_MAIN: &str = "float2 main(const Varyings v) { return v.position; }\n";

fn options(kind: Kind) -> Options {
    Options::new().kind(kind).allow(sksl::Lint::WARNINGS)
}

fn vertex(globals: &str) -> String {
    [ATTRIBUTES, VARYINGS, globals, VERTEX_MAIN].concat()
}

fn fragment(globals: &str) -> String {
    [VARYINGS, globals, FRAGMENT_MAIN].concat()
}

fn beside(kind: Kind, partner: &str) -> Options {
    options(kind).mesh_partner(SourceFile::new("partner", partner))
}

fn is_one_mesh_error(found: &[Diagnostic]) -> bool {
    matches!(found, [only] if only.code() == Code::InvalidMesh.name())
}

#[test]
fn the_text_for_skia_lacks_the_structs_that_skia_declares() {
    let bundle = sksl::bundle(&vertex(""), &options(Kind::MeshVertex)).unwrap();
    assert_eq!(bundle.source(), VERTEX_MAIN);
    assert_eq!(bundle.minified(), "Varyings main(const Attributes a){return Varyings(a.xy,half4(1));}\n");

    let prelude = SourceFile::new("structs", [ATTRIBUTES, VARYINGS].concat());
    let bundle = sksl::bundle(FRAGMENT_MAIN, &options(Kind::MeshFragment).prelude(prelude)).unwrap();
    assert_eq!(bundle.source().trim_start(), FRAGMENT_MAIN);
}

#[test]
fn what_skia_does_not_declare_stays_in_the_text() {
    let own = "struct Attributes { int n; }; Attributes made;\n";
    let source = format!(
        "const struct Varyings {{ float2 position; }}origin=Varyings(float2(0));{own}{FRAGMENT_MAIN}"
    );
    let bundle = sksl::bundle(&source, &options(Kind::MeshFragment)).unwrap();
    assert_eq!(bundle.source(), format!("const Varyings origin=Varyings(float2(0));{own}{FRAGMENT_MAIN}"));

    let shader = format!("{VARYINGS}half4 main(float2 p) {{ return half4(1); }}");
    assert_eq!(sksl::bundle(&shader, &Options::new()).unwrap().source(), shader);
}

#[test]
fn position_becomes_the_last_varying_if_it_is_left_out() {
    let main = "Varyings main(const Attributes a) { return Varyings(half(1), a.xy); }";
    let source = format!("{ATTRIBUTES} struct Varyings {{ half depth; }}; {main}");
    let reflection = sksl::reflect(&source, &options(Kind::MeshVertex)).unwrap();
    assert_eq!(
        Vec::from_iter(reflection.outputs().iter().map(|output| output.name())),
        ["depth", "position"]
    );
}

#[test]
fn both_programs_have_one_block_with_the_uniforms_of_the_vertex_program_first() {
    let vertex = vertex("uniform float time; uniform float3 both;");
    let fragment = fragment("uniform half2 own; uniform shader image; uniform half3 both;");
    let of_vertex = sksl::reflect(&vertex, &beside(Kind::MeshVertex, &fragment)).unwrap();
    let of_fragment = sksl::reflect(&fragment, &beside(Kind::MeshFragment, &vertex)).unwrap();
    assert_eq!(of_vertex.uniform_block(), of_fragment.uniform_block());
    let places = of_fragment.uniforms().iter().map(|uniform| (uniform.name(), uniform.skia_offset()));
    assert_eq!(Vec::from_iter(places), [("time", 0), ("both", 4), ("own", 16)]);
    assert_eq!(of_fragment.uniform_block().unwrap().skia_size(), 24);
}

#[test]
fn a_uniform_of_both_programs_must_agree() {
    let partner = vertex("uniform float4 tint;");
    for declaration in [
        "uniform float3 tint;",
        "uniform int4 tint;",
        "uniform float4 tint[1];",
        "uniform float2x2 tint;",
        "layout(color) uniform float4 tint;",
    ] {
        let source = fragment(declaration);
        let options = beside(Kind::MeshFragment, &partner);
        assert!(is_one_mesh_error(&sksl::check(&source, &options)), "{declaration}");
        assert!(is_one_mesh_error(sksl::reflect(&source, &options).unwrap_err().diagnostics()));
        assert!(is_one_mesh_error(sksl::bundle(&source, &options).unwrap_err().diagnostics()));
        assert!(is_one_mesh_error(&sksl::check(&partner, &beside(Kind::MeshVertex, &source))));
    }
}

#[test]
fn the_vertex_program_must_have_each_varying_of_the_fragment_program() {
    let check = |fields: &str| {
        let source = format!("struct Varyings {{ {fields} }}; {FRAGMENT_MAIN}");
        sksl::check(&source, &beside(Kind::MeshFragment, &vertex("")))
    };
    assert!(check("float2 position;").is_empty());
    assert!(is_one_mesh_error(&check("half3 shade;")));
    assert!(is_one_mesh_error(&check("float4 shade;")));
    assert!(is_one_mesh_error(&check("half4 glow;")));
}

#[test]
fn a_fragment_program_that_uses_varyings_as_a_whole_declares_them_all_in_order() {
    let check = |fields: &str, body: &str| {
        let main = format!("float2 main(const Varyings v) {{ {body} return v.position; }}");
        let source = format!("struct Varyings {{ {fields} }}; struct Box {{ Varyings inner; }}; {main}");
        sksl::check(&source, &beside(Kind::MeshFragment, &vertex("")))
    };
    for (fields, body) in [
        ("float2 position;", "Varyings copy = v; copy.position *= 2; Box box = Box(copy);"),
        ("half4 shade;", "half4 shade = v.shade;"),
        ("float2 position; half4 shade;", "bool same = v == Varyings(v.position, half4(1));"),
    ] {
        assert!(check(fields, body).is_empty(), "{body}");
    }
    for (fields, body) in [
        ("float2 position;", "Varyings made = Varyings(v.position);"),
        ("float2 position;", "if (false) { Varyings(float2(1)).position; }"),
        ("float2 position;", "Varyings other; other.position = v.position; bool same = v == other;"),
        ("float2 position;", "Box box; box.inner.position = v.position; bool differs = Box(v) != box;"),
        ("half4 shade;", "Varyings made = Varyings(v.shade, v.position);"),
    ] {
        assert!(is_one_mesh_error(&check(fields, body)), "{body}");
    }
}

#[test]
fn a_faulty_partner_stops_only_reflection() {
    let options = beside(Kind::MeshFragment, &vertex("uniform unknown time;"));
    assert!(sksl::check(&fragment(""), &options).is_empty());
    assert!(is_one_mesh_error(sksl::reflect(&fragment(""), &options).unwrap_err().diagnostics()));
}
