// An array takes a location for each element.

layout(location=0) in float4 pair[2];
layout(location=1) in float clash;
//                          ^^^^^ error[E0804]: the location of `clash` is taken
layout(location=2) in float next;
layout(location=0) out half4 color;
//                           ^^^^^ error[E0804]: the location of `color` is taken
void main() { sk_FragColor = half4(1); }
