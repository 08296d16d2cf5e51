// Exercise 22 (Hunt, lesson 07): A histogram that cannot count
//
// After count_digits(), bins[d] should be the number of times that d occurs in `digits`, for d from
// 0 to 9. Both arrays are in device memory. The counts come out too low, except on a second run,
// when they may come out too high. There are two bugs.

__global__ void count_digits_kernel(const int *digits, int count, int *bins)
{
    const int stride = gridDim.x * blockDim.x;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += stride) {
        // SOLUTION
        atomicAdd(&bins[digits[i]], 1); // No other thread can get between its read and its write.
        // STARTER
        // bins[digits[i]]++;
        // END
    }
}

void count_digits(const int *digits, int count, int *bins)
{
    // SOLUTION
    cudaMemset(bins, 0, 10 * sizeof *bins); // Device memory holds whatever was there before.
    // END
    count_digits_kernel<<<4, 64>>>(digits, count, bins);
}
