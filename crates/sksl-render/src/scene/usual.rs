//! The uniforms that playgrounds and toolkits fill in: the resolution, the time and their relatives.
//!
//! Invariant: both the name and the type must fit, so a `float size` is left to the user.

use sksl::reflection::{ArrayLength, Member};

use super::values::is_float;
use crate::Size;

/// What a uniform is filled in with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Usual {
    /// The size of the picture.
    Resolution,
    /// That of the first image.
    ImageResolution,
    /// Those of a playground's four channels.
    ChannelResolution,
    /// In seconds.
    Time,
    /// The seconds between two frames.
    TimeDelta,
    /// The number of the frame.
    Frame,
    /// The frames in a second.
    FrameRate,
    /// `sk_RTFlip`, which says that rows count from the top.
    Flip,
}

/// What the usual uniforms tell of one picture.
#[derive(Clone, Copy)]
pub struct Moment {
    pub size: Size,
    /// That of the shader's first image.
    pub image_size: Size,
    /// Those of `iChannel0` to `iChannel3`.
    pub channel_sizes: [Size; 4],
    pub time: f64,
    pub fps: f64,
}

impl Usual {
    /// Names are compared without case and underscores, and with or without a prefix `i` or `u`. The name of
    /// one of the fused `children` may stand first.
    pub(super) fn of(member: &Member, children: &[String]) -> Option<Self> {
        let ty = member.ty();
        let scalar = ty.scalar().filter(|_| ty.columns() == 1)?;
        let with_name = |name: &str| {
            Some(match (name, ty.rows(), member.array_length()) {
                ("resolution" | "size", 2 | 3, ArrayLength::Single) => Self::Resolution,
                ("imageresolution", 2 | 3, ArrayLength::Single) => Self::ImageResolution,
                ("channelresolution", 3, ArrayLength::Fixed(_)) => Self::ChannelResolution,
                ("time" | "globaltime", 1, ArrayLength::Single) if is_float(scalar) => Self::Time,
                ("timedelta", 1, ArrayLength::Single) if is_float(scalar) => Self::TimeDelta,
                ("frame", 1, ArrayLength::Single) => Self::Frame,
                ("framerate", 1, ArrayLength::Single) => Self::FrameRate,
                ("skrtflip", 2, ArrayLength::Single) => Self::Flip,
                _ => return None,
            })
        };
        let own = children.iter().filter_map(|child| member.name().strip_prefix(child)?.strip_prefix('_'));
        let name = own.min_by_key(|own| own.len()).unwrap_or(member.name()).replace('_', "").to_lowercase();
        with_name(&name).or_else(|| with_name(name.strip_prefix(['i', 'u'])?))
    }

    pub(super) fn moves(self) -> bool {
        matches!(self, Self::Time | Self::Frame)
    }

    /// Its components. A `float2` takes only the first two of a size.
    pub(super) fn numbers(self, moment: &Moment) -> Vec<f64> {
        let size = |[width, height]: Size| [width.into(), height.into(), 1.0];
        match self {
            Self::Resolution => size(moment.size).into(),
            Self::ImageResolution => size(moment.image_size).into(),
            Self::ChannelResolution => moment.channel_sizes.map(size).concat(),
            Self::Time => vec![moment.time],
            Self::TimeDelta => vec![1.0 / moment.fps],
            Self::Frame => vec![(moment.time * moment.fps).round()],
            Self::FrameRate => vec![moment.fps],
            Self::Flip => vec![0.0, 1.0],
        }
    }
}
