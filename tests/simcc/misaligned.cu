/** @file
 *  A vector needs more alignment than its elements do. The argument picks the access. */
__global__ void access(float *values, int kind)
{
    float4 local = {};
    if (kind == 0)
        local = *(float4 *)(values + 2); // FAULT
    if (kind == 1)
        *(float4 *)(values + 1) = local; // FAULT
    if (kind == 2)
        *(int2 *)(values + 1) = make_int2(1, 2); // FAULT
    if (kind == 3)
        local = __ldg((const float4 *)(values + 2)); // FAULT
    *(float3 *)(values + 1) = make_float3(local.x, 2, 3);
    *(float2 *)(values + 2) = make_float2(1, 2);
}

int main(int, char **arguments)
{
    float *values;
    cudaMalloc(&values, 64);
    cudaMemset(values, 0, 64);
    access<<<1, 1>>>(values, atoi(arguments[1]));
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
