// Exercise 44 (Hunt, lesson 19): Heat, step by step
//
// A box holds size.x * size.y * size.z temperatures, with x changing fastest. In one step, each
// cell inside the box becomes the mean of what its six neighbours held before that step. The cells
// on the box's faces never change. Make `steps` steps, which may be 0, and leave the result in
// `cells`. `spare` is as large, and is yours to use. Both are in device memory. Results may differ
// from the exact ones by 0.001.
//
// The starter gives other results on every run.

// SOLUTION
__global__ void one_step(const float *before, float *after, dim3 size)
// STARTER
// __global__ void one_step(float *cells, dim3 size)
// END
{
    const unsigned area = size.x * size.y, i = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned x = i % size.x, y = i / size.x % size.y, z = i / area;
    if (z >= size.z)
        return;
    const bool is_inside =
        x > 0 && y > 0 && z > 0 && x + 1 < size.x && y + 1 < size.y && z + 1 < size.z;
    // SOLUTION
    if (is_inside)
        after[i] = (before[i - 1] + before[i + 1] + before[i - size.x] + before[i + size.x] +
                    before[i - area] + before[i + area]) /
                   6;
    else
        after[i] = before[i];
    // STARTER
    // if (is_inside)
    //     cells[i] = (cells[i - 1] + cells[i + 1] + cells[i - size.x] + cells[i + size.x] +
    //                 cells[i - area] + cells[i + area]) / 6;
    // END
}

void spread_heat(float *cells, float *spare, dim3 size, int steps)
{
    const int count = size.x * size.y * size.z;
    // SOLUTION
    float *arrays[] = {cells, spare};
    for (int step = 0; step < steps; ++step)
        one_step<<<(count + 127) / 128, 128>>>(arrays[step % 2], arrays[1 - step % 2], size);
    if (steps % 2 == 1)
        cudaMemcpy(cells, spare, count * sizeof(float), cudaMemcpyDeviceToDevice);
    // STARTER
    // for (int step = 0; step < steps; ++step)
    //     one_step<<<(count + 127) / 128, 128>>>(cells, size);
    // END
}
