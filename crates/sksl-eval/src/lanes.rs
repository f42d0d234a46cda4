//! A register: one 32-bit word for each pixel of a batch.
//!
//! Invariant: a `bool` is a word of all ones or all zeros, so it is also a mask.

/// How many pixels are run at once. More spread the cost of reading an instruction, and waste more where
/// their paths differ.
pub(crate) const LANES: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Lanes(pub [u32; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0; LANES]);

    /// A plain loop that is always inlined, so that it is vectorised for the caller's instruction set.
    #[inline(always)]
    pub fn from_fn<T: Word>(mut value: impl FnMut(usize) -> T) -> Self {
        let mut lanes = Self::ZERO;
        for lane in 0..LANES {
            lanes.0[lane] = value(lane).to_word();
        }
        lanes
    }

    #[inline(always)]
    pub fn get<T: Word>(&self, lane: usize) -> T {
        T::from_word(self.0[lane])
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) != 0
    }

    /// The lanes that are not zero.
    pub fn active(&self) -> impl Iterator<Item = usize> {
        (0..LANES).filter(|&lane| self.0[lane] != 0)
    }
}

/// A meaning that a word can have.
pub(crate) trait Word: Copy {
    fn from_word(word: u32) -> Self;
    fn to_word(self) -> u32;
}

macro_rules! words {
    ($($ty:ty: $from:expr, $to:expr;)*) => {$(
        impl Word for $ty {
            #[inline(always)]
            fn from_word(word: u32) -> Self {
                $from(word)
            }

            #[inline(always)]
            fn to_word(self) -> u32 {
                $to(self)
            }
        }
    )*};
}

words! {
    u32: u32::from, u32::from;
    i32: u32::cast_signed, i32::cast_unsigned;
    f32: f32::from_bits, f32::to_bits;
    bool: |word| word != 0, |is_true| u32::from(is_true).wrapping_neg();
}
