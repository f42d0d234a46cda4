//! Functions that treat each component alone.
//!
//! A row gives signatures, four sample values for each parameter, and the function of one component.
//! In a signature, `real` stands for both `float` and `half`. The suffix `N` stands for one to four
//! components, and `V` for two to four. A type without a suffix is a scalar beside vectors, and takes
//! its first sample.

use std::ops::Range;

use super::case::{Case, Scalar, Value};

type Samples = [f64; 4];

#[derive(Default)]
struct Table(Vec<Case>);

impl Table {
    fn add<const N: usize>(
        &mut self,
        function: &str,
        signatures: &[&str],
        samples: [Samples; N],
        component: impl Fn([f64; N]) -> f64,
    ) {
        for signature in signatures {
            let reals: &[_] = if signature.contains("real") { &["float", "half"] } else { &[""] };
            for real in reals {
                let signature = signature.replace("real", real);
                let (result, parameters) = signature.split_once('(').expect("a signature has parameters");
                let parameters: Vec<_> = parameters.trim_end_matches(')').split(", ").collect();
                assert_eq!(parameters.len(), N, "{function} needs samples for each parameter of {signature}");
                let is_wide = |i: usize| parameters[i].ends_with(['N', 'V']);

                // Every sample as a scalar, unless another signature does that, then each vector.
                let scalars = if parameters.iter().all(|ty| ty.ends_with('N')) { 4 } else { 0 };
                for lanes in (0..scalars).map(|i| i..i + 1).chain((2..=4).map(|n| 0..n)) {
                    let argument = |i: usize| {
                        value(parameters[i], &samples[i][if is_wide(i) { lanes.clone() } else { 0..1 }])
                    };
                    let at = |lane: usize| {
                        component(std::array::from_fn(|i| samples[i][if is_wide(i) { lane } else { 0 }]))
                    };
                    let results: Vec<_> = lanes.clone().map(at).collect();
                    self.0.push(Case::new(
                        function,
                        std::array::from_fn::<_, N, _>(argument),
                        value(result, &results),
                    ));
                }
            }
        }
    }

    fn unary(&mut self, function: &str, samples: Samples, component: fn(f64) -> f64) {
        self.add(function, &["realN(realN)"], [samples], |[x]| component(x));
    }

    /// Adds a function of one real that returns a real, and stores a second part in an `out` argument.
    /// That has the type `stored`, or else the type of the first argument.
    fn splitting(
        &mut self,
        function: &str,
        stored: Option<Scalar>,
        samples: Samples,
        parts: fn(f64) -> (f64, f64),
    ) {
        const LANES: [Range<usize>; 4] = [3..4, 0..2, 0..3, 0..4];
        for real in Scalar::REALS {
            for x in LANES.map(|lanes| &samples[lanes]) {
                let (returned, kept): (Vec<_>, Vec<_>) = x.iter().copied().map(parts).unzip();
                let stored = Some(stored.unwrap_or(real).of(&kept));
                self.0.push(Case { stored, ..Case::new(function, [real.of(x)], real.of(&returned)) });
            }
        }
    }
}

fn value(ty: &str, slots: &[f64]) -> Value {
    let name = ty.trim_end_matches(['N', 'V']);
    Scalar::ALL.into_iter().find(|scalar| scalar.name() == name).expect("a known type").of(slots)
}

pub fn trigonometry() -> Vec<Case> {
    let mut table = Table::default();
    let angles = [0.5, -1.0, 2.5, 0.0];
    let ratios = [0.5, -0.75, 0.125, 1.0];
    table.unary("radians", [180.0, -45.0, 10.0, 0.0], f64::to_radians);
    table.unary("degrees", angles, f64::to_degrees);
    table.unary("sin", angles, f64::sin);
    table.unary("cos", angles, f64::cos);
    table.unary("tan", angles, f64::tan);
    table.unary("asin", ratios, f64::asin);
    table.unary("acos", ratios, f64::acos);
    table.unary("atan", angles, f64::atan);
    let quadrants = [[1.0, 2.0, -0.5, -3.0], [2.0, -1.0, -4.0, 1.0]];
    table.add("atan", &["realN(realN, realN)"], quadrants, |[y, x]| y.atan2(x));
    table.0
}

