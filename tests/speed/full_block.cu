// Fills the stepper's record of a block of 1024 threads. With an argument, the threads race.
enum { THREADS = 1024, ROUNDS = 64 };

__global__ void smooth(int *values, bool waits)
{
    __shared__ int tile[THREADS];
    const unsigned t = threadIdx.x;
    tile[t] = values[t];
    for (int round = 0; round < ROUNDS; round++) {
        if (waits || round % 4 == 0)
            __syncthreads();
        const int sum = tile[t] + tile[(t + 1) % THREADS];
        if (waits)
            __syncthreads();
        tile[t] = sum / 2 + round;
    }
    values[t] = tile[t];
}

int main(int argc, char **)
{
    int *values;
    cudaMalloc(&values, THREADS * sizeof(int));
    cudaMemset(values, 0, THREADS * sizeof(int));
    smooth<<<1, THREADS>>>(values, argc == 1);
}
