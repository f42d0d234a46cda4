//! Pieces in other files.

use sksl_host::search;

use crate::{check_app, diagnostics, each, source};

/// Apps whose one shader has its `main` in the first file, and its other pieces in the rest.
const APPS: &[&[(&str, &str)]] = &[
    &[
        (
            "app/fx/Glow.kt",
            "package app.fx\nimport app.kit.Kit.NOISE as N\nimport app.kit.*\nval S = \"$HEAD $N ${taps(2)} §\"",
        ),
        ("app/fx/Head.kt", "package app.fx\ninternal const val HEAD = \"uniform float gain;\""),
        ("app/kit/Kit.kt", "package app.kit\nobject Kit {\n const val NOISE = \"¶\" ⚑E0201\n}"),
        ("app/kit/Taps.kt", "package app.kit\nfun taps(n: Int) = \"const int TAPS = ${n * Sizes.SCALE};\""),
        ("app/kit/Sizes.java", "package app.kit;\npublic class Sizes { public static final int SCALE = 3; }"),
        ("app/other/Head.kt", "package app.other\nconst val HEAD = \"oops\""),
    ],
    &[
        (
            "src/fx/glow.ts",
            "import head from './head';\nimport { NOISE as N } from '../kit';\nimport * as sizes from '@/sizes';\nexport const s = `${head} ${N} const int TAPS = ${sizes.TAPS}; §`;",
        ),
        ("src/fx/head.ts", "export default 'uniform float gain;';"),
        ("src/kit/index.ts", "export * from './noise';"),
        ("src/kit/noise.ts", "const NOISE = `¶`; ⚑E0201\nexport { NOISE };"),
        ("src/sizes.ts", "export const TAPS = 6;"),
        ("src/other/noise.ts", "export const NOISE = 'oops';"),
    ],
    &[
        (
            "glow.cjs",
            "const { NOISE } = require('./kit.cjs');\nconst s = `uniform float gain; const int TAPS = 6; ${NOISE} §`;",
        ),
        ("kit.cjs", "const NOISE = `¶`; ⚑E0201\nmodule.exports = { NOISE };"),
    ],
    &[
        (
            "Fx/Glow.cs",
            "using App.Kit;\nnamespace App.Fx;\nclass Glow { string s = Head.Text + Noise.Text + \"§\"; }",
        ),
        (
            "Head.cs",
            "namespace App { static class Head { public const string Text = \"uniform float gain; const int TAPS = 6;\"; } }",
        ),
        (
            "Kit/Noise.cs",
            "namespace App.Kit;\npublic static class Noise { public static readonly string Text = \"¶\"; } ⚑E0201",
        ),
    ],
    &[
        ("fx/glow.py", "from .head import HEAD\nimport kit.noise as n\nS = HEAD + n.NOISE + '§'"),
        ("fx/head.py", "HEAD = 'uniform float gain; const int TAPS = 6;'"),
        ("kit/noise.py", "NOISE = '¶' ⚑E0201"),
    ],
    &[
        (
            "src/glow.rs",
            "use crate::kit::{HEAD, noise};\nfn s() -> String { format!(\"{HEAD}{}{}\", noise(), \"§\") }",
        ),
        (
            "src/kit.rs",
            "pub const HEAD: &str = \"uniform float gain; const int TAPS = 6;\";\npub fn noise() -> &'static str { \"¶\" } ⚑E0201",
        ),
    ],
];

fn filled(text: &str) -> String {
    text.replace('§', "half4 main(float2 p) { return half4(noise(p) * gain * float(TAPS)); }")
        .replace('¶', "float noise(float2 p) { return p.x * lost; }")
}

#[test]
fn imports_and_packages_lead_to_the_pieces() {
    each(APPS, |app| {
        let texts = Vec::from_iter(app.iter().map(|(_, text)| filled(text)));
        assert_eq!(
            check_app(&Vec::from_iter(app.iter().zip(&texts).map(|((name, _), text)| (*name, &**text)))),
            1
        );
    });
}

#[test]
fn a_file_that_is_named_alone_is_checked_with_the_rest_of_its_app() {
    each(APPS, |app| {
        let sources =
            Vec::from_iter(app.iter().map(|(name, text)| source(name, &filled(text).replace("⚑E0201", ""))));
        let faulty = app.iter().position(|(_, text)| text.contains('⚑')).unwrap();
        for asked in [0, faulty] {
            let said = diagnostics(&search(&sources[asked..=asked], || sources.clone()).found);
            assert_eq!(
                Vec::from_iter(said.iter().map(|(file, _, code)| (&**file, &**code))),
                [(app[faulty].0, "E0201")],
                "{}",
                app[asked].0
            );
        }
    });
}

#[test]
fn a_main_that_another_file_completes_is_never_checked_alone() {
    let sources = [
        source("Body.kt", "const val BODY = \"half4 main(float2 p) { return tint; }\""),
        source("Head.kt", "const val HEAD = \"uniform half4 tint;\""),
        source("Screen.kt", "val whole = load(HEAD + BODY)"),
    ];
    for asked in [&sources[..1], &sources[..]] {
        let found = search(asked, || sources.to_vec()).found;
        assert_eq!((diagnostics(&found), found.iter().map(|found| found.shaders.len()).sum()), (vec![], 1));
    }
}

#[test]
fn a_name_that_nothing_leads_to_or_that_two_files_share_is_unknown() {
    let main = "half4 main(float2 p) { return tint; }";
    let (script, kotlin) = (
        format!("import {{ HEAD }} from 'a-package';\nconst s = HEAD + `{main}`; ⚑skipped-shader"),
        format!("val S = HEAD + \"{main}\" ⚑skipped-shader"),
    );
    check_app(&[("a.ts", &script), ("head.ts", "export const HEAD = 'uniform half4 tint;';")]);
    let head = "actual val HEAD = \"uniform half4 tint;\"";
    check_app(&[("common/A.kt", &kotlin), ("ios/Head.kt", head), ("android/Head.kt", head)]);
}

#[test]
fn the_rest_of_the_app_is_not_read_for_a_shader_that_is_private_and_whole() {
    let own = source("A.kt", "private val s = RuntimeShader(\"half4 main(float2 p) { return half4(1); }\")");
    assert_eq!(search(&[own], || unreachable!()).found[0].shaders.len(), 1);
}
