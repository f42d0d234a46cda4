//! The vocabulary of modifiers and layout qualifiers.

macro_rules! flags {
    (
        sksl { $($flag:ident $bit:literal $text:literal,)* }
        vulkan { $($added:ident $added_bit:literal $added_text:literal,)* }
    ) => {
        bitflags::bitflags! {
            /// A set of modifier keywords. `inout` is `IN | OUT`.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
            pub struct Flags: u32 {
                $(#[doc = concat!("`", $text, "`")] const $flag = 1 << $bit;)*
                $(#[doc = concat!("`", $added_text, "`")] const $added = 1 << $added_bit;)*
            }
        }

        impl Flags {
            /// The keywords in the set, separated by spaces.
            pub fn text(self) -> String {
                let all = [$((Self::$flag, $text),)* $((Self::$added, $added_text),)*];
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

            /// The flag that `word` stands for only with the Vulkan extension.
            pub fn from_vulkan_keyword(word: &str) -> Option<Self> {
                match word {
                    $($added_text => Some(Self::$added),)*
                    "shared" => Some(Self::WORKGROUP),
                    _ => None,
                }
            }
        }
    };
}

flags! {
    sksl {
        CONST 0 "const", UNIFORM 1 "uniform", IN 2 "in", OUT 3 "out",
        FLAT 4 "flat", NOPERSPECTIVE 5 "noperspective",
        HIGHP 6 "highp", MEDIUMP 7 "mediump", LOWP 8 "lowp",
        READONLY 9 "readonly", WRITEONLY 10 "writeonly", BUFFER 11 "buffer",
        WORKGROUP 12 "workgroup", PIXEL_LOCAL 13 "pixel_local",
        INLINE 14 "inline", NOINLINE 15 "noinline",
        PURE 16 "$pure", ES3 17 "$es3", EXPORT 18 "$export",
    }
    vulkan {
        SMOOTH 19 "smooth", CENTROID 20 "centroid", SAMPLE 21 "sample",
        INVARIANT 22 "invariant", PRECISE 23 "precise",
        COHERENT 24 "coherent", VOLATILE 25 "volatile", RESTRICT 26 "restrict",
    }
}

impl Flags {
    /// The precision qualifiers.
    pub const PRECISION: Self = Self::HIGHP.union(Self::MEDIUMP).union(Self::LOWP);
    /// The access qualifiers.
    pub const ACCESS: Self = Self::READONLY.union(Self::WRITEONLY);
    /// All that can be said of the memory of a buffer or an image.
    pub const MEMORY: Self = Self::ACCESS.union(Self::COHERENT).union(Self::VOLATILE).union(Self::RESTRICT);
    /// How a value varies across a primitive.
    pub const INTERPOLATION: Self = Self::FLAT.union(Self::NOPERSPECTIVE).union(Self::SMOOTH);
    /// Where in a pixel it is taken.
    pub const SAMPLING: Self = Self::CENTROID.union(Self::SAMPLE);

    /// Whether they say `out` and not `inout`, so that a parameter starts without a value.
    pub fn is_out_only(self) -> bool {
        self & (Self::IN | Self::OUT) == Self::OUT
    }
}

macro_rules! qualifiers {
    (
        valued { $($valued:ident $valued_text:literal,)* }
        bare { $($bare:ident $bare_text:literal,)* }
        formats { $($format:ident $format_text:literal,)* }
    ) => {
        /// A word inside `layout(...)`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Qualifier {
            $(#[doc = concat!("`", $valued_text, "=N`")] $valued,)*
            $(#[doc = concat!("`", $bare_text, "`")] $bare,)*
            /// The pixel format of a storage texture.
            Format(PixelFormat),
        }

        /// The pixel formats, in the order of SPIR-V's numbers for them, which start at 1.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum PixelFormat {
            $(#[doc = concat!("`", $format_text, "`")] $format,)*
        }

        impl Qualifier {
            /// Every qualifier.
            pub const ALL: &[Self] = &[$(Self::$valued,)* $(Self::$bare,)* $(Self::Format(PixelFormat::$format),)*];

            /// The qualifier as written.
            pub fn text(self) -> &'static str {
                match self {
                    $(Self::$valued => $valued_text,)*
                    $(Self::$bare => $bare_text,)*
                    $(Self::Format(PixelFormat::$format) => $format_text,)*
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
                    $($format_text => Some(Self::Format(PixelFormat::$format)),)*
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
        LocalSizeXId "local_size_x_id", LocalSizeYId "local_size_y_id", LocalSizeZId "local_size_z_id",
        ConstantId "constant_id", Align "align",
    }
    bare {
        OriginUpperLeft "origin_upper_left", BlendSupportAllEquations "blend_support_all_equations",
        Vulkan "vulkan", Metal "metal", WebGpu "webgpu", Direct3d "direct3d", PushConstant "push_constant",
        Color "color",
        Std140 "std140", Std430 "std430", RowMajor "row_major", ColumnMajor "column_major",
        EarlyFragmentTests "early_fragment_tests", DepthAny "depth_any", DepthGreater "depth_greater",
        DepthLess "depth_less", DepthUnchanged "depth_unchanged",
    }
    formats {
        Rgba32f "rgba32f", Rgba16f "rgba16f", R32f "r32f", Rgba8 "rgba8", Rgba8Snorm "rgba8_snorm",
        Rg32f "rg32f", Rg16f "rg16f", R11fG11fB10f "r11f_g11f_b10f", R16f "r16f",
        Rgba16 "rgba16", Rgb10A2 "rgb10_a2", Rg16 "rg16", Rg8 "rg8", R16 "r16", R8 "r8",
        Rgba16Snorm "rgba16_snorm", Rg16Snorm "rg16_snorm", Rg8Snorm "rg8_snorm",
        R16Snorm "r16_snorm", R8Snorm "r8_snorm",
        Rgba32i "rgba32i", Rgba16i "rgba16i", Rgba8i "rgba8i", R32i "r32i",
        Rg32i "rg32i", Rg16i "rg16i", Rg8i "rg8i", R16i "r16i", R8i "r8i",
        Rgba32ui "rgba32ui", Rgba16ui "rgba16ui", Rgba8ui "rgba8ui", R32ui "r32ui", Rgb10A2ui "rgb10_a2ui",
        Rg32ui "rg32ui", Rg16ui "rg16ui", Rg8ui "rg8ui", R16ui "r16ui", R8ui "r8ui",
    }
}

impl Qualifier {
    /// The qualifiers that name a graphics API.
    pub const BACKENDS: [Self; 4] = [Self::Vulkan, Self::Metal, Self::WebGpu, Self::Direct3d];
    /// The workgroup's size in x, y and z.
    pub const LOCAL_SIZES: [Self; 3] = [Self::LocalSizeX, Self::LocalSizeY, Self::LocalSizeZ];
    /// The specialisation constants that give it.
    pub const LOCAL_SIZE_IDS: [Self; 3] = [Self::LocalSizeXId, Self::LocalSizeYId, Self::LocalSizeZId];
    /// What a fragment program can promise of the depth that it writes.
    pub const DEPTHS: [Self; 4] = [Self::DepthAny, Self::DepthGreater, Self::DepthLess, Self::DepthUnchanged];

    /// The pixel format, if it is one.
    pub fn as_format(self) -> Option<PixelFormat> {
        if let Self::Format(format) = self { Some(format) } else { None }
    }

    /// Whether only the Vulkan extension has it.
    pub fn needs_extension(self) -> bool {
        use Qualifier::*;
        match self {
            Location | Index | Offset | InputAttachmentIndex | Binding | Set | Texture | Sampler
            | Builtin => false,
            LocalSizeX | LocalSizeY | LocalSizeZ | OriginUpperLeft | BlendSupportAllEquations => false,
            Vulkan | Metal | WebGpu | Direct3d | PushConstant | Color => false,
            LocalSizeXId | LocalSizeYId | LocalSizeZId | ConstantId | Align => true,
            Std140 | Std430 | RowMajor | ColumnMajor => true,
            EarlyFragmentTests | DepthAny | DepthGreater | DepthLess | DepthUnchanged => true,
            Format(format) => {
                !matches!(format, PixelFormat::Rgba8 | PixelFormat::Rgba32f | PixelFormat::R32f)
            }
        }
    }
}

impl PixelFormat {
    /// The format as written.
    pub fn text(self) -> &'static str {
        Qualifier::Format(self).text()
    }
}
