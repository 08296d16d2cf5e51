// extern C, as in LeetGPU and PyCUDA
extern "C" __global__ void to_grey(const unsigned char *rgb, int pitch, unsigned char *grey,
                                   int width, int height)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;
    const unsigned char *pixel = rgb + y * pitch + 3 * x;
    grey[y * width + x] = (77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2]) / 256;
}
