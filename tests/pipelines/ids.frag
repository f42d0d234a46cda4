// Shows what ids.vert passes on.

layout(location=0) flat in int2 ids;
layout(location=1) flat in uint instanceTag;

void main() {
    sk_FragColor = half4(ids, instanceTag, 1);
}
