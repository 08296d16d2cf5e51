#include "project.h"

__device__ int offset = 30;

__device__ int2 shifted(int2 point)
{
    return make_int2(point.x + offset, point.y);
}
