void main() {
    sk_FragColor = half4(gl_FragCoord.xy / 64.0, 0, 1);
    //                   ^^^^^^^^^^^^ error[E0103]: SkSL has no `gl_FragCoord`
}
