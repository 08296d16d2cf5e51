// Kernels that wait for arithmetic of several kinds, or for a thread's own memory.
#include "../timing.cuh"

template <typename T>
__global__ void horner(const T *in, T *out, int degree)
{
    const T x = in[global_index()];
    T y = 1;
    for (int i = 0; i < degree; i++)
        y = y * x + (T)0.5;
    out[global_index()] = y;
}

__global__ void continued_fraction(const float *in, float *out, int depth)
{
    const float x = in[global_index()] + 1;
    float y = 1;
    for (int i = 0; i < depth; i++)
        y = 1 + x / y;
    out[global_index()] = y;
}

__global__ void power_modulo(unsigned *out, unsigned modulus, int steps)
{
    unsigned y = global_index();
    for (int i = 0; i < steps; i++)
        y = (y * 75 + 74) % modulus;
    out[global_index()] = y;
}

static void time_recurrence()
{
    const int n = 1 << 19;
    float *in = fractions(n), *out = zeros<float>(n);
    double *wide_in = fractions<double>(n), *wide_out = zeros<double>(n);
    TIME("float", horner<<<n / 256, 256>>>(in, out, 512));
    TIME("double", horner<<<n / 256, 256>>>(wide_in, wide_out, 512));
    TIME("one-warp", horner<<<1, 32>>>(in, out, 100000));
    TIME("divide", continued_fraction<<<n / 256, 256>>>(in, out, 256));
    TIME("modulo", power_modulo<<<n / 256, 256>>>((unsigned *)out, 65537, 256));
}

enum function { SINE, FAST_SINE, EXPONENTIAL, POWER, DOUBLE_SINE };

template <function F>
__global__ void iterate(const float *in, float *out)
{
    float x = in[global_index()];
    for (int i = 0; i < 64; i++) {
        if (F == SINE)
            x = sinf(x) + .3f;
        if (F == FAST_SINE)
            x = __sinf(x) + .3f;
        if (F == EXPONENTIAL)
            x = expf(-x);
        if (F == POWER)
            x = powf(x + 1, .7f);
        if (F == DOUBLE_SINE)
            x = (float)sin(x + .3);
    }
    out[global_index()] = x;
}

static void time_functions()
{
    const int n = 1 << 19;
    float *in = fractions(n), *out = zeros<float>(n);
    TIME("sinf", iterate<SINE><<<n / 256, 256>>>(in, out));
    TIME("fast-sinf", iterate<FAST_SINE><<<n / 256, 256>>>(in, out));
    TIME("expf", iterate<EXPONENTIAL><<<n / 256, 256>>>(in, out));
    TIME("powf", iterate<POWER><<<n / 256, 256>>>(in, out));
    TIME("double-sin", iterate<DOUBLE_SINE><<<n / 256, 256>>>(in, out));
}

template <typename T>
__global__ void mandelbrot(int *turns, int side, int most)
{
    const int x = global_index(), y = blockIdx.y * blockDim.y + threadIdx.y;
    const T real = 3 * (T)x / side - 2, imaginary = 3 * (T)y / side - (T)1.5;
    T a = 0, b = 0;
    int turn = 0;
    for (; turn < most && a * a + b * b < 4; turn++) {
        const T next = a * a - b * b + real;
        b = 2 * a * b + imaginary;
        a = next;
    }
    turns[y * side + x] = turn;
}

static void time_mandelbrot()
{
    const int side = 1024;
    int *turns = zeros<int>(side * side);
    const dim3 grid(side / 16, side / 16), block(16, 16);
    TIME("float", mandelbrot<float><<<grid, block>>>(turns, side, 512));
    TIME("double", mandelbrot<double><<<grid, block>>>(turns, side, 512));
}

template <bool Fast>
__device__ void attract(float4 me, float4 other, float3 *force)
{
    const float x = other.x - me.x, y = other.y - me.y, z = other.z - me.z;
    const float square = x * x + y * y + z * z + .01f;
    const float inverse = Fast ? rsqrtf(square) : 1 / sqrtf(square);
    const float strength = other.w * inverse * inverse * inverse;
    force->x += x * strength;
    force->y += y * strength;
    force->z += z * strength;
}

template <bool Fast>
__global__ void forces(const float4 *bodies, float3 *out, int n)
{
    const float4 me = bodies[global_index()];
    float3 force = {};
    for (int j = 0; j < n; j++)
        attract<Fast>(me, bodies[j], &force);
    out[global_index()] = force;
}

