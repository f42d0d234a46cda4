//! Values in a block: where a name such as `lights[2].colour` lies, and the numbers that `--uniform` puts there.
//!
//! Invariant: a value is a flat list of components, in the order of declaration, with matrices by columns.
//! Offsets and strides come from the reflection alone.

use sksl::reflection::{ArrayLength, Member, Scalar, Type};

use super::names;

/// A member of a block, or a part of one.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    member: &'a Member,
    offset: usize,
    /// That of `member`, unless this is one of its elements.
    length: ArrayLength,
    /// The distance between its elements, and the lengths of their own dimensions.
    stride: usize,
    inner_lengths: &'a [u32],
}

/// The most elements that an index can give an unsized array.
const MAX_UNSIZED: u32 = 1 << 16;

impl<'a> Place<'a> {
    pub fn new(member: &'a Member) -> Self {
        let (stride, inner_lengths) = (member.array_stride().unwrap_or(0) as usize, member.inner_lengths());
        Self {
            member,
            offset: member.offset() as usize,
            length: member.array_length(),
            stride,
            inner_lengths,
        }
    }

    /// Follows `path`, which is made of `[INDEX]` and `.FIELD`. `name` is what stands before it.
    pub fn follow(self, name: &str, path: &str) -> Result<Self, String> {
        let (ty, is_array) = (self.member.ty(), self.length != ArrayLength::Single);
        let (next, rest) =
            match (path.strip_prefix('[').and_then(|rest| rest.split_once(']')), path.strip_prefix('.')) {
                _ if path.is_empty() => return Ok(self),
                (Some((index, rest)), _) if is_array => {
                    let count = if let ArrayLength::Fixed(count) = self.length { count } else { MAX_UNSIZED };
                    let index = index.trim().parse().ok().filter(|&index: &u32| index < count);
                    let index =
                        index.ok_or_else(|| format!("an index of `{name}` is from 0 to {}", count - 1))?;
                    (self.element(index as usize), rest)
                }
                (_, Some(_)) if is_array => {
                    return Err(format!("`{name}` is an array; name an element, as in `{name}[0]{path}`"));
                }
                (_, Some(path)) if !ty.members().is_empty() => {
                    let (field, rest) = split_name(path);
                    let member =
                        ty.members().iter().find(|member| member.name() == field).ok_or_else(|| {
                            let known = Vec::from_iter(ty.members().iter().map(Member::name));
                            format!("`{name}` has no field `{field}`{}", names::hint(field, &known))
                        })?;
                    (self.field(member), rest)
                }
                _ => {
                    return Err(format!(
                        "`{name}` is a `{}`, which has no part `{path}` to set",
                        self.type_name()
                    ));
                }
            };
        next.follow(&format!("{name}{}", &path[..path.len() - rest.len()]), rest)
    }

    fn element(self, index: usize) -> Self {
        let offset = self.offset + index * self.stride;
        let [count, inner_lengths @ ..] = self.inner_lengths else {
            return Self { offset, length: ArrayLength::Single, ..self };
        };
        Self {
            offset,
            length: ArrayLength::Fixed(*count),
            stride: self.stride / *count as usize,
            inner_lengths,
            ..self
        }
    }

    fn field(self, member: &'a Member) -> Self {
        Self { offset: self.offset + member.offset() as usize, ..Self::new(member) }
    }

    fn type_name(self) -> String {
        let name = self.member.ty().name();
        let inner = String::from_iter(self.inner_lengths.iter().map(|count| format!("[{count}]")));
        match self.length {
            ArrayLength::Single => name.to_owned(),
            ArrayLength::Fixed(count) => format!("{name}[{count}]{inner}"),
            _ => format!("{name}[]{inner}"),
        }
    }

    /// Calls `visit` with the offset and type of each component. An unsized array has `elements` elements.
    fn visit(self, elements: usize, visit: &mut impl FnMut(usize, Scalar)) {
        let ty = self.member.ty();
        match (self.length, ty.scalar()) {
            (ArrayLength::Single, Some(scalar)) => {
                let stride = self.member.matrix_stride().unwrap_or(0);
                for column in 0..ty.columns() {
                    (0..ty.rows())
                        .for_each(|row| visit(self.offset + (column * stride + 4 * row) as usize, scalar));
                }
            }
            (ArrayLength::Single, None) => {
                ty.members().iter().for_each(|member| self.field(member).visit(0, visit))
            }
            (ArrayLength::Fixed(count), _) => {
                (0..count as usize).for_each(|index| self.element(index).visit(0, visit))
            }
            _ => (0..elements).for_each(|index| self.element(index).visit(0, visit)),
        }
    }

    /// The offset and the type of each component. An unsized array has one element.
    pub fn components(self) -> Vec<(usize, Scalar)> {
        let mut components = Vec::new();
        self.visit(1, &mut |offset, scalar| components.push((offset, scalar)));
        components
    }

