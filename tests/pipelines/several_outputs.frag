// Outputs can be read, written in parts, written by functions and passed as out-arguments.

layout(location=2) out float4 third;
layout(location=1) out half4 second;

noinline void reverseIntoSecond() { second = sk_FragColor.abgr; }

void finish(inout float2 pair) { pair = float2(0, pair.y + 4); }

void main() {
    sk_FragColor.rg = half2(1, 2);
    sk_FragColor.ba = sk_FragColor.rg + 2;
    reverseIntoSecond();
    second *= 2;
    third = float4(5);
    finish(third.zw);
    if (sk_FragCoord.x < 1) return;
    third = float4(0);
}
