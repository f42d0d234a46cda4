//! The words of a report.

use sksl_eval::math::round_to_half;
use sksl_eval::{Cause, Finding, Number, Pixel, Use};
use sksl_syntax::{Diagnostic, Lint, Span, clipped};

use sksl_eval::Precision;

use crate::Witness;
use crate::observe::{Fault, Harm, Sighting};
use crate::trial::{Setting, Source};

/// The most uniforms that a note lists, and the most bytes of each one's values.
const MAX_LISTED: usize = 12;
const MAX_VALUES: usize = 40;

/// Fills in `lint`. `text` is that of the program.
pub(crate) fn report(lint: Diagnostic, sighting: &Sighting, text: &str) -> Diagnostic {
    let Sighting { ref fault, span, point: [x, y], share: [count, all] } = *sighting;
    let seen = format!("this is at ({x}, {y}); it happens at {count} of the {all} points that were tried");
    match *fault {
        Fault::Undefined(ref finding) => {
            let (message, label, cure) = undefined(finding, text);
            let lint = used_at(lint.message(message).primary(span, label), finding).note(seen);
            // A fix says the cure itself.
            if lint.fixes.is_empty() { lint.help(cure) } else { lint }
        }
        Fault::NotPremultiplied(color) => lint
            .message("`main` returns a colour that is not premultiplied")
            .primary(span, format!("this is {}, with a channel above its alpha", tuple(color)))
            .note(seen)
            .note("Skia takes the result as already multiplied by its alpha, so this one blends too brightly")
            .help(
                "multiply the colour by its alpha, as in `half4(rgb * a, a)`, or limit it with `min(rgb, a)`",
            ),
        Fault::Rounding(number, ref harm) => {
            let rounding = |number: f32| match round_to_half(number) {
                rounded if rounded.is_finite() => {
                    format!("16 bits make {} of {}", Number::from(rounded), Number::from(number))
                }
                _ => format!("{} is too large for 16 bits", Number::from(number)),
            };
            let lint = lint.primary(span, number.map_or("the error comes in here".to_owned(), rounding));
            let lint = match *harm {
                Harm::Undefined(ref finding) => {
                    let (message, label, _) = undefined(finding, text);
                    let lint = lint.message("the picture becomes undefined where `half` has 16 bits");
                    let is_same = matches!(finding.cause, Cause::Overflow(_)) && finding.origin == span;
                    if is_same {
                        lint
                    } else {
                        lint.secondary(finding.origin, format!("then {message}: {label}"))
                    }
                }
                Harm::Drift { full, half } => lint
                    .message("the picture changes where `half` has 16 bits")
                    .note(format!("the result turns from {} to {}", tuple(full), tuple(half))),
            };
            lint.note(seen).note(PHONES)
        }
    }
}

const PHONES: &str =
    "on most phones a `half` has about three digits, and ends at 65504; on a desktop it is a `float`";

/// The headline, the label and the cure.
fn undefined(finding: &Finding, text: &str) -> (String, String, &'static str) {
    let code = clipped(&text[finding.origin.range()]);
    match &finding.cause {
        Cause::Hazard(hazard, operands) => (hazard.message().to_owned(), operands.clone(), hazard.cure()),
        Cause::Division(dividend) => (
            "this divides by zero".to_owned(),
            format!("it comes to {dividend} / 0"),
            "keep the divisor from zero, as in `max(x, 0.0001)`, or choose another value with `?:` where it is zero",
        ),
        Cause::NotFinite(result, operands) => (
            "this has no finite value".to_owned(),
            format!(
                "a step of it gives {result}, from {}",
                Vec::from_iter(operands.iter().map(Number::to_string)).join(" and ")
            ),
            "keep the operands in range with `min` or `clamp`",
        ),
        Cause::Overflow(value) => {
            ("this overflows".to_owned(), format!("it comes to {value}"), "compute it as a `float`")
        }
        Cause::Unset => (
            format!("`{code}` is read before it is set"),
            "nothing has given it a value yet".to_owned(),
            "give the variable a value where it is declared; many devices start it at zero, but not all",
        ),
        Cause::NoOutput => (
            "`main` ends without setting its whole output".to_owned(),
            "a channel has no value yet".to_owned(),
            "assign all four channels on every path, or `discard` the pixel",
        ),
        Cause::NotHandedBack => (
            format!("this call leaves `{code}` without a value"),
            "the function returns without setting this `out` argument".to_owned(),
            "set the parameter on every path, or declare it `inout` to keep the old value",
        ),
    }
}

fn used_at(lint: Diagnostic, Finding { origin, used: (span, how), .. }: &Finding) -> Diagnostic {
    match how {
        Use::Branch if !touches(*span, *origin) => lint.secondary(*span, "it decides this"),
        Use::Branch => lint.note("the value decides a branch"),
        Use::Result => lint.note("the value reaches the result"),
    }
}

fn touches(a: Span, b: Span) -> bool {
    a.start < b.end && b.start < a.end
}

fn tuple(color: Pixel) -> String {
    let channels = color.map(|channel| Number::from((channel * 1000.0).round() / 1000.0).to_string());
    format!("({})", channels.join(", "))
}

/// Says which values the uniforms had that the user did not set.
pub(crate) fn with_values(diagnostic: Diagnostic, settings: &[Setting]) -> Diagnostic {
    let notes = [
        (Source::End, "from the end of a declared range: ", ""),
        (Source::Middle, "from the middle of a declared range: ", ""),
        (Source::Default, "by a declared default: ", ""),
        (
            Source::Guess,
            "by a guess: ",
            "; a comment such as `// skslc: range(0, 1)` after a uniform gives its real values",
        ),
    ];
    notes.into_iter().fold(diagnostic, |diagnostic, (source, before, after)| {
        let item = |Setting { name, values, .. }: &Setting| match values.split_at_checked(MAX_VALUES) {
            Some((start, _)) => format!("`{name}={start}...`"),
            None => format!("`{name}={values}`"),
        };
        let mut items = Vec::from_iter(settings.iter().filter(|setting| setting.source == source).map(item));
        if items.len() > MAX_LISTED {
            items.splice(MAX_LISTED.., ["...".to_owned()]);
        }
        if items.is_empty() {
            diagnostic
        } else {
            diagnostic.note(format!("{before}{}{after}", items.join(", ")))
        }
    })
}

/// The command line that shows `sighting`, given the `start` that draws the shader.
pub(crate) fn command(start: &[String], witness: &Witness) -> String {
    let mut words = start.to_vec();
    for (name, values) in &witness.uniforms {
        words.extend(["--uniform".to_owned(), format!("{name}={values}")]);
    }
    if witness.precision == Precision::Half {
        words.extend(["--precision", "half"].map(str::to_owned));
    }
    let [x, y] = witness.point;
    words.extend(["--probe".to_owned(), format!("{x:?},{y:?}")]);
    Vec::from_iter(words.iter().map(|word| quoted(word))).join(" ")
}

pub(crate) fn witness(settings: &[Setting], sighting: &Sighting) -> Witness {
    let chosen = settings.iter().filter(|setting| setting.source != Source::Default);
    Witness {
        point: sighting.point,
        uniforms: chosen.map(|setting| (setting.name.clone(), setting.values.clone())).collect(),
        precision: if sighting.lint() == Lint::HalfPrecision { Precision::Half } else { Precision::Full },
    }
}

/// `word` as a POSIX shell takes it.
fn quoted(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_=,./:+@".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
