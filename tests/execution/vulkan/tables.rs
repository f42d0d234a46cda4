//! The cases that go through every shape of texture and every format of image.

use std::fmt::Write;

use anyhow::Result;
use sksl_syntax::{PixelFormat, Qualifier, VULKAN_LINE};

use super::case::Case;

/// The texel that is looked up, the offset from it, and the size of a texture.
const TEXEL: [i32; 3] = [6, 2, 1];
const OFFSET: [i32; 3] = [1, -1, 1];
const SIZE: [i32; 3] = [16, 8, 4];
/// The offsets of `textureGatherOffsets`, and the corners that any other gather takes.
const OFFSETS: [[i32; 2]; 4] = [[2, 0], [-1, 1], [0, 3], [-3, -2]];
const CORNERS: [[i32; 2]; 4] = [[0, 1], [1, 1], [1, 0], [0, 0]];

#[derive(Clone, Copy)]
struct Shape {
    name: &'static str,
    axes: usize,
}

const SHAPES: [Shape; 7] = {
    const fn shape(name: &'static str, axes: usize) -> Shape {
        Shape { name, axes }
    }
    [
        shape("1D", 1),
        shape("1DArray", 1),
        shape("2D", 2),
        shape("2DArray", 2),
        shape("3D", 3),
        shape("Cube", 2),
        shape("CubeArray", 2),
    ]
};

/// A scalar or a vector, of the type whose names start with `prefix`.
fn vector(prefix: &str, parts: impl IntoIterator<Item = impl ToString>) -> String {
    let parts = Vec::from_iter(parts.into_iter().map(|part| part.to_string()));
    match (parts.len(), prefix) {
        (1, "") => format!("float({})", parts[0]),
        (1, "i") => format!("int({})", parts[0]),
        (1, _) => format!("uint({})", parts[0]),
        (size, _) => format!("{prefix}vec{size}({})", parts.join(", ")),
    }
}

impl Shape {
    fn is_cube(self) -> bool {
        self.name.starts_with("Cube")
    }

    fn has_layers(self) -> bool {
        self.name.ends_with("Array")
    }

    /// The position of [`TEXEL`], which moves by a texel with each pixel. In a cube it lies on face 1.
    fn position(self) -> Vec<String> {
        match self.is_cube() {
            true => ["-1.0", "0.3125", "0.6875 + moved / 4.0"].map(str::to_owned).into(),
            false => {
                ["(6.75 + moved) / 16.0", "2.75 / 8.0", "1.75 / 4.0"].map(str::to_owned)[..self.axes].into()
            }
        }
    }

    /// The same with any layer, which rounds to 1.
    fn point(self) -> Vec<String> {
        self.position().into_iter().chain(self.has_layers().then(|| "0.75".to_owned())).collect()
    }

    /// The changes per pixel that mean level 1.
    fn gradients(self) -> String {
        let across = if self.is_cube() { &[0.0, 0.0, 0.5] } else { &[0.125, 0.0, 0.0][..self.axes] };
        format!("{}, {}", vector("", across), vector("", across.iter().map(|_| 0)))
    }

    /// The label of [`TEXEL`] at `level`, moved by `offset`.
    fn label(self, level: i32, offset: [i32; 3]) -> [i32; 3] {
        let mut label =
            [0, 1, 2].map(|axis| if axis < self.axes { (TEXEL[axis] >> level) + offset[axis] } else { 0 });
        label[2] +=
            if self.is_cube() { 1 + 6 * i32::from(self.has_layers()) } else { self.has_layers().into() };
        label
    }

    fn address(self, level: i32) -> String {
        let label = self.label(level, [0; 3]);
        let layer = (self.is_cube() || self.has_layers()).then_some(&label[2]);
        vector("i", label[..self.axes].iter().chain(layer))
    }

    fn size(self, level: i32) -> String {
        let (sides, layers) = if self.is_cube() { ([8; 3], 2) } else { (SIZE, 3) };
        vector(
            "i",
            sides[..self.axes].iter().map(|side| side >> level).chain(self.has_layers().then_some(layers)),
        )
    }

