// Exercise 17 (Fill, lesson 05): Four items a thread, round a ring
//
// Thread i holds items 4i to 4i + 3 of one sequence. Move every item one place, in the same array.
// The item that falls off one end comes back in at the OTHER. With two threads:
//
//     before:  a b c d | e f g h      up:  h a b c | d e f g      down:  b c d e | f g h a
//
// The block has any size from 1 to 1024. `scratch` has one slot of shared memory for each thread.
//
// Budget: one write to shared memory for each thread, and no global memory.

__device__ void rotate_up(int *scratch, int items[4])
{
    // SOLUTION
    scratch[threadIdx.x] = items[3];
    __syncthreads(); // The thread before has stored its last item.
    // Start at the top, so that each item has moved on before its place is taken.
    for (int item = 3; item > 0; --item)
        items[item] = items[item - 1];
    items[0] = scratch[(threadIdx.x + blockDim.x - 1) % blockDim.x];
    // STARTER
    // // TODO
    // END
}

__device__ void rotate_down(int *scratch, int items[4])
{
    // SOLUTION
    scratch[threadIdx.x] = items[0];
    __syncthreads(); // The thread after has stored its first item.
    for (int item = 0; item < 3; ++item)
        items[item] = items[item + 1];
    items[3] = scratch[(threadIdx.x + 1) % blockDim.x];
    // STARTER
    // // TODO
    // END
}
