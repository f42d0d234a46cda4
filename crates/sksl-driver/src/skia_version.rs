//! Releases of Skia, as callers name them.

use std::fmt;
use std::str::FromStr;

use sksl_ir::Release;

use crate::{UnknownName, unknown_name};

/// A release of Skia: a milestone from `m100` to `m151`, or what a version of Android carries, from `android-13`
/// to `android-16`. Any can be had from its name: `"android-14".parse()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SkiaVersion(pub(crate) Release);

impl SkiaVersion {
    /// The number of its milestone, such as 112 for `android-14`.
    pub fn milestone(self) -> u32 {
        self.0.milestone().into()
    }
}

/// The name that `--skia` takes.
impl fmt::Display for SkiaVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.name())
    }
}

impl FromStr for SkiaVersion {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        Release::all().find(|release| release.name() == name).map(Self).ok_or_else(|| {
            let android = Vec::from_iter(Release::all_android().map(Release::name)).join(", ");
            let [oldest, newest] = [Release::OLDEST, Release::NEWEST].map(Release::name);
            unknown_name(format!(
                "unknown version of Skia `{name}`; expected {android}, or a milestone from {oldest} to {newest}, \
                 which also stands for all later ones"
            ))
        })
    }
}