    /// Each function that GLSL has for it, with the arguments after the coordinates, and the level that those choose.
    fn lookups(self, is_shadow: bool) -> Vec<(String, String, i32)> {
        let is_wide = is_shadow && (self.is_cube() || self.name == "2DArray");
        let (gradients, offset) = (self.gradients(), vector("i", &OFFSET[..self.axes]));
        let mut lookups = Vec::new();
        for (stem, has_offset) in [("texture", false), ("texture", true), ("sample", false)] {
            for projection in ["", "Proj"] {
                let is_flat = !self.is_cube() && (projection.is_empty() || !self.has_layers());
                if (has_offset || !projection.is_empty()) && (!is_flat || stem == "sample") {
                    continue;
                }
                let (suffix, offset) =
                    if has_offset { ("Offset", format!(", {offset}")) } else { ("", String::new()) };
                let forms = [
                    (true, "", offset.clone(), 0),
                    (!(is_wide && self.has_layers()), "", format!("{offset}, 1.0"), 1),
                    (!is_wide, "Lod", format!(", 0.0{offset}"), 0),
                    (!is_wide, "Lod", format!(", 1.0{offset}"), 1),
                    (!(is_shadow && self.name == "CubeArray"), "Grad", format!(", {gradients}{offset}"), 1),
                ];
                let forms = forms.into_iter().filter(|form| form.0);
                lookups.extend(
                    forms.map(|(_, how, rest, level)| {
                        (format!("{stem}{projection}{how}{suffix}"), rest, level)
                    }),
                );
            }
        }
        lookups
    }

    /// Each gather, with its argument of offsets and the labels of its texels.
    fn gathers(self) -> Vec<(&'static str, String, [[i32; 3]; 4])> {
        let labels = |offsets: [[i32; 2]; 4], [dx, dy]: [i32; 2]| {
            offsets.map(|[x, y]| self.label(0, [x + dx, y + dy, 0]))
        };
        let four = OFFSETS.map(|offset| vector("i", offset)).join(", ");
        let all = [
            ("textureGather", String::new(), labels(CORNERS, [0, 0])),
            ("textureGatherOffset", ", ivec2(1, -1)".to_owned(), labels(CORNERS, [1, -1])),
            ("textureGatherOffset", ", ivec2(2, int(sk_FragCoord.y))".to_owned(), labels(CORNERS, [2, 0])),
            ("textureGatherOffsets", format!(", ivec2[]({four})"), labels(OFFSETS, [0, 0])),
        ];
        all.into_iter()
            .take(if self.axes != 2 {
                0
            } else if self.is_cube() {
                1
            } else {
                4
            })
            .collect()
    }
}

/// A case that is being written.
#[derive(Default)]
struct Text {
    declarations: String,
    checks: String,
    bindings: i32,
}

impl Text {
    /// Gives the resource's name, and the last channel of its labels.
    fn declare(&mut self, qualifiers: &str, ty: &str) -> Result<(String, i32)> {
        self.bindings += 1;
        let binding = self.bindings;
        writeln!(self.declarations, "layout(binding = {binding}) {qualifiers} uniform {ty} r{binding};")?;
        Ok((format!("r{binding}"), 100 * binding))
    }

    fn expect(&mut self, actual: String, known: impl AsRef<str>) -> Result<()> {
        Ok(writeln!(self.checks, "expect({actual}, {});", known.as_ref())?)
    }

    fn finish(self, file: &str, refused: &str) -> Result<Case> {
        let start = match file.ends_with(".frag") {
            true => "void main() { float moved = sk_FragCoord.x - 0.5;",
            false => "layout(local_size_x = 1) in; void main() {",
        };
        let Self { declarations, checks, .. } = self;
        Case::new(
            file,
            format!("{VULKAN_LINE}\n// refused: {refused}\n\n{declarations}{start}\n{checks}}}\n"),
        )
    }

