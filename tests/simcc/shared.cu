/** @file
 *  Every way to declare shared memory. Each kernel has its threads swap values through it, in
 *  several blocks, so a variable that is private to a thread or common to blocks gives it away. */
#include "expect.cuh"

enum { BLOCKS = 6, THREADS = 2 };

static __device__ int mine()
{
    return 10 * blockIdx.x + threadIdx.x;
}

static __device__ void swap_through(volatile int *cells, int *out)
{
    cells[threadIdx.x] = mine();
    __syncthreads();
    out[THREADS * blockIdx.x + threadIdx.x] = cells[1 - threadIdx.x];
}

__global__ void several_in_one_line(int *out)
{
    static volatile __shared__ int scalar, grid[3][THREADS], *volatile pointer;
    static_assert(sizeof grid == 24 && sizeof scalar == 4, "sizes are kept");
    if (threadIdx.x == 0) {
        scalar = 2;
        pointer = grid[scalar];
    }
    __syncthreads();
    swap_through(pointer, out);
}

// clang-format off
__global__ void qualifier_last(int *out) { extern int __shared__ dynamic[]; swap_through(dynamic, out); }
// clang-format on

__global__ void dynamic_arrays_overlap(int *out)
{
    extern __shared__ __align__(16) unsigned char bytes[];
    extern __shared__ int words[];
    if ((void *)bytes == words && (size_t)bytes % 16 == 0)
        swap_through(words, out);
}

__global__ void unnamed_type(int *out)
{
    alignas(64) __shared__ union {
        int cells[THREADS];
        double other;
    } storage;
    swap_through(storage.cells, out);
}

template <class T, int Count>
struct Storage {
    struct Cells {
        T cells[Count];
    };
    __device__ operator T *()
    {
        extern __shared__ int raw[];
        return (T *)raw;
    }
};

template <int Count>
__device__ int *own_cells()
{
    __device__ __shared__ typename Storage<int, Count>::Cells storage;
    return storage.cells;
}

__global__ void in_templates(int *out)
{
    const int *const first = own_cells<2>();
    if (first == own_cells<2>() && first != own_cells<3>())
        swap_through(own_cells<2>(), out);
}

__global__ void through_a_conversion(int *out)
{
    swap_through(Storage<int, 1>(), out);
}

__global__ void after_a_case_label(int *out)
{
    switch (blockIdx.x % 2) {
    case 0:
        __shared__ int cells[THREADS];
        swap_through(cells, out);
        break;
    default:
        swap_through(cells, out);
    }
}

__global__ void jumped_over(int *out)
{
    if (!out)
        goto done;
    __shared__ int cells[THREADS];
    swap_through(cells, out);
done:;
}

__global__ void in_a_lambda(int *out)
{
    __shared__ int cells[THREADS];
    [=] { swap_through(cells, out); }();
}

__shared__ int everywhere[THREADS];
extern __shared__ int declared_twice[];
extern __shared__ int declared_twice[];
namespace space {
__shared__ int cells[THREADS];
}

struct Holder {
    int everywhere;
};

static __device__ int as_parameter(const Holder *everywhere)
{
    return everywhere->everywhere;
}

__global__ void at_file_scope(int *out)
{
    int check = 0;
    for (int everywhere = 0; everywhere < 3; everywhere++)
        check += everywhere;
    {
        const Holder everywhere = {4};
        check += as_parameter(&everywhere);
    }
    {
        int first = 1, everywhere = 2;
        check += first * everywhere;
    }
    if (check == 9 && +::everywhere != +space::cells)
        swap_through(everywhere, out);
}

__global__ void in_a_namespace(int *out)
{
    swap_through(space::cells, out);
}

__global__ void dynamic_at_file_scope(int *out)
{
    swap_through(declared_twice, out);
}

__global__ void hides_file_scope(int *out)
{
    __shared__ int everywhere[THREADS + 1];
    static_assert(sizeof everywhere == 12, "this is the local one");
    swap_through(everywhere, out);
}

int main()
{
    void (*const kernels[])(int *) = {several_in_one_line, qualifier_last, dynamic_arrays_overlap,
                                      unnamed_type,        in_templates,   through_a_conversion,
                                      after_a_case_label,  jumped_over,    in_a_lambda,
                                      at_file_scope,       in_a_namespace, dynamic_at_file_scope,
                                      hides_file_scope};
    int *out;
    cudaMalloc(&out, BLOCKS * THREADS * sizeof *out);
    for (const auto kernel : kernels) {
        cudaMemset(out, -1, BLOCKS * THREADS * sizeof *out);
        kernel<<<BLOCKS, THREADS, THREADS * sizeof(int)>>>(out);
        for (int i = 0; i < BLOCKS * THREADS; i++)
            EXPECT(fetch(out + i), 10 * (i / THREADS) + 1 - i % THREADS);
    }
    return verdict();
}
