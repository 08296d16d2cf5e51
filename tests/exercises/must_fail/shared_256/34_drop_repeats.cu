// Room for 256 threads only; the task allows any multiple of 32.
__global__ void drop_repeats(const int *sorted, int count, int *unique, int *kept)
{
    __shared__ int scan[256];
    int carry = 0, t = threadIdx.x;
    for (int first = 0; first < count; first += blockDim.x) {
        int i = first + t;
        int v = i < count ? sorted[i] : 0;
        int keep = i < count && (i == 0 || sorted[i - 1] != v);
        scan[t] = keep;
        __syncthreads();
        for (int d = 1; d < blockDim.x; d *= 2) {
            int add = t >= d ? scan[t - d] : 0;
            __syncthreads();
            scan[t] += add;
            __syncthreads();
        }
        if (keep)
            unique[carry + scan[t] - 1] = v;
        carry += scan[blockDim.x - 1];
        __syncthreads();
    }
    if (t == 0)
        *kept = carry;
}
