void mainImage(out vec4 color, in vec2 position) {
    color = texture(iChannel0, position / iResolution.xy) * sin(iTime);
}

void main() {
    vec4 color;
    mainImage(color, gl_FragCoord.xy);
    gl_FragColor = color;
}
