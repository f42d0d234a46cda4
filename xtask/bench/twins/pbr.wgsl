// Physically based shading of a metallic-roughness material under point lights.
// Pairs with pbr.vert.

const MAX_LIGHTS = 8;
const PI = 3.14159265;

struct Light {
    position: vec3f,
    range: f32,
    colour: vec3f,
    intensity: f32,
}

struct Surface {
    normal: vec3f,
    diffuse: vec3f,
    specular: vec3f,  // reflectance when seen head on
    roughness: f32,
}

struct Lighting {
    lights: array<Light, MAX_LIGHTS>,
    skyColour: vec3f,
    lightCount: i32,
    groundColour: vec3f,
    exposure: f32,
}

@group(0) @binding(2) var<uniform> lighting: Lighting;

@group(1) @binding(0) var colourMap: texture_2d<f32>;    // an sRGB texture; alpha cuts holes
@group(1) @binding(1) var normalMap: texture_2d<f32>;    // in tangent space
@group(1) @binding(2) var materialMap: texture_2d<f32>;  // occlusion, roughness, metalness
@group(1) @binding(3) var mapSampler: sampler;

struct Varyings {
    @location(0) worldPosition: vec3f,
    @location(1) worldNormal: vec3f,
    @location(2) worldTangent: vec4f,
    @location(3) toEye: vec3f,
    @location(4) uv: vec2f,
}

// Takes a texel of the normal map into the world.
fn bendNormal(in: Varyings, texel: vec3f) -> vec3f {
    let n = normalize(in.worldNormal);
    let t = normalize(in.worldTangent.xyz - n * dot(n, in.worldTangent.xyz));
    let frame = mat3x3f(t, cross(n, t) * in.worldTangent.w, n);
    return normalize(frame * (2.0 * texel - 1.0));
}

// The GGX density of microfacets that face along the half vector.
fn distribution(nh: f32, alpha: f32) -> f32 {
    let k = alpha / (1.0 + nh * nh * (alpha * alpha - 1.0));
    return k * k / PI;
}

// Smith's height-correlated masking, with the denominator of the specular term folded in.
fn visibility(nl: f32, nv: f32, alpha: f32) -> f32 {
    let a2 = alpha * alpha;
    return 0.5 / (nl * sqrt(mix(nv * nv, 1.0, a2)) + nv * sqrt(mix(nl * nl, 1.0, a2)));
}

// Schlick's approximation of reflectance at an angle.
fn fresnel(headOn: vec3f, cosine: f32) -> vec3f {
    return mix(headOn, vec3f(1.0), pow(1.0 - saturate(cosine), 5.0));
}

// The light from one lamp that the surface sends along `v`.
fn shine(in: Varyings, light: Light, surface: Surface, v: vec3f) -> vec3f {
    let offset = light.position - in.worldPosition;
    let reach = length(offset);
    let l = offset / reach;
    let nl = dot(surface.normal, l);
    if nl <= 0.0 || reach >= light.range {
        return vec3f(0.0);
    }

    let h = normalize(l + v);
    let nv = max(dot(surface.normal, v), 0.001);
    let alpha = surface.roughness * surface.roughness;
    let f = fresnel(surface.specular, dot(v, h));
    let gloss = distribution(saturate(dot(surface.normal, h)), alpha) * visibility(nl, nv, alpha);

    // The inverse-square law, eased to zero at the lamp's range.
    let window = 1.0 - pow(reach / light.range, 4.0);
    let falloff = window * window / (reach * reach + 0.01);
    return (surface.diffuse * (1.0 - f) / PI + f * gloss) * light.colour * light.intensity * falloff * nl;
}

fn ambient(direction: vec3f) -> vec3f {
    return mix(lighting.groundColour, lighting.skyColour, 0.5 + 0.5 * direction.y);
}

@fragment
fn main(in: Varyings) -> @location(0) vec4f {
    let base = textureSample(colourMap, mapSampler, in.uv);
    let material = textureSample(materialMap, mapSampler, in.uv).rgb;
    let normal = bendNormal(in, textureSample(normalMap, mapSampler, in.uv).rgb);
    if base.a < 0.5 {
        discard;
    }

    let specular = mix(vec3f(0.04), base.rgb, material.b);
    let surface = Surface(normal, base.rgb * (1.0 - material.b), specular, max(material.g, 0.05));
    let v = normalize(in.toEye);

    var colour = material.r * (surface.diffuse * ambient(normal) + specular * ambient(reflect(-v, normal)));
    for (var i = 0; i < min(lighting.lightCount, MAX_LIGHTS); i++) {
        colour += shine(in, lighting.lights[i], surface, v);
    }

    // The target is sRGB, so the result stays linear.
    return vec4f(1.0 - exp(-lighting.exposure * colour), 1.0);
}
