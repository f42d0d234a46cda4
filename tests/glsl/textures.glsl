// Each texel of a channel has its x, its y from the top, and a number for the channel.
vec4 corner(sampler2D image, vec2 at) { return texture(image, at / vec2(textureSize(image, 0))); }
float tag(sampler2D image) { return corner(image, vec2(0.5)).b; }

bool check(int unused) {
    vec2 uv = vec2(0.375, 0.5), slope = dFdx(uv);
    return corner(iChannel0, vec2(1.5, 0.5)).xy == vec2(1, 2) && tag(iChannel0) == 2.0 && tag(iChannel1) == 3.0
        && texelFetch(iChannel1, ivec2(3, 2), 0).xy == vec2(3, 0)
        && textureGrad(iChannel0, uv, slope, dFdy(uv)).xy == vec2(1, 1)
        && textureProj(iChannel0, vec3(2.0 * uv, 2)).xy == vec2(1, 1)
        && textureProjOffset(iChannel0, vec4(4.0 * uv, 9, 4), ivec2(1, 0)).x == 2.0
        && textureLodOffset(iChannel0, uv, 0.0, ivec2(1, 0)).x == 2.0;
}

void mainImage(out vec4 color, vec2 p) {
    color = check(int(p.x + p.y)) ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1);
}
