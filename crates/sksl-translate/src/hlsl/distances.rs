//! Clip distances, which naga declares as one `float` however many there are.
//!
//! Invariant: they leave the entry point in order, in one or two vectors, as Direct3D wants them.

use super::text::pattern;

const SEMANTIC: &str = " : SV_ClipDistance;";

pub(super) fn pack_in_vectors(text: String) -> String {
    if !text.contains(SEMANTIC) {
        return text;
    }
    let Some(array) = pattern(r"float (\w+)\[(\d)\] : SV_ClipDistance;").captures(&text) else { return text };
    let (member, count) = (&array[1], array[2].parse().unwrap_or(1));
    let indices = Vec::from_iter(0..count);
    let declare = |name: &str| {
        let vector = |(part, number): (&[u8], u8)| {
            format!("    float{} {name}_{number} : SV_ClipDistance{number};\n", part.len())
        };
        String::from_iter(indices.chunks(4).zip(0..).map(vector))
    };
    let construct = |array: &str| {
        let vector = |part: &[u8]| {
            format!(
                "float{}({})",
                part.len(),
                Vec::from_iter(part.iter().map(|at| format!("{array}[{at}]"))).join(", ")
            )
        };
        Vec::from_iter(indices.chunks(4).map(vector)).join(", ")
    };
    let (scalar, read) =
        (pattern(r"^    float (\w+) : SV_ClipDistance;"), pattern(&format!(r"\w+\.{member}\b")));
    let mend = |line: &str| match (scalar.captures(line), read.find(line)) {
        (Some(declaration), _) => declare(declaration[1].trim_end_matches('_')),
        (_, Some(array)) if line.starts_with("    const VertexOutput_") => {
            [&line[..array.start()], &construct(array.as_str()), &line[array.end()..]].concat()
        }
        _ => line.replace(SEMANTIC, ";"),
    };
    text.split_inclusive('\n').map(mend).collect()
}
