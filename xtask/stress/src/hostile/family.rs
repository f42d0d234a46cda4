//! What a family is, and the pieces that its sources are made of.

/// A family of hostile sources.
pub struct Family {
    /// What it is.
    pub name: &'static str,
    /// The source with `n` of whatever it repeats.
    pub make: fn(usize) -> String,
}

impl Family {
    /// The member that is nearly `bytes` long, and no longer.
    pub fn of_size(&self, bytes: usize) -> String {
        let (mut count, mut source) = (100, (self.make)(100));
        for attempt in 0.. {
            if attempt > 3 && source.len() <= bytes || count == 0 {
                break;
            }
            count = (count as f64 * bytes as f64 / source.len() as f64 * 0.999) as usize;
            source = (self.make)(count);
        }
        source
    }
}

pub(super) const fn family(name: &'static str, make: fn(usize) -> String) -> Family {
    Family { name, make }
}

pub(super) fn each(n: usize, piece: impl Fn(usize) -> String) -> String {
    (0..n).map(piece).collect()
}

/// A fragment program with `globals`, whose `main` works on `x` and `i`.
pub(super) fn program(globals: &str, body: &str) -> String {
    format!(
        "uniform float u; uniform int k;\n{globals}\n\
         void main() {{ float x = u; int i = k;\n{body}\nsk_FragColor = half4(x, i, 0, 1); }}\n"
    )
}

pub(super) fn body(body: String) -> String {
    program("", &body)
}

pub(super) fn nested(open: &str, core: &str, close: &str, n: usize) -> String {
    format!("{}{core}{}", open.repeat(n), close.repeat(n))
}

/// Functions `f0` to `fn`, of which each after the first has the body `calls`, with `F` for the one before.
pub(super) fn call_chain(n: usize, header: &str, first: &str, calls: &str) -> String {
    let define = |at: usize, body: &str| format!("{} {{ {body} }}\n", header.replace('F', &format!("f{at}")));
    define(0, first) + &each(n, |at| define(at + 1, &calls.replace('F', &format!("f{at}"))))
}
