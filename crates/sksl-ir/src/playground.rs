//! The uniforms that GLSL playgrounds declare for their shaders.

use crate::Kind;

/// The name, type and array length of each, but for the channels.
const VALUES: [(&str, &str, Option<u32>); 11] = [
    ("iResolution", "float3", None),
    ("iTime", "float", None),
    ("iGlobalTime", "float", None),
    ("iTimeDelta", "float", None),
    ("iFrame", "int", None),
    ("iFrameRate", "float", None),
    ("iMouse", "float4", None),
    ("iDate", "float4", None),
    ("iSampleRate", "float", None),
    ("iChannelTime", "float", Some(4)),
    ("iChannelResolution", "float3", Some(4)),
];

const CHANNELS: [&str; 4] = ["iChannel0", "iChannel1", "iChannel2", "iChannel3"];

/// Their names.
pub fn implied_uniforms() -> impl Iterator<Item = &'static str> {
    VALUES.into_iter().map(|(name, ..)| name).chain(CHANNELS)
}

/// The type of the one that is called `name`, or of its elements with their number. A channel has none.
pub fn implied_type(name: &str) -> Option<(&'static str, Option<u32>)> {
    VALUES.into_iter().find(|&(value, ..)| value == name).map(|(_, ty, length)| (ty, length))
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
    let (ty, length) = implied_type(name)?;
    let dimension = length.map_or(String::new(), |length| format!("[{length}]"));
    Some(format!("uniform {ty} {name}{dimension};"))
}