    fn colors(&mut self, shape: Shape, prefix: &str) -> Result<()> {
        let (image, tag) = self.declare("", &format!("{prefix}sampler{}", shape.name))?;
        let texel = |level, has_offset, tag| {
            let label = shape.label(level, if has_offset { OFFSET } else { [0; 3] });
            signed(prefix, label.into_iter().chain([tag + level]))
        };
        // For integers, the functions without a projection show enough.
        for (function, rest, level) in
            shape.lookups(false).into_iter().filter(|it| prefix.is_empty() || !it.0.contains("Proj"))
        {
            let known = texel(level, function.ends_with("Offset"), tag);
            let mut points = vec![vector("", shape.point())];
            if function.contains("Proj") {
                let widths = (shape.axes..4).filter(|&width| width == shape.axes || width == 3);
                points = widths.map(|width| projected(shape.position(), width, "9.0")).collect();
            }
            points
                .iter()
                .try_for_each(|point| self.expect(format!("{function}({image}, {point}{rest})"), &known))?;
        }
        let point = vector("", shape.point());
        for (function, offsets, labels) in shape.gathers() {
            for (component, argument) in [(0, ""), (1, ", 1")] {
                let known = signed(prefix, labels.map(|label| label[component]));
                self.expect(format!("{function}({image}, {point}{offsets}{argument})"), known)?;
            }
        }
        self.queries(shape, &image)?;
        let (alone, alone_tag) = self.declare("", &format!("{prefix}texture{}", shape.name))?;
        self.expect(format!("textureSize({alone}, 0)"), shape.size(0))?;
        let (sampler, _) = self.declare("", "sampler")?;
        let pair = format!("{prefix}sampler{}({alone}, {sampler})", shape.name);
        self.expect(format!("texture({pair}, {point})"), texel(0, false, alone_tag))?;
        if !shape.is_cube() {
            let offset = vector("i", &OFFSET[..shape.axes]);
            self.expect(format!("texelFetch({image}, {}, 1)", shape.address(1)), texel(1, false, tag))?;
            let call = format!("texelFetchOffset({alone}, {}, 1, {offset})", shape.address(1));
            self.expect(call, texel(1, true, alone_tag))?;
        }
        Ok(())
    }

    fn queries(&mut self, shape: Shape, image: &str) -> Result<()> {
        self.expect(format!("textureSize({image}, 1)"), shape.size(1))?;
        if shape.axes > 1 {
            self.expect(format!("textureSize({image}, 1).yx"), shape.size(1) + ".yx")?;
        }
        self.expect(format!("textureQueryLevels({image})"), "3")?;
        let position = vector("", shape.position()).replace("moved", "2.0 * moved");
        let level = format!("round(textureQueryLod({image}, {position}))");
        // For a cube Mesa 22.3 gives 0 and -64, with any module. So that is only compared with glslang's.
        self.expect(level.clone(), if shape.is_cube() { &level } else { "vec2(1.0)" })
    }

    /// Each lookup is made with a reference just below the depth that it must find, and one just above.
    fn shadows(&mut self, shape: Shape) -> Result<()> {
        let (image, _) = self.declare("", &format!("sampler{}Shadow", shape.name))?;
        let depth = |[x, y, z]: [i32; 3], level| f64::from(x + 3 * y + 5 * z + 7 * level);
        for (function, rest, level) in shape.lookups(true) {
            let label = shape.label(level, if function.ends_with("Offset") { OFFSET } else { [0; 3] });
            let calls = [-0.5, 0.5].map(|step| {
                let (mut point, reference) =
                    (shape.point(), format!("{:?}", (depth(label, level) + step) / 128.0));
                point.resize(point.len().max(2), "9.0".to_owned());
                let arguments = match point.len() {
                    _ if function.contains("Proj") => projected(point, 3, &reference),
                    4 => format!("{}, {reference}", vector("", point)),
                    _ => vector("", point.into_iter().chain([reference])),
                };
                format!("{function}({image}, {arguments}{rest})")
            });
            self.expect(vector("", calls), "vec2(1.0, 0.0)")?;
        }
        for (function, offsets, labels) in shape.gathers() {
            let reference = depth(labels[0], 0) - 0.5;
            let call = format!(
                "{function}({image}, {}, {:?}{offsets})",
                vector("", shape.point()),
                reference / 128.0
            );
            self.expect(call, vector("", labels.map(|label| u8::from(reference < depth(label, 0)))))?;
        }
        self.queries(shape, &image)
    }

    fn images(&mut self, shape: Shape, prefix: &str) -> Result<()> {
        let format = format!("layout(rgba32{})", format_suffix(prefix));
        let (image, tag) = self.declare(&format, &format!("{prefix}image{}", shape.name))?;
        let (address, label) = (shape.address(0), shape.label(0, [0; 3]));
        self.expect(format!("imageSize({image})"), shape.size(0))?;
        if shape.axes > 1 {
            self.expect(format!("imageSize({image}).yx"), shape.size(0) + ".yx")?;
        }
        self.expect(
            format!("imageLoad({image}, {address})"),
            signed(prefix, label.into_iter().chain([tag])),
        )?;
        self.round_trip(&image, &address, &signed(prefix, [5, 6, 7, 8]), &signed(prefix, [5, 6, 7, 8]))
    }

    fn round_trip(&mut self, image: &str, address: &str, stored: &str, loaded: &str) -> Result<()> {
        writeln!(self.checks, "imageStore({image}, {address}, {stored});")?;
        self.expect(format!("imageLoad({image}, {address})"), loaded)
    }

