// Blocks cannot share a binding; other resources get a warning.

layout(set=1, binding=0) uniform A { int a; };
layout(set=2, binding=0) uniform B { int b; };
layout(set=1, binding=0) buffer C { int c; };
//            ^^^^^^^^^ error[E0703]: `A` and `C` both have set 1, binding 0
layout(binding=1) sampler2D d;
layout(binding=1) sampler2D e;
//     ^^^^^^^^^ warning[shared-binding]: `d` and `e` both have set 0, binding 1
layout(binding=2) uniform F { int f; };
layout(set=0, binding=2) uniform G { int g; };
//            ^^^^^^^^^ warning[shared-binding]: `F` and `G` both have set 0, binding 2
