// A comment on the file.

// A comment on `main`.
void main() { sk_FragDepth = 0.5; }
//            ^^^^^^^^^^^^ error[E0201]: unknown name `sk_FragDepth`
// help: if this is for Vulkan or wgpu, and not for Skia, add `#extension skslc_vulkan : enable`