__global__ void forces_by_tiles(const float4 *bodies, float3 *out, int n)
{
    __shared__ float4 tile[128];
    const float4 me = bodies[global_index()];
    float3 force = {};
    for (int first = 0; first < n; first += 128) {
        tile[threadIdx.x] = bodies[first + threadIdx.x];
        __syncthreads();
        for (int j = 0; j < 128; j++)
            attract<true>(me, tile[j], &force);
        __syncthreads();
    }
    out[global_index()] = force;
}

static void time_bodies()
{
    const int n = 8192;
    auto *bodies = (float4 *)fractions(4 * n);
    auto *out = zeros<float3>(n);
    TIME("sqrtf", forces<false><<<n / 128, 128>>>(bodies, out, n));
    TIME("rsqrtf", forces<true><<<n / 128, 128>>>(bodies, out, n));
    TIME("tiles", forces_by_tiles<<<n / 128, 128>>>(bodies, out, n));
}

// Each run of `width` threads takes one of four sides.
__global__ void four_sides(float *out, int width, int steps)
{
    float x = threadIdx.x;
    switch (global_index() / width % 4) {
    case 0:
        for (int i = 0; i < steps; i++)
            x = x * .5f + 1;
        break;
    case 1:
        for (int i = 0; i < steps; i++)
            x = x * .25f + 2;
        break;
    case 2:
        for (int i = 0; i < steps; i++)
            x = x * .75f + 3;
        break;
    default:
        for (int i = 0; i < steps; i++)
            x = x * .125f + 4;
    }
    out[global_index()] = x;
}

static void time_branches()
{
    const int n = 1 << 20;
    float *out = zeros<float>(n);
    TIME("by-warp", four_sides<<<n / 256, 256>>>(out, 32, 256));
    TIME("by-lane", four_sides<<<n / 256, 256>>>(out, 1, 256));
}

// With Known, nvcc can keep the array in registers.
template <bool Known>
__global__ void own_counters(const int *in, int *out, int steps)
{
    int counters[32] = {};
    unsigned state = in[global_index()];
    for (int i = 0; i < steps; i++)
        for (int j = 0; j < 32; j++) {
            state = state * 1664525 + 1013904223;
            counters[Known ? j : state >> 27] += (int)(state >> 30);
        }
    int best = 0;
    for (int j = 0; j < 32; j++)
        best = max(best, counters[j]);
    out[global_index()] = best;
}

static void time_own_array()
{
    const int n = 1 << 18;
    int *in = device_array<int>(n, scramble), *out = zeros<int>(n);
    TIME("registers", own_counters<true><<<n / 256, 256>>>(in, out, 8));
    TIME("local-memory", own_counters<false><<<n / 256, 256>>>(in, out, 8));
}

__constant__ float constant_table[1024];

__global__ void read_constant(float *out, int spread)
{
    float sum = 0;
    for (int i = 0; i < 256; i++)
        sum += constant_table[(i + threadIdx.x * spread) % 1024];
    out[global_index()] = sum;
}

__global__ void read_banks(float *out, int stride)
{
    __shared__ float table[2048];
    for (int i = threadIdx.x; i < 2048; i += blockDim.x)
        table[i] = i;
    __syncthreads();
    float sum = 0;
    for (int i = 0; i < 256; i++)
        sum += table[(i + threadIdx.x * stride) % 2048];
    out[global_index()] = sum;
}

static void time_table()
{
    const int n = 1 << 18;
    float *out = zeros<float>(n);
    TIME("constant-same", read_constant<<<n / 256, 256>>>(out, 0));
    TIME("constant-apart", read_constant<<<n / 256, 256>>>(out, 1));
    TIME("shared-stride-1", read_banks<<<n / 256, 256>>>(out, 1));
    TIME("shared-stride-32", read_banks<<<n / 256, 256>>>(out, 32));
}

int main(int, char **arguments)
{
    family(arguments, "recurrence", time_recurrence);
    family(arguments, "functions", time_functions);
    family(arguments, "mandelbrot", time_mandelbrot);
    family(arguments, "bodies", time_bodies);
    family(arguments, "branches", time_branches);
    family(arguments, "own-array", time_own_array);
    family(arguments, "table", time_table);
}