pub fn exponentials() -> Vec<Case> {
    let mut table = Table::default();
    let signed = [0.5, -1.5, 2.25, 0.0];
    let positive = [0.25, 3.0, 10.0, 1.0];
    table.unary("exp", signed, f64::exp);
    table.unary("exp2", signed, f64::exp2);
    table.unary("log", positive, f64::ln);
    table.unary("log2", positive, f64::log2);
    table.unary("sqrt", positive, f64::sqrt);
    table.unary("inversesqrt", positive, |x| x.sqrt().recip());
    table.add("pow", &["realN(realN, realN)"], [positive, signed], |[x, y]| x.powf(y));
    table.unary("sinh", signed, f64::sinh);
    table.unary("cosh", signed, f64::cosh);
    table.unary("tanh", signed, f64::tanh);
    table.unary("asinh", signed, f64::asinh);
    table.unary("acosh", [1.5, 3.0, 10.0, 1.25], f64::acosh);
    table.unary("atanh", [0.5, -0.75, 0.125, 0.0], f64::atanh);
    table.0
}

pub fn rounding() -> Vec<Case> {
    let mut table = Table::default();
    let samples = [1.75, -1.75, -0.25, 3.0];
    let ties = [2.5, -3.5, 1.75, -0.25];
    table.unary("floor", samples, f64::floor);
    table.unary("ceil", samples, f64::ceil);
    table.unary("trunc", samples, f64::trunc);
    table.unary("fract", samples, |x| x - x.floor());
    table.unary("roundEven", ties, f64::round_ties_even);
    // `round` folds ties to even, and code means the same folded or not.
    table.unary("round", ties, f64::round_ties_even);
    let operands = [[7.5, -7.5, 7.5, -1.25], [2.0, 4.0, -2.0, -0.75]];
    table.add("mod", &["realN(realN, realN)", "realN(realN, real)"], operands, |[x, y]| {
        x - y * (x / y).floor()
    });
    table.splitting("modf", None, [1.75, -2.25, 3.0, -0.5], |x| (x.fract(), x.trunc()));
    table.splitting("frexp", Some(Scalar::Int), [12.0, -0.09375, 1.0, 640.0], |x| {
        let exponent = x.abs().log2().floor() + 1.0;
        (x / exponent.exp2(), exponent)
    });
    table.add("ldexp", &["realN(realN, intN)"], [samples, [3.0, -2.0, 0.0, 7.0]], |[x, n]| x * n.exp2());
    table.0
}

pub fn bounds() -> Vec<Case> {
    let mut table = Table::default();
    let sign = |x: f64| f64::from(x > 0.0) - f64::from(x < 0.0);
    table.add("abs", &["realN(realN)", "intN(intN)"], [[-3.0, 2.0, 0.0, -100.0]], |[x]| x.abs());
    table.add("sign", &["realN(realN)", "intN(intN)"], [[-3.0, 2.0, 0.0, -100.0]], |[x]| sign(x));
    table.unary("saturate", [0.25, -2.0, 1.5, 1.0], |x| x.clamp(0.0, 1.0));

    // The unsigned samples above 2^31 would be negative to a signed instruction.
    let families = [
        ("real", [-2.5, 4.0, 0.5, 9.0], [1.0, -3.0, 0.25, 2.0], [3.0, 3.5, 0.75, 8.0]),
        ("int", [-2.0, 4.0, 6.0, 9.0], [1.0, -3.0, -5.0, 2.0], [5.0, 3.0, 7.0, 8.0]),
        ("uint", [0.0, 4e9, 6.0, 3e9], [1.0, 3.0, 5.0, 3.5e9], [3.5e9, 9.0, 4e9, 4e9]),
    ];
    for (ty, x, low, high) in families {
        let binary = [format!("{ty}N({ty}N, {ty}N)"), format!("{ty}N({ty}N, {ty})")];
        let ternary = [format!("{ty}N({ty}N, {ty}N, {ty}N)"), format!("{ty}N({ty}N, {ty}, {ty})")];
        table.add("min", &[&binary[0], &binary[1]], [x, low], |[a, b]| a.min(b));
        table.add("max", &[&binary[0], &binary[1]], [x, low], |[a, b]| a.max(b));
        table.add("clamp", &[&ternary[0], &ternary[1]], [x, low, high], |[x, low, high]| x.clamp(low, high));
    }
    table.0
}

pub fn interpolation() -> Vec<Case> {
    let mut table = Table::default();
    let (from, to) = ([1.0, -2.0, 0.0, 4.0], [3.0, 6.0, 8.0, 5.0]);
    let blends = ["realN(realN, realN, realN)", "realN(realN, realN, real)"];
    table.add("mix", &blends, [from, to, [0.25, 1.0, -0.5, 2.0]], |[a, b, t]| a + (b - a) * t);

    let select = |[a, b, second]: [f64; 3]| if second == 0.0 { a } else { b };
    let choices = [1.0, 0.0, 0.0, 1.0];
    table.add("mix", &["realN(realN, realN, boolN)", "intN(intN, intN, boolN)"], [from, to, choices], select);
    table.add(
        "mix",
        &["boolN(boolN, boolN, boolN)"],
        [[0.0, 0.0, 1.0, 1.0], [1.0, 1.0, 0.0, 0.0], choices],
        select,
    );

    let steps = ["realN(realN, realN)", "realN(real, realN)"];
    table.add("step", &steps, [from, [1.0, -2.5, 0.5, 3.0]], |[edge, x]| f64::from(x >= edge));
    let ramps = ["realN(realN, realN, realN)", "realN(real, real, realN)"];
    table.add("smoothstep", &ramps, [from, to, [1.5, -3.0, 2.5, 7.0]], |[low, high, x]| {
        let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
        t * t * (3.0 - 2.0 * t)
    });
    table.add("fma", &blends[..1], [from, to, [0.5, 7.0, -1.0, 2.0]], |[a, b, c]| a * b + c);
    table.0
}

