// The masks are scalars in SkSL and arrays in SPIR-V. The target has one sample.

void main() {
    sk_SampleMask = sk_SampleMaskIn & 1;
    sk_SampleMask |= 2;
    sk_FragColor = half4(sk_SampleMaskIn & 1, sk_SampleMask, 0, 1);
}
