//! Small changes to the tokens of a source, many of which leave it valid.

use fastrand::Rng;

/// Words that can often stand for each other, a group to a line.
const GROUPS: &str = "\
float half int uint short ushort bool float2 half2 int2 uint2 bool2 float3 half3 int3 float4 half4 int4 bool4 void
float2x2 half2x2 float3x3 float2x3 float3x2 half4x4 mat2 vec2 vec4
sampler2D sampler2DRect samplerExternalOES sampler texture2D subpassInput subpassInputMS atomicUint shader colorFilter blender
const uniform in out inout flat noperspective buffer readonly writeonly workgroup inline noinline highp mediump
location index offset binding set texture input_attachment_index local_size_x vulkan webgpu push_constant rgba8 color
0 1 2 3 4 31 32 255 65536 2147483647 2147483648 4294967295 0.0 1.0 0.5 1e38 1e-40 true false
+ - * / % << >> & | ^ && || ^^ == != < > <= >= ,
= += -= *= /= %= <<= &= ^=
++ -- ! ~ - +
x y z w xy yx xx zw xyz zyx xyzw wzyx x0 x1y0 rgb a
break continue discard return
if while for do switch case default else struct layout
sin abs sign floor normalize length saturate transpose inverse determinant any all not dFdy isnan bitCount findMSB unpremul
min max mod step pow dot distance cross reflect equal lessThan matrixCompMult outerProduct modf frexp ldexp atomicAdd
mix clamp smoothstep fma refract faceforward sample sampleLod textureRead textureSize subpassLoad textureWrite
sk_FragCoord sk_FragColor sk_Clockwise sk_SampleMask sk_SampleMaskIn sk_SecondaryFragColor sk_Position sk_RTAdjust
( ) [ ] { } ; ? : .";

/// The text in pieces: words, runs of operator characters, and single other characters.
fn pieces(source: &str) -> Vec<&str> {
    let class =
        |c: char| if c.is_alphanumeric() || c == '_' { 1 } else { u8::from("+-*/%<>=!&|^".contains(c)) * 2 };
    let (mut pieces, mut rest) = (Vec::new(), source);
    while let Some(first) = rest.chars().next() {
        let is_number = first.is_ascii_digit();
        let ends = |c: char| class(first) == 0 || class(c) != class(first) && !(is_number && c == '.');
        let length = rest[first.len_utf8()..].find(ends).map_or(rest.len(), |at| at + first.len_utf8());
        pieces.push(&rest[..length]);
        rest = &rest[length..];
    }
    pieces
}

/// `source` with one change, which `seed` chooses.
pub fn once(source: &str, seed: u64) -> String {
    let (mut rng, mut pieces) = (Rng::with_seed(seed), pieces(source));
    let tokens: Vec<_> = (0..pieces.len()).filter(|&at| !pieces[at].trim().is_empty()).collect();
    let (Some(&at), Some(&other)) = (rng.choice(&tokens), rng.choice(&tokens)) else {
        return "void main() {}".to_owned();
    };
    let ends_statement = |piece: &&str| matches!(*piece, ";" | "{" | "}");
    let statement_start = |at: usize| pieces[..at].iter().rposition(ends_statement).map_or(0, |end| end + 1);
    let statement = statement_start(at)
        ..pieces[at..].iter().position(ends_statement).map_or(pieces.len(), |end| at + end + 1);
    let (elsewhere, is_word) = (statement_start(other), |piece: &str| piece.starts_with(char::is_alphabetic));
    let group = GROUPS.lines().find(|group| group.split(' ').any(|word| word == pieces[at]));
    match (rng.u8(..12), group) {
        (0, _) => pieces[at] = "",
        (1, _) => pieces.swap(at, other),
        (2, _) => drop(pieces.drain(statement)),
        (3 | 4, _) => drop(pieces.splice(elsewhere..elsewhere, pieces[statement].to_vec())),
        (5, _) => {
            let headers =
                ["if (true) ", "if (false) ", "for (;;) ", "while (true) ", "switch (1) { default: ", "do "];
            let header = rng.usize(..headers.len());
            pieces.insert(statement.end, ["", "", "", "", " }", " while (false);"][header]);
            pieces.insert(statement.start, headers[header]);
        }
        (6, _) => drop(pieces.splice(at..at, [any_word(GROUPS, &mut rng), " "])),
        (_, Some(group)) => pieces[at] = any_word(group, &mut rng),
        _ => {
            pieces[at] = tokens
                .iter()
                .map(|&token| pieces[token])
                .filter(|text| is_word(text))
                .cycle()
                .nth(other)
                .unwrap_or("")
        }
    }
    pieces.concat()
}

fn any_word<'a>(words: &'a str, rng: &mut Rng) -> &'a str {
    let words: Vec<_> = words.split_whitespace().collect();
    words[rng.usize(..words.len())]
}
