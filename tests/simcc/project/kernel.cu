#include "project.h"

#ifndef SCALE
#define SCALE 1
#endif

__global__ void compute(int *out)
{
    *out = shifted(make_int2(squared(*out), 0)).x + SCALE * offset;
}

void launch(int *out)
{
    compute<<<1, 1>>>(out);
}