    /// A store keeps the channels that the format has.
    fn format(&mut self, format: &str) -> Result<()> {
        let prefix = if format.ends_with("ui") {
            "u"
        } else if format.ends_with('i') {
            "i"
        } else {
            ""
        };
        let (image, _) = self.declare(&format!("layout({format})"), &format!("{prefix}image2D"))?;
        let stored = match format {
            _ if prefix == "i" => [-7, 100, 3, -2],
            _ if format.ends_with("snorm") => [-1, 1, -1, -1],
            _ if prefix == "u" || format.ends_with('f') => [7, 96, 3, 2],
            _ => [1, 1, 1, 0],
        };
        let channels =
            format.chars().filter(|it| "rgba".contains(*it)).count() - usize::from(format.ends_with("snorm"));
        let loaded =
            (0..4).map(|channel| if channel < channels { stored[channel] } else { i32::from(channel == 3) });
        self.round_trip(&image, "ivec2(3, 2)", &vector(prefix, stored), &vector(prefix, loaded))
    }
}

/// A label as a texture of this type holds it.
fn signed(prefix: &str, parts: impl IntoIterator<Item = i32>) -> String {
    vector(prefix, parts.into_iter().map(|part| if prefix == "i" { -part } else { part }))
}

fn format_suffix(prefix: &str) -> &str {
    match prefix {
        "" => "f",
        "u" => "ui",
        _ => "i",
    }
}

/// `position`, filled up to `width` coordinates, with the divisor 2 after it.
fn projected(mut position: Vec<String>, width: usize, filler: &str) -> String {
    position.resize(width, filler.to_owned());
    format!("2.0 * {}", vector("", position.into_iter().chain(["1.0".to_owned()])))
}

fn case(file: &str, refused: &str, write: impl FnOnce(&mut Text) -> Result<()>) -> Result<Case> {
    let mut text = Text::default();
    write(&mut text)?;
    text.finish(file, refused)
}

pub fn cases() -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for shape @ Shape { name, .. } in SHAPES {
        let refused = |is_lacking| if is_lacking || name == "1DArray" { "naga" } else { "" };
        // One texture each, since Mesa 22.3 takes every `textureGatherOffsets` from the first.
        for prefix in ["", "i", "u"] {
            cases.push(case(&format!("{prefix}sampler{name}.frag"), refused(false), |text| {
                text.colors(shape, prefix)
            })?);
        }
        if name != "3D" {
            cases.push(case(&format!("sampler{name}Shadow.frag"), refused(name == "1D"), |text| {
                text.shadows(shape)
            })?);
        }
        cases.push(case(&format!("image{name}.compute"), refused(shape.is_cube()), |text| {
            ["", "i", "u"].into_iter().try_for_each(|prefix| text.images(shape, prefix))
        })?);
    }
    for (prefix, texel) in [("", "float"), ("i", "int"), ("u", "uint")] {
        for (suffix, draw, sample) in [("", "", ""), ("MS", "multisampled", ", 2")] {
            let text = format!(
                "{VULKAN_LINE}\n// draw: {texel} {draw}\n// refused: naga\n
                layout(binding = 1, input_attachment_index = 0) uniform {prefix}subpassInput{suffix} before;
                layout(location = 0) out {prefix}vec4 color;
                void main() {{
                    color = subpassLoad(before{sample});
                    expect(color, {prefix}vec4(1, 2, 3, 4097));
                }}"
            );
            cases.push(Case::new(&format!("{prefix}subpassInput{suffix}.frag"), text)?);
        }
    }
    let formats = Qualifier::ALL.iter().filter_map(|qualifier| qualifier.as_format()).map(PixelFormat::text);
    let is_in_wgsl = |format: &&str| {
        let is_rare = format.starts_with("rg") && !format.starts_with("rgba") || format.contains('_');
        !is_rare && !matches!(*format, "r16" | "rgba16")
    };
    let (common, rare): (Vec<_>, Vec<_>) = formats.partition(is_in_wgsl);
    let groups = common.chunks(4).map(|group| (group, "")).chain(rare.chunks(4).map(|group| (group, "wgsl")));
    for (number, (group, refused)) in groups.enumerate() {
        cases.push(case(&format!("formats{number}.compute"), refused, |text| {
            group.iter().try_for_each(|it| text.format(it))
        })?);
    }
    Ok(cases)
}
