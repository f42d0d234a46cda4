// Swizzles, stores to swizzles and constructors merge into one shuffle.
in float4 v;
out float4 result;

void main() {
    float4 turned = v.wzyx;
    turned.xy = turned.yx;
    result = float4(turned.xyz, 1);
}
