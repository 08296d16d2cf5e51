#include "project.h"

#include <iostream>

int main()
{
    int *out = device_integer(squared(2));
    launch(out);
    int result = 0;
    cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost);
    std::cout << result << '\n';
}
