//! Has Skia draw a tree of effects from its parts, and compares that with what `--child` makes of them: as
//! `skslc render` draws it, and as Skia draws the one fused text.

use std::fs;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::cases::{self, Plan, SIZE};
use super::{REQUIRED, Studio, image, output_of};
use crate::effect::Kind;
use crate::verdict::Verdict;

const ROOT: &str = "xtask/oracle/tree/root.rts";

/// An effect, and its children by their names.
struct Node(&'static str, &'static [(&'static str, Node)]);

const TREE: Node = Node(
    ROOT,
    &[
        ("card", Node("shaders/frosted_card.agsl", &[("content", Node("shaders/ripple.rts", &[]))])),
        ("stripes", Node("xtask/oracle/tree/stripes.rts", &[])),
        ("grade", Node("shaders/film_grade.rtcf", &[])),
    ],
);

/// What stands for the whole tree on skslc's side.
#[derive(Default)]
struct Fused {
    children: Vec<String>,
    values: Vec<String>,
    /// Those of each child come before its parent's.
    uniforms: Vec<u8>,
}

impl Studio<'_> {
    /// Returns the tree's line of the report.
    pub(super) fn check_tree(&mut self) -> Result<String> {
        let mut fused = Fused::default();
        let (parts, root) = (self.inputs(&TREE, "", &mut fused)?, fs::read_to_string(self.root.join(ROOT))?);
        let text =
            output_of(self.skslc().arg(ROOT).args(&fused.children).args(["--emit", "sksl", "-o", "-"]))?;
        let [ours, of_parts, of_text] =
            ["skslc", "parts", "fused"].map(|label| self.folder.join(format!("tree.{label}.png")));
        let mut render = self.skslc();
        render.args(["render", "--device=cpu", ROOT]).args(&fused.children).args(&fused.values);
        output_of(render.arg(format!("--size={}x{}", SIZE[0], SIZE[1])).arg("-o").arg(&ours))?;

        let whole = json!({ "uniforms": fused.uniforms, "images": [] });
        for (text, mut picture, output) in [(&root, parts, &of_parts), (&text, whole, &of_text)] {
            (picture["size"], picture["output"]) = (json!(SIZE), json!(output));
            let verdict = self.skia.draw(Kind::Shader, text, picture)?;
            ensure!(verdict == Verdict::Accepts, "when drawing, Skia {verdict}");
        }
        let truth = image::read(&of_parts)?;
        let shares =
            [image::matching(&truth, &image::read(&ours)?), image::matching(&truth, &image::read(&of_text)?)];
        let line =
            format!("{:6.2}% drawn by skslc, {:6.2}% by Skia from the fused text", shares[0], shares[1]);
        ensure!(shares.iter().all(|&share| share >= REQUIRED), "{line}");
        Ok(line)
    }

    /// What Skia gives the effect of `node`, whose names have this `prefix` in the `fused` tree.
    fn inputs(&self, &Node(file, children): &Node, prefix: &str, fused: &mut Fused) -> Result<Value> {
        let mut effects = Vec::new();
        for (name, child @ Node(path, _)) in children {
            fused.children.push(format!("--child={prefix}{name}={path}"));
            let (kind, text) = (
                if path.ends_with(".rtcf") { "rtcf" } else { "rts" },
                fs::read_to_string(self.root.join(path))?,
            );
            effects.push(json!([name, kind, text, self.inputs(child, &format!("{prefix}{name}_"), fused)?]));
        }
        let (flags, uniforms) = match cases::all().into_iter().find(|(listed, _)| *listed == file) {
            Some((_, Plan::Draw(flags, uniforms))) => (flags, uniforms),
            Some((_, Plan::Exempt(_))) | None => ("", Vec::new()),
        };
        let flags = flags.replace("--uniform ", &format!("--uniform {prefix}"));
        fused.values.extend(flags.split_whitespace().map(str::to_owned));
        fused.uniforms.extend(&uniforms);
        Ok(json!({ "uniforms": uniforms, "images": [], "effects": effects }))
    }
}
