#include "project.h"

int *device_integer(int value)
{
    void *new = NULL;
    cudaMalloc(&new, sizeof value);
    cudaMemcpy(new, &value, sizeof value, cudaMemcpyHostToDevice);
    return new;
}
