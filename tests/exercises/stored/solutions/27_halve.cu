// Exercise 27 (Fill, lesson 01): Halve

__global__ void halve(float *values)
{
    // SOLUTION
    values[threadIdx.x] /= 2;
    // END
}
