uniform sampler2D image;
in float2 uv;

void main() {
    sk_FragColor = texture(image, uv);
    //             ^^^^^^^ error[E0201]: a fragment program has no function `texture`
}
