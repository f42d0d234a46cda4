//! The uniforms that GLSL playgrounds declare for their shaders.

use crate::Kind;

/// The name, type and dimension of each, but for the channels.
const VALUES: [(&str, &str, &str); 11] = [
    ("iResolution", "float3", ""),
    ("iTime", "float", ""),
    ("iGlobalTime", "float", ""),
    ("iTimeDelta", "float", ""),
    ("iFrame", "int", ""),
    ("iFrameRate", "float", ""),
    ("iMouse", "float4", ""),
    ("iDate", "float4", ""),
    ("iSampleRate", "float", ""),
    ("iChannelTime", "float", "[4]"),
    ("iChannelResolution", "float3", "[4]"),
];

const CHANNELS: [&str; 4] = ["iChannel0", "iChannel1", "iChannel2", "iChannel3"];

/// Their names.
pub fn implied_uniforms() -> impl Iterator<Item = &'static str> {
    VALUES.into_iter().map(|(name, ..)| name).chain(CHANNELS)
}

/// The number of the channel that is called `name`.
pub fn channel(name: &str) -> Option<usize> {
    CHANNELS.iter().position(|&channel| channel == name)
}

/// How a program of this `kind` would declare the one that is called `name`.
pub fn implied_declaration(name: &str, kind: Kind) -> Option<String> {
    if channel(name).is_some() {
        return Some(format!("uniform {} {name};", if kind.is_effect() { "shader" } else { "sampler2D" }));
    }
    let (_, ty, dimension) = VALUES.into_iter().find(|&(value, ..)| value == name)?;
    Some(format!("uniform {ty} {name}{dimension};"))
}
