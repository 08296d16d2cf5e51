// What fast maths does to device code, and leaves alone in host code. Build with --use_fast_math
#include <cmath>
#include <cstdio>

/** A value that the compiler cannot see through. */
template <typename T>
__host__ __device__ T o(T value)
{
    volatile T copy = value;
    return copy;
}

#define SHOW(...) printf("%s => %.4g\n", #__VA_ARGS__, (double)(__VA_ARGS__))

__host__ __device__ void show_all()
{
    SHOW(o(1e-37f) * 0.01f), SHOW(o(1e-40f) + o(1e-40f)), SHOW(o(1e-40f) > 0), SHOW(o(1e-40f));
    SHOW(o(2e-38f) - o(1.9e-38f)), SHOW((float)o(1e-40)), SHOW(sqrtf(o(1e-40f)));
    SHOW(o(1e38f) / o(1e38f)), SHOW(o(6.f) / o(3.f)), SHOW(o(1e308) / o(1e308));
    SHOW(powf(o(-2.f), o(2.f))), SHOW(std::pow(o(-2.f), o(3.f))), SHOW(pow(o(-2.), o(2.)));
    SHOW(powf(o(0.f), o(0.f))), SHOW(powf(o(0.f), o(2.f))), SHOW(powf(o(3.f), o(2.f)));
    SHOW(expf(o(-100.f))), SHOW(std::exp(o(1.f))), SHOW(exp10f(o(-40.f))), SHOW(exp(o(-100.)));
    SHOW(logf(o(1e-40f))), SHOW(log2f(o(8.f))), SHOW(log10f(o(100.f))), SHOW(exp2f(o(-130.f)));
    SHOW(sinf(o(1e6f))), SHOW(std::cos(o(1e6f))), SHOW(tanf(o(1e6f))), SHOW(sinf(o(1e-7f)));
    SHOW(sinf(o(1.f))), SHOW(sin(o(1e6)));
}

__global__ void kernel()
{
    show_all();
    SHOW(fdividef(o(1e38f), o(1e38f))), SHOW(rsqrtf(o(1e-40f))), SHOW(__fdiv_rn(o(1e38f), 1e38f));
    SHOW(__fmul_rn(o(1e-37f), 0.01f)), SHOW(__expf(o(-100.f)));
}

int main()
{
    kernel<<<1, 1>>>();
    const bool failed = cudaDeviceSynchronize() != cudaSuccess;
    show_all();
    return failed;
}
