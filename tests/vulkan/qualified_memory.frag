#extension skslc_vulkan : enable
// refused: naga

layout(binding = 1) buffer Memory { volatile ivec4 counts; coherent readonly float sixteen; writeonly float last; };

void main() {
    counts = ivec4(1, 2, 3, 4);
    memoryBarrierBuffer();
    expect(atomicAdd(counts.y, 10) + atomicMax(counts[int(sixteen) - 14], 30), 5);
    memoryBarrier();
    expect(counts, ivec4(1, 12, 30, 4));
    precise float sum = sixteen * 0.5 + 1.0;
    last = sum;
}
