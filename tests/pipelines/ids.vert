// A point on a target of 4 by 3, in the column of its vertex and the row of its instance.

layout(location=0) in uint tag;
layout(location=0) flat out int2 ids;
layout(location=1) flat out uint instanceTag;

noinline int2 currentIds() { return int2(sk_VertexID, sk_InstanceID); }

void main() {
    ids = currentIds();
    instanceTag = tag;
    sk_Position = float4((float2(ids) + 0.5) / float2(2, 1.5) - 1, 0, 1);
    sk_PointSize = 1;
}
