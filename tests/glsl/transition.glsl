uniform bool reverse; // = false

vec4 mainImage(vec2 uv) {
    float share = reverse ? progress : 1.0 - progress;
    return mix(getFromColor(uv), getToColor(uv), share) / (3.0 * ratio);
}

vec4 transition(vec2 uv) { return mainImage(uv); }
