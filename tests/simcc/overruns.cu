/** @file
 *  One step past a device variable must not land in the next. The argument picks the variable. */
__device__ int zeroed[8], also_zeroed[8];
__device__ int filled[4] = {1}, also_filled[4] = {1};
static __device__ int hidden[8];
static __device__ int also_hidden[8];
__constant__ int constants[8], more_constants[8];

__global__ void overrun(int *out, int choice, int one)
{
    *out = also_hidden[0];
    if (choice == 0)
        *out = zeroed[7 + one]; // FAULT
    if (choice == 1)
        *out = filled[3 + one]; // FAULT
    if (choice == 2)
        *out = hidden[7 + one]; // FAULT
    if (choice == 3)
        *out = constants[7 + one]; // FAULT
    if (choice == 4)
        *out = also_zeroed[-one]; // FAULT
}

int main(int, char **arguments)
{
    int *out;
    cudaMalloc(&out, sizeof *out);
    overrun<<<1, 1>>>(out, atoi(arguments[1]), 1);
}
