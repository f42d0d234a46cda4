// Physically based shading of a metallic-roughness material under point lights.
// Pairs with pbr.vert.

const int MAX_LIGHTS = 8;
const float PI = 3.14159265;

struct Light {
    float3 position;
    float range;
    float3 colour;
    float intensity;
};

struct Surface {
    float3 normal;
    float3 diffuse;
    float3 specular;  // reflectance when seen head on
    float roughness;
};

layout(set = 0, binding = 2) uniform Lighting {
    Light lights[MAX_LIGHTS];
    float3 skyColour;
    int lightCount;
    float3 groundColour;
    float exposure;
} lighting;

layout(set = 1, binding = 0) sampler2D colourMap;    // an sRGB texture; alpha cuts holes
layout(set = 1, binding = 1) sampler2D normalMap;    // in tangent space
layout(set = 1, binding = 2) sampler2D materialMap;  // occlusion, roughness, metalness

layout(location = 0) in float3 worldPosition;
layout(location = 1) in float3 worldNormal;
layout(location = 2) in float4 worldTangent;
layout(location = 3) in float3 toEye;
layout(location = 4) in float2 uv;

// Takes a texel of the normal map into the world.
float3 bendNormal(float3 texel) {
    float3 n = normalize(worldNormal);
    float3 t = normalize(worldTangent.xyz - n * dot(n, worldTangent.xyz));
    float3x3 frame = float3x3(t, cross(n, t) * worldTangent.w, n);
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
float3 fresnel(float3 headOn, float cosine) {
    return mix(headOn, float3(1.0), pow(1.0 - saturate(cosine), 5.0));
}

// The light from one lamp that the surface sends along `v`.
float3 shine(Light light, Surface surface, float3 v) {
    float3 offset = light.position - worldPosition;
    float reach = length(offset);
    float3 l = offset / reach;
    float nl = dot(surface.normal, l);
    if (nl <= 0.0 || reach >= light.range) {
        return float3(0.0);
    }

    float3 h = normalize(l + v);
    float nv = max(dot(surface.normal, v), 0.001);
    float alpha = surface.roughness * surface.roughness;
    float3 f = fresnel(surface.specular, dot(v, h));
    float gloss = distribution(saturate(dot(surface.normal, h)), alpha) * visibility(nl, nv, alpha);

    // The inverse-square law, eased to zero at the lamp's range.
    float window = 1.0 - pow(reach / light.range, 4.0);
    float falloff = window * window / (reach * reach + 0.01);
    return (surface.diffuse * (1.0 - f) / PI + f * gloss) * light.colour * light.intensity * falloff * nl;
}

float3 ambient(float3 direction) {
    return mix(lighting.groundColour, lighting.skyColour, 0.5 + 0.5 * direction.y);
}

void main() {
    float4 base = sample(colourMap, uv);
    float3 material = sample(materialMap, uv).rgb;
    float3 normal = bendNormal(sample(normalMap, uv).rgb);
    if (base.a < 0.5) {
        discard;
    }

    float3 specular = mix(float3(0.04), base.rgb, material.b);
    Surface surface = Surface(normal, base.rgb * (1.0 - material.b), specular, max(material.g, 0.05));
    float3 v = normalize(toEye);

    float3 colour = material.r * (surface.diffuse * ambient(normal) + specular * ambient(reflect(-v, normal)));
    for (int i = 0; i < min(lighting.lightCount, MAX_LIGHTS); i++) {
        colour += shine(lighting.lights[i], surface, v);
    }

    // The target is sRGB, so the result stays linear.
    sk_FragColor = half4(1.0 - exp(-lighting.exposure * colour), 1.0);
}
