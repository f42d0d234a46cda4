// Derivatives of linear functions, which coarse and fine differences agree on.

layout(location=0) out float4 scalars;
layout(location=1) out float4 vectors;
layout(location=2) out float4 others;

void main() {
    float2 p = sk_FragCoord.xy;
    float plane = 2 * p.x - 3 * p.y;
    float2 planes = float2(p.x, 4 * p.x - 2 * p.y);
    half2 small = half2(p) * half2(0.5, -0.25);

    // Taken here, where every pixel of a quad runs, and used only in a branch.
    float slope = dFdx(p.x * 7);
    scalars = float4(dFdx(plane), dFdy(plane), fwidth(plane), 7);
    if (p.x < 1) scalars.w = slope;

    vectors = float4(dFdx(planes), dFdy(planes));
    others = float4(fwidth(planes), dFdx(small).x, dFdy(small.y));
}
