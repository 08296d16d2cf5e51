// Lesson 19: a filter of 3 x 3 weights on a picture, through a tile with a halo.
// Build it with nvcc, or with simcc if you have no GPU.
#include <cuda_runtime.h>
#include <stdio.h>
#include <stdlib.h>

//! [kernel]
const int TILE = 16;
__constant__ float weights[3][3];

// Each block of 16 x 16 threads makes one tile of the output. Pixels outside the picture are 0.
__global__ void filter(const float *input, float *output, int width, int height)
{
    // The halo is one pixel wide, so some threads load two pixels.
    __shared__ float tile[TILE + 2][TILE + 2];
    const int left = blockIdx.x * TILE, top = blockIdx.y * TILE;
    for (int i = threadIdx.y * TILE + threadIdx.x; i < (TILE + 2) * (TILE + 2); i += TILE * TILE) {
        const int row = i / (TILE + 2), column = i % (TILE + 2);
        const int x = left + column - 1, y = top + row - 1;
        const bool is_inside = x >= 0 && x < width && y >= 0 && y < height;
        tile[row][column] = is_inside ? input[y * width + x] : 0;
    }
    __syncthreads(); // The whole tile is stored before a thread reads its neighbours' pixels.

    float sum = 0;
    for (int down = 0; down < 3; down++) {
        for (int across = 0; across < 3; across++)
            sum += weights[down][across] * tile[threadIdx.y + down][threadIdx.x + across];
    }
    const int x = left + threadIdx.x, y = top + threadIdx.y;
    if (x < width && y < height)
        output[y * width + x] = sum;
}
//! [kernel]

// Ends the program with a message if a CUDA call failed.
void check(cudaError_t status, const char *what)
{
    if (status != cudaSuccess) {
        fprintf(stderr, "%s: %s\n", what, cudaGetErrorString(status));
        exit(1);
    }
}

//! [main]
int main()
{
    cudaDeviceProp gpu;
    check(cudaGetDeviceProperties(&gpu, 0), "cudaGetDeviceProperties");
    printf("Running on %s\n", gpu.name);

    // Sobel's filter measures how steeply the picture brightens towards the right.
    const float SOBEL[3][3] = {{-1, 0, 1}, {-2, 0, 2}, {-1, 0, 1}};
    const int WIDTH = 40, HEIGHT = 20;
    float input[HEIGHT][WIDTH], output[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            input[y][x] = x * x + 100 * y;
    }

    float *device_input, *device_output;
    check(cudaMalloc(&device_input, sizeof input), "cudaMalloc");
    check(cudaMalloc(&device_output, sizeof output), "cudaMalloc");
    check(cudaMemcpy(device_input, input, sizeof input, cudaMemcpyHostToDevice), "cudaMemcpy");
    check(cudaMemcpyToSymbol(weights, SOBEL, sizeof SOBEL), "cudaMemcpyToSymbol");

    const dim3 grid((WIDTH + TILE - 1) / TILE, (HEIGHT + TILE - 1) / TILE);
    filter<<<grid, dim3(TILE, TILE)>>>(device_input, device_output, WIDTH, HEIGHT);
    check(cudaGetLastError(), "the launch");
    check(cudaMemcpy(output, device_output, sizeof output, cudaMemcpyDeviceToHost), "cudaMemcpy");

    // Away from the edges, the result is 4 * ((x + 1)^2 - (x - 1)^2), which is 16 * x.
    int wrong = 0;
    for (int y = 1; y < HEIGHT - 1; y++) {
        for (int x = 1; x < WIDTH - 1; x++)
            wrong += output[y][x] != 16 * x;
    }

    check(cudaFree(device_input), "cudaFree");
    check(cudaFree(device_output), "cudaFree");
    printf("%s: %d of the inner pixels are wrong\n", wrong == 0 ? "PASS" : "FAIL", wrong);
    return wrong == 0 ? 0 : 1;
}
//! [main]
