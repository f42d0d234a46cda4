// The parameter of main is a copy of sk_FragCoord.xy, and each return sets the colour.

half4 main(float2 position) {
    position -= 0.5;
    if (position.x == 1) {
        return half4(1, position.y, 0.5, 1);
    }
    return half4(position, sk_FragCoord.x - position.x, 1);
}
