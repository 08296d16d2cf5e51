// Exercise 39 (Fill, lesson 15): Two sorted arrays into one
//
// `a` and `b` are sorted, from the lowest key up. Merge them into `merged`. Also set sources[k] to
// where merged[k] came from: i for a[i], and a_count + j for b[j]. The merge must be stable: equal
// keys keep their order, with those of `a` first. A key may be any int. One count may be 0, but not
// both. All four arrays are in device memory.
//
// Budget: an estimated 15 microseconds on an H100, for 70,000 keys in all.

// SOLUTION
const int STEPS = 4; // Of the merge, for each thread.

// How many of the first `place` merged keys come from `a`. This is lesson 15's merge path.
__device__ int taken_from_a(const int *a, int a_count, const int *b, int b_count, int place)
{
    int low = max(0, place - b_count), high = min(place, a_count);
    while (low < high) {
        const int middle = (low + high) / 2;
        if (a[middle] <= b[place - 1 - middle])
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

__global__ void merge_steps(const int *a, int a_count, const int *b, int b_count, int *merged,
                            int *sources)
{
    const int first = (blockIdx.x * blockDim.x + threadIdx.x) * STEPS;
    const int end = min(first + STEPS, a_count + b_count);
    int i = taken_from_a(a, a_count, b, b_count, first);
    for (int k = first; k < end; ++k) {
        const int j = k - i;
        const bool from_a = j == b_count || (i < a_count && a[i] <= b[j]);
        merged[k] = from_a ? a[i] : b[j];
        sources[k] = from_a ? i++ : a_count + j;
    }
}

// END
void merge(const int *a, int a_count, const int *b, int b_count, int *merged, int *sources)
{
    // SOLUTION
    const int each_block = 128 * STEPS;
    const int blocks = (a_count + b_count + each_block - 1) / each_block;
    merge_steps<<<blocks, 128>>>(a, a_count, b, b_count, merged, sources);
    // STARTER
    // // TODO: write a kernel, and launch it here.
    // END
}
