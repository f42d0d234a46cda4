//! The vocabulary of modifiers and layout qualifiers.

macro_rules! flags {
    ($($flag:ident $bit:literal $text:literal,)*) => {
        bitflags::bitflags! {
            /// A set of modifier keywords. `inout` is `IN | OUT`.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            pub struct Flags: u32 {
                $(#[doc = concat!("`", $text, "`")] const $flag = 1 << $bit;)*
            }
        }

        impl Flags {
            /// The keywords in the set, separated by spaces.
            pub fn text(self) -> String {
                let all = [$((Self::$flag, $text)),*];
                let present = all.into_iter().filter(|&(flag, _)| self.contains(flag));
                let words: Vec<_> = present.map(|(_, word)| word).collect();
                words.join(" ").replace("in out", "inout")
            }

            /// The flags that `word` stands for.
            #[inline]
            pub fn from_keyword(word: &str) -> Option<Self> {
                match word {
                    $($text => Some(Self::$flag),)*
                    "inout" => Some(Self::IN | Self::OUT),
                    _ => None,
                }
            }
        }
    };
}

flags! {
    CONST 0 "const", UNIFORM 1 "uniform", IN 2 "in", OUT 3 "out",
    FLAT 4 "flat", NOPERSPECTIVE 5 "noperspective",
    HIGHP 6 "highp", MEDIUMP 7 "mediump", LOWP 8 "lowp",
    READONLY 9 "readonly", WRITEONLY 10 "writeonly", BUFFER 11 "buffer",
    WORKGROUP 12 "workgroup", PIXEL_LOCAL 13 "pixel_local",
    INLINE 14 "inline", NOINLINE 15 "noinline",
    PURE 16 "$pure", ES3 17 "$es3", EXPORT 18 "$export",
}

impl Flags {
    /// The precision qualifiers.
    pub const PRECISION: Self = Self::HIGHP.union(Self::MEDIUMP).union(Self::LOWP);
    /// The access qualifiers.
    pub const ACCESS: Self = Self::READONLY.union(Self::WRITEONLY);

    /// Whether they say `out` and not `inout`, so that a parameter starts without a value.
    pub fn is_out_only(self) -> bool {
        self & (Self::IN | Self::OUT) == Self::OUT
    }
}

macro_rules! qualifiers {
    (valued { $($valued:ident $valued_text:literal,)* } bare { $($bare:ident $bare_text:literal,)* }) => {
        /// A word inside `layout(...)`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Qualifier {
            $(#[doc = concat!("`", $valued_text, "=N`")] $valued,)*
            $(#[doc = concat!("`", $bare_text, "`")] $bare,)*
        }

        impl Qualifier {
            /// Every qualifier.
            pub const ALL: &[Self] = &[$(Self::$valued,)* $(Self::$bare,)*];

            /// The qualifier as written.
            pub fn text(self) -> &'static str {
                match self {
                    $(Self::$valued => $valued_text,)*
                    $(Self::$bare => $bare_text,)*
                }
            }

            /// Whether it is written with `=N`.
            pub fn takes_value(self) -> bool {
                matches!(self, $(Self::$valued)|*)
            }

            /// The qualifier that is written so.
            pub fn from_text(text: &str) -> Option<Self> {
                match text {
                    $($valued_text => Some(Self::$valued),)*
                    $($bare_text => Some(Self::$bare),)*
                    _ => None,
                }
            }
        }
    };
}

qualifiers! {
    valued {
        Location "location", Index "index", Offset "offset", InputAttachmentIndex "input_attachment_index",
        Binding "binding", Set "set", Texture "texture", Sampler "sampler", Builtin "builtin",
        LocalSizeX "local_size_x", LocalSizeY "local_size_y", LocalSizeZ "local_size_z",
    }
    bare {
        OriginUpperLeft "origin_upper_left", BlendSupportAllEquations "blend_support_all_equations",
        Vulkan "vulkan", Metal "metal", WebGpu "webgpu", Direct3d "direct3d", PushConstant "push_constant",
        Rgba8 "rgba8", Rgba32f "rgba32f", R32f "r32f", Color "color",
    }
}

impl Qualifier {
    /// The qualifiers that name a graphics API.
    pub const BACKENDS: [Self; 4] = [Self::Vulkan, Self::Metal, Self::WebGpu, Self::Direct3d];
    /// The pixel formats of storage textures.
    pub const FORMATS: [Self; 3] = [Self::Rgba8, Self::Rgba32f, Self::R32f];
    /// The workgroup's size in x, y and z.
    pub const LOCAL_SIZES: [Self; 3] = [Self::LocalSizeX, Self::LocalSizeY, Self::LocalSizeZ];
}
