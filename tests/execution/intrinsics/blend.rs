//! The `blend_*` functions.
//!
//! The blend modes are computed here on unpremultiplied colours. The built-ins work on premultiplied
//! ones, so the two do not share their algebra.

use super::case::Case;
use super::case::Scalar::Half;

type Color = [f64; 4];
type Rgb = [f64; 3];

/// Premultiplied sources and destinations that between them take every branch of every mode.
const PAIRS: [(Color, Color); 8] = [
    ([0.125, 0.5, 0.625, 0.75], [0.5, 0.0625, 0.25, 0.625]),
    ([0.875, 0.25, 0.0, 1.0], [0.125, 0.75, 0.375, 1.0]),
    ([0.5, 0.0, 0.5, 0.5], [0.25, 0.75, 0.0, 0.75]),
    ([0.25, 0.25, 0.25, 0.5], [0.75, 0.0, 0.125, 0.875]),
    ([0.0, 0.125, 0.75, 0.75], [0.5, 0.5, 0.375, 0.5]),
    ([1.0, 0.875, 0.0, 1.0], [0.0, 0.0625, 0.25, 1.0]),
    ([0.25, 0.5, 0.125, 0.5], [0.0; 4]),
    ([0.0; 4], [0.25, 0.5, 0.125, 0.75]),
];

/// The calls of `blend_NAME` on `pairs`, after a first argument `selector` unless that is empty.
fn calls(
    name: &str,
    selector: &[f64],
    pairs: &[(Color, Color)],
    blend: impl Fn(Color, Color) -> Color,
) -> Vec<Case> {
    let call = |&(s, d): &(Color, Color)| {
        let arguments: Vec<_> =
            [selector, &s, &d].into_iter().filter(|a| !a.is_empty()).map(|a| Half.of(a)).collect();
        Case::new(format!("blend_{name}"), arguments, Half.of(&blend(s, d)))
    };
    pairs.iter().map(call).collect()
}

fn per_channel(channel: impl Fn(f64, f64) -> f64) -> impl Fn(Color, Color) -> Color {
    move |s, d| std::array::from_fn(|i| channel(s[i], d[i]))
}

pub fn porter_duff() -> Vec<Case> {
    // The source is weighted by k[0] + k[2] * da, and the destination by k[1] + k[3] * sa.
    let operators = [
        ("clear", [0.0, 0.0, 0.0, 0.0]),
        ("src", [1.0, 0.0, 0.0, 0.0]),
        ("dst", [0.0, 1.0, 0.0, 0.0]),
        ("src_over", [1.0, 1.0, 0.0, -1.0]),
        ("dst_over", [1.0, 1.0, -1.0, 0.0]),
        ("src_in", [0.0, 0.0, 1.0, 0.0]),
        ("dst_in", [0.0, 0.0, 0.0, 1.0]),
        ("src_out", [1.0, 0.0, -1.0, 0.0]),
        ("dst_out", [0.0, 1.0, 0.0, -1.0]),
        ("src_atop", [0.0, 1.0, 1.0, -1.0]),
        ("dst_atop", [1.0, 0.0, -1.0, 1.0]),
        ("xor", [1.0, 1.0, -1.0, -1.0]),
    ];
    let mut cases = Vec::new();
    for (name, k) in operators {
        let blend = |s: Color, d: Color| {
            std::array::from_fn(|i| s[i] * (k[0] + k[2] * d[3]) + d[i] * (k[1] + k[3] * s[3]))
        };
        cases.extend(calls(name, &[], &PAIRS[..3], blend));
        cases.extend(calls("porter_duff", &k, &PAIRS[..1], blend));
    }
    cases.extend(calls("plus", &[], &PAIRS[..3], per_channel(|s, d| (s + d).min(1.0))));
    cases.extend(calls("modulate", &[], &PAIRS[..3], per_channel(|s, d| s * d)));
    cases.extend(calls("screen", &[], &PAIRS[..3], per_channel(screen)));
    cases
}

