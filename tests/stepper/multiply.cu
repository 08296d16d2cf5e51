// A tiled multiply of two 32 x 32 matrices, for the stepper. Its argument can take out a barrier
// (`no_first`, `no_second`), or put `zeros` among the data.
#include <cstring>

enum { TILE = 16, SIDE = 32 };

__global__ void multiply(const float *a, const float *b, float *c, bool first, bool second)
{
    __shared__ float left[TILE][TILE], right[TILE][TILE];
    const unsigned x = threadIdx.x, y = threadIdx.y;
    const unsigned row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
    float sum = 0;
    for (unsigned start = 0; start < SIDE; start += TILE) {
        left[y][x] = a[row * SIDE + start + x];
        right[y][x] = b[(start + y) * SIDE + column];
        if (first)
            __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += left[y][k] * right[k][x];
        if (second)
            __syncthreads();
    }
    c[row * SIDE + column] = sum;
}

static float *matrix(int period, int least)
{
    float values[SIDE * SIDE], *device;
    for (int i = 0; i < SIDE * SIDE; i++)
        values[i] = static_cast<float>(i % period + least);
    cudaMalloc(&device, sizeof values);
    cudaMemcpy(device, values, sizeof values, cudaMemcpyHostToDevice);
    return device;
}

int main(int argc, char **argv)
{
    const char *version = argc > 1 ? argv[1] : "";
    const int least = strcmp(version, "zeros") != 0;
    multiply<<<dim3(2, 2), dim3(TILE, TILE)>>>(matrix(7, least), matrix(3, least), matrix(1, 0),
                                               strcmp(version, "no_first") != 0,
                                               strcmp(version, "no_second") != 0);
}
