// The same bytes, with more and more arithmetic for each.
constexpr int N = 1 << 24, THREADS = 256;

//! [kernel]
template <int Degree>
__global__ void polynomial(float2 *values)
{
    float2 *mine = &values[blockIdx.x * blockDim.x + threadIdx.x];
    const float2 x = *mine;
    float2 sum = {1, 1};
    for (int power = 0; power < Degree; power++)
        sum = {sum.x * x.x + 1, sum.y * x.y + 1};
    *mine = sum;
}
//! [kernel]

int main()
{
    float2 *values;
    cudaMalloc(&values, N * sizeof(float));
    cudaMemset(values, 0, N * sizeof(float));
    polynomial<2><<<N / 2 / THREADS, THREADS>>>(values);
    cudaMemset(values, 0, N * sizeof(float));
    polynomial<16><<<N / 2 / THREADS, THREADS>>>(values);
    cudaMemset(values, 0, N * sizeof(float));
    polynomial<256><<<N / 2 / THREADS, THREADS>>>(values);
    cudaFree(values);
}
