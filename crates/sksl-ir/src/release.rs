//! The releases of Skia that an effect may have to load in, and the versions of Android that carry them.

use std::fmt;

/// Each version of Android that can load an effect, with the oldest milestone that it has shipped.
const ANDROID: [(u8, u8); 4] = [(13, 100), (14, 112), (15, 128), (16, 135)];

/// A milestone of Skia, named by its number or by a version of Android.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Release {
    milestone: u8,
    android: Option<u8>,
}

impl Release {
    /// The first whose rules are known.
    pub const OLDEST: Self = Self::numbered(100);
    /// The one whose verdict the checker gives.
    pub const NEWEST: Self = Self::numbered(151);
    /// The first Android with `RuntimeShader`.
    pub(crate) const FIRST_ANDROID: Self = Self { milestone: ANDROID[0].1, android: Some(ANDROID[0].0) };
    /// A release that many toolkits still carry.
    pub(crate) const RECENT: Self = Self::numbered(144);

    /// The milestone with this number.
    pub(crate) const fn numbered(milestone: u8) -> Self {
        Self { milestone, android: None }
    }

    /// Every release whose rules are known, by each of its names.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::all_android().chain((Self::OLDEST.milestone..=Self::NEWEST.milestone).map(Self::numbered))
    }

    /// Those of Android, oldest first.
    pub fn all_android() -> impl Iterator<Item = Self> {
        ANDROID.into_iter().map(|(version, milestone)| Self { milestone, android: Some(version) })
    }

    /// The number of its milestone.
    pub const fn milestone(self) -> u8 {
        self.milestone
    }

    /// The version of Android, if it was named by one.
    pub fn android(self) -> Option<u8> {
        self.android
    }

    /// The name that `--skia` takes.
    pub fn name(self) -> String {
        self.android.map_or_else(|| format!("m{}", self.milestone), |version| format!("android-{version}"))
    }
}

/// The release as the subject of a sentence.
impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.android {
            Some(version) => write!(f, "Android {version}"),
            None => write!(f, "Skia m{}", self.milestone),
        }
    }
}