    /// Stores `numbers`, as far as they reach.
    pub fn fill(self, bytes: &mut [u8], numbers: &[f64]) {
        let mut numbers = numbers.iter();
        self.visit(0, &mut |offset, scalar| {
            let word = numbers.next().map(|&number| {
                if is_float(scalar) { (number as f32).to_bits() } else { number as i64 as u32 }
            });
            bytes[offset..offset + 4].copy_from_slice(&word.unwrap_or(0).to_le_bytes());
        });
    }

    /// Stores the values in `text`, which the user gave for `name`. An unsized array makes `bytes` grow.
    pub fn set(self, bytes: &mut Vec<u8>, name: &str, text: &str) -> Result<(), String> {
        let is = format!("`{name}` is a `{}`", self.type_name());
        let mut words = Vec::new();
        for word in text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty()) {
            match word.strip_prefix('#') {
                Some(digits) => {
                    let channels = colour(digits, self.member.ty())
                        .map_err(|reason| format!("{is}, and `{word}` {reason}"))?;
                    words.extend(channels.iter().map(f32::to_string));
                }
                None => words.push(word.to_owned()),
            }
        }
        let inner_elements = self.inner_lengths.iter().product::<u32>() as usize;
        let (each, given) = (components(self.member.ty()) * inner_elements, words.len());
        let (wanted, or_more) = match self.length {
            ArrayLength::Single => (each, ""),
            ArrayLength::Fixed(count) => (each * count as usize, ""),
            _ if given > 0 && given % each == 0 => (given, ""),
            _ => (each, " for each element"),
        };
        if given != wanted {
            let values = if wanted == 1 { "value" } else { "values" };
            return Err(format!("{is}, which takes {wanted} {values}{or_more}, not {given}"));
        }
        let mut slots = Vec::new();
        self.visit(given / each, &mut |offset, scalar| slots.push((offset, scalar)));
        for ((offset, scalar), word) in slots.into_iter().zip(words) {
            let bits =
                parse(&word, scalar).map_err(|expected| format!("{is}, and `{word}` is not {expected}"))?;
            bytes.resize(bytes.len().max(offset + 4), 0);
            bytes[offset..offset + 4].copy_from_slice(&bits.to_le_bytes());
        }
        Ok(())
    }
}

/// The first name in a path, and the rest.
pub fn split_name(path: &str) -> (&str, &str) {
    path.split_at(path.find(['.', '[']).unwrap_or(path.len()))
}

pub fn is_float(scalar: Scalar) -> bool {
    matches!(scalar, Scalar::Float | Scalar::Half)
}

fn components(ty: &Type) -> usize {
    let packed = ty.members().last().map(|last| (last.skia_offset() + last.skia_size()) / 4);
    packed.unwrap_or(ty.columns() * ty.rows()) as usize
}

/// The bits of a component, or what was expected.
fn parse(word: &str, scalar: Scalar) -> Result<u32, &'static str> {
    match scalar {
        Scalar::Float | Scalar::Half => word
            .parse()
            .ok()
            .filter(|number: &f32| number.is_finite())
            .map(f32::to_bits)
            .ok_or("a finite number"),
        Scalar::Int | Scalar::Short => {
            word.parse().map(i32::cast_unsigned).or(Err("a whole number of 32 bits"))
        }
        Scalar::Bool => match word {
            "false" | "0" => Ok(0),
            "true" | "1" => Ok(1),
            _ => Err("`true` or `false`"),
        },
        _ => word.parse().or(Err("a whole number of 32 bits without a sign")),
    }
}

/// The channels of a colour as CSS writes it, not premultiplied, as Skia takes a colour uniform.
fn colour(digits: &str, ty: &Type) -> Result<Vec<f32>, &'static str> {
    if !ty.scalar().is_some_and(is_float) || ty.columns() > 1 || ty.rows() < 3 {
        return Err("is a colour, which needs a vector of three or four floats");
    }
    let digits: Option<Vec<u32>> = digits.chars().map(|digit| digit.to_digit(16)).collect();
    let mut channels: Vec<u32> = match digits.as_deref() {
        Some(short @ ([_, _, _] | [_, _, _, _])) => short.iter().map(|digit| digit * 17).collect(),
        Some(long) if matches!(long.len(), 6 | 8) => {
            long.chunks(2).map(|pair| pair[0] * 16 + pair[1]).collect()
        }
        _ => return Err("is not a colour such as `#ff8000` or `#ff800080`"),
    };
    if channels.len() > ty.rows() as usize {
        return Err("has an alpha");
    }
    channels.resize(ty.rows() as usize, 255);
    Ok(channels.iter().map(|&channel| channel as f32 / 255.0).collect())
}
