// Inputs, outputs and buffers are not reported.

layout(binding=0) uniform Camera { float4x4 view; };
//                        ^^^^^^ warning[unused-uniform]: the uniform block `Camera` is never used
layout(binding=1) uniform Light { half4 colour; };
layout(binding=2) sampler2D albedo;
//                          ^^^^^^ warning[unused-uniform]: the sampler `albedo` is never used
layout(binding=3) buffer Log { int count; };
layout(location=0) in half2 uv;
layout(location=1) out half4 glow;

void main() {
    switch (int(colour.a)) {
        case 0: half level = 1; sk_FragColor = half4(level); break;
        default: half spare = 2;
        //            ^^^^^ warning[unused-variable]: the variable `spare` is never used
    }
}