/// Composites source-over, with `mix` giving the colour where source and destination overlap.
fn composite(s: Color, d: Color, mix: impl Fn(Rgb, Rgb) -> Rgb) -> Color {
    let (sa, da) = (s[3], d[3]);
    let straight = |[r, g, b, a]: Color| [r, g, b].map(|c| if a == 0.0 { 0.0 } else { c / a });
    let mixed = mix(straight(s), straight(d));
    let [r, g, b] = std::array::from_fn(|i| s[i] * (1.0 - da) + d[i] * (1.0 - sa) + sa * da * mixed[i]);
    [r, g, b, screen(sa, da)]
}

fn screen(s: f64, d: f64) -> f64 {
    s + d - s * d
}

fn hard_light(s: f64, d: f64) -> f64 {
    if s <= 0.5 { 2.0 * s * d } else { screen(2.0 * s - 1.0, d) }
}

fn soft_light(s: f64, d: f64) -> f64 {
    let lifted = if d <= 0.25 { ((16.0 * d - 12.0) * d + 4.0) * d } else { d.sqrt() };
    d + (2.0 * s - 1.0) * if s <= 0.5 { d * (1.0 - d) } else { lifted - d }
}

pub fn separable() -> Vec<Case> {
    type Mix = fn(f64, f64) -> f64;
    let overlay: Mix = |s, d| hard_light(d, s);
    // A division by zero gives infinity, which `min` turns into the standard's special case.
    let modes: [(&str, &[f64], Mix); 14] = [
        ("multiply", &[], |s, d| s * d),
        ("darken", &[], f64::min),
        ("lighten", &[], f64::max),
        ("difference", &[], |s, d| (s - d).abs()),
        ("exclusion", &[], |s, d| s + d - 2.0 * s * d),
        ("overlay", &[], overlay),
        ("hard_light", &[], hard_light),
        ("color_dodge", &[], |s, d| if d == 0.0 { 0.0 } else { (d / (1.0 - s)).min(1.0) }),
        ("color_burn", &[], |s, d| if d == 1.0 { 1.0 } else { 1.0 - ((1.0 - d) / s).min(1.0) }),
        ("soft_light", &[], soft_light),
        ("overlay", &[0.0], overlay),
        ("overlay", &[1.0], hard_light),
        ("darken", &[1.0], f64::min),
        ("darken", &[-1.0], f64::max),
    ];
    let mode = |(name, selector, mix): (&str, &[f64], Mix)| {
        calls(name, selector, &PAIRS, |s, d| composite(s, d, |s, d| std::array::from_fn(|i| mix(s[i], d[i]))))
    };
    modes.into_iter().flat_map(mode).collect()
}

fn luminosity([r, g, b]: Rgb) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn extremes([r, g, b]: Rgb) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn with_luminosity_of(color: Rgb, other: Rgb) -> Rgb {
    let target = luminosity(other);
    let shifted = color.map(|c| c + target - luminosity(color));
    let (low, high) = extremes(shifted);
    let lift = if low < 0.0 { target / (target - low) } else { 1.0 };
    let lower = if high > 1.0 { (1.0 - target) / (high - target) } else { 1.0 };
    shifted.map(|c| target + (c - target) * lift * lower)
}

fn with_saturation_of(color: Rgb, other: Rgb) -> Rgb {
    let ((low, high), (other_low, other_high)) = (extremes(color), extremes(other));
    color.map(|c| if high > low { (c - low) * (other_high - other_low) / (high - low) } else { 0.0 })
}

pub fn non_separable() -> Vec<Case> {
    type Mix = fn(Rgb, Rgb) -> Rgb;
    // Any nonzero component of the selector counts as 1.
    let modes: [(&str, [f64; 2], Mix); 4] = [
        ("hue", [0.0, 1.0], |s, d| with_luminosity_of(with_saturation_of(s, d), d)),
        ("saturation", [2.0, -0.5], |s, d| with_luminosity_of(with_saturation_of(d, s), d)),
        ("color", [0.0, 0.0], with_luminosity_of),
        ("luminosity", [1.0, 0.0], |s, d| with_luminosity_of(d, s)),
    ];
    let mut cases = Vec::new();
    for (name, selector, mix) in modes {
        cases.extend(calls(name, &[], &PAIRS, |s, d| composite(s, d, mix)));
        cases.extend(calls("hslc", &selector, &PAIRS[..2], |s, d| composite(s, d, mix)));
    }
    cases
}