pub fn relations() -> Vec<Case> {
    type Relation = fn(&f64, &f64) -> bool;
    let relations: [(&str, Relation); 6] = [
        ("lessThan", f64::lt),
        ("lessThanEqual", f64::le),
        ("greaterThan", f64::gt),
        ("greaterThanEqual", f64::ge),
        ("equal", f64::eq),
        ("notEqual", f64::ne),
    ];
    let signed = ["boolV(realV, realV)", "boolV(intV, intV)", "boolV(shortV, shortV)"];
    let mut table = Table::default();
    for (name, relation) in relations {
        let compare = |[a, b]: [f64; 2]| f64::from(relation(&a, &b));
        table.add(name, &signed, [[-1.0, 2.0, 3.0, -4.0], [1.0, 2.0, -3.0, -5.0]], compare);
        table.add(name, &["boolV(uintV, uintV)"], [[1.0, 2.0, 4e9, 5.0], [3e9, 2.0, 3.0, 4.0]], compare);
        table.add(name, &["boolV(ushortV, ushortV)"], [[1.0, 2.0, 6e4, 5.0], [5e4, 2.0, 3.0, 4.0]], compare);
    }

    let bools = [[1.0, 0.0, 1.0, 0.0], [0.0, 0.0, 1.0, 1.0]];
    table.add("equal", &["boolV(boolV, boolV)"], bools, |[a, b]| f64::from(a == b));
    table.add("notEqual", &["boolV(boolV, boolV)"], bools, |[a, b]| f64::from(a != b));
    table.add("not", &["boolV(boolV)"], [bools[0]], |[a]| 1.0 - a);
    for v in [
        &[0.0, 0.0][..],
        &[1.0, 1.0],
        &[1.0, 0.0, 0.0],
        &[0.0, 0.0, 0.0, 1.0],
        &[1.0, 1.0, 1.0, 0.0],
        &[1.0; 4],
    ] {
        for (name, holds) in [("any", v.contains(&1.0)), ("all", !v.contains(&0.0))] {
            table.0.push(Case::new(name, [Scalar::Bool.of(v)], Scalar::Bool.of(&[holds.into()])));
        }
    }

    let special = [f64::NAN, f64::INFINITY, 1.5, f64::NEG_INFINITY];
    table.add("isnan", &["boolN(realN)"], [special], |[x]| x.is_nan().into());
    table.add("isinf", &["boolN(realN)"], [special], |[x]| x.is_infinite().into());
    table.0
}

pub fn bits() -> Vec<Case> {
    let mut table = Table::default();
    let word = |x: f64| x as i64 as u32;
    let floats = [1.0, -2.5, 0.15625, 0.0];
    let unsigned = floats.map(|x| f64::from((x as f32).to_bits()));
    let signed = floats.map(|x| f64::from((x as f32).to_bits() as i32));
    table.add("floatBitsToUint", &["uintN(floatN)"], [floats], |[x]| (x as f32).to_bits().into());
    table.add("floatBitsToInt", &["intN(floatN)"], [floats], |[x]| ((x as f32).to_bits() as i32).into());
    table.add("uintBitsToFloat", &["floatN(uintN)"], [unsigned], |[x]| f32::from_bits(word(x)).into());
    table.add("intBitsToFloat", &["floatN(intN)"], [signed], |[x]| f32::from_bits(word(x)).into());

    let lowest = |bits: u32| if bits == 0 { -1.0 } else { bits.trailing_zeros().into() };
    let highest = |bits: u32| bits.checked_ilog2().map_or(-1.0, f64::from);
    for (signature, samples) in
        [("intN(intN)", [44.0, -20.0, 0.0, -1.0]), ("intN(uintN)", [44.0, 4e9, 0.0, 1.0])]
    {
        table.add("bitCount", &[signature], [samples], |[x]| word(x).count_ones().into());
        table.add("findLSB", &[signature], [samples], |[x]| lowest(word(x)));
        table
            .add("findMSB", &[signature], [samples], |[x]| highest(if x < 0.0 { !word(x) } else { word(x) }));
    }
    table.0
}
