// Physically based shading of a metallic-roughness material under point lights.
// Pairs with pbr.vert.

#version 450

const int MAX_LIGHTS = 8;
const float PI = 3.14159265;

struct Light {
    vec3 position;
    float range;
    vec3 colour;
    float intensity;
};

struct Surface {
    vec3 normal;
    vec3 diffuse;
    vec3 specular;  // reflectance when seen head on
    float roughness;
};

layout(set = 0, binding = 2) uniform Lighting {
    Light lights[MAX_LIGHTS];
    vec3 skyColour;
    int lightCount;
    vec3 groundColour;
    float exposure;
} lighting;

layout(set = 1, binding = 0) uniform texture2D colourMap;    // an sRGB texture; alpha cuts holes
layout(set = 1, binding = 1) uniform texture2D normalMap;    // in tangent space
layout(set = 1, binding = 2) uniform texture2D materialMap;  // occlusion, roughness, metalness
layout(set = 1, binding = 3) uniform sampler mapSampler;

layout(location = 0) in vec3 worldPosition;
layout(location = 1) in vec3 worldNormal;
layout(location = 2) in vec4 worldTangent;
layout(location = 3) in vec3 toEye;
layout(location = 4) in vec2 uv;
layout(location = 0) out vec4 fragColour;

// Takes a texel of the normal map into the world.
vec3 bendNormal(vec3 texel) {
    vec3 n = normalize(worldNormal);
    vec3 t = normalize(worldTangent.xyz - n * dot(n, worldTangent.xyz));
    mat3 frame = mat3(t, cross(n, t) * worldTangent.w, n);
    return normalize(frame * (2.0 * texel - 1.0));
}

// The GGX density of microfacets that face along the half vector.
float distribution(float nh, float alpha) {
    float k = alpha / (1.0 + nh * nh * (alpha * alpha - 1.0));
    return k * k / PI;
}

// Smith's height-correlated masking, with the denominator of the specular term folded in.
float visibility(float nl, float nv, float alpha) {
    float a2 = alpha * alpha;
    return 0.5 / (nl * sqrt(mix(nv * nv, 1.0, a2)) + nv * sqrt(mix(nl * nl, 1.0, a2)));
}

// Schlick's approximation of reflectance at an angle.
vec3 fresnel(vec3 headOn, float cosine) {
    return mix(headOn, vec3(1.0), pow(1.0 - clamp(cosine, 0.0, 1.0), 5.0));
}

// The light from one lamp that the surface sends along `v`.
vec3 shine(Light light, Surface surface, vec3 v) {
    vec3 offset = light.position - worldPosition;
    float reach = length(offset);
    vec3 l = offset / reach;
    float nl = dot(surface.normal, l);
    if (nl <= 0.0 || reach >= light.range) {
        return vec3(0.0);
    }

    vec3 h = normalize(l + v);
    float nv = max(dot(surface.normal, v), 0.001);
    float alpha = surface.roughness * surface.roughness;
    vec3 f = fresnel(surface.specular, dot(v, h));
    float gloss = distribution(clamp(dot(surface.normal, h), 0.0, 1.0), alpha) * visibility(nl, nv, alpha);

    // The inverse-square law, eased to zero at the lamp's range.
    float window = 1.0 - pow(reach / light.range, 4.0);
    float falloff = window * window / (reach * reach + 0.01);
    return (surface.diffuse * (1.0 - f) / PI + f * gloss) * light.colour * light.intensity * falloff * nl;
}

vec3 ambient(vec3 direction) {
    return mix(lighting.groundColour, lighting.skyColour, 0.5 + 0.5 * direction.y);
}

void main() {
    vec4 base = texture(sampler2D(colourMap, mapSampler), uv);
    vec3 material = texture(sampler2D(materialMap, mapSampler), uv).rgb;
    vec3 normal = bendNormal(texture(sampler2D(normalMap, mapSampler), uv).rgb);
    if (base.a < 0.5) {
        discard;
    }

    vec3 specular = mix(vec3(0.04), base.rgb, material.b);
    Surface surface = Surface(normal, base.rgb * (1.0 - material.b), specular, max(material.g, 0.05));
    vec3 v = normalize(toEye);

    vec3 colour = material.r * (surface.diffuse * ambient(normal) + specular * ambient(reflect(-v, normal)));
    for (int i = 0; i < min(lighting.lightCount, MAX_LIGHTS); i++) {
        colour += shine(lighting.lights[i], surface, v);
    }

    // The target is sRGB, so the result stays linear.
    fragColour = vec4(1.0 - exp(-lighting.exposure * colour), 1.0);
}
