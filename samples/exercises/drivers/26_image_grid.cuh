#include "exercise.cuh"

static __global__ void to_grey(const unsigned char *rgb, int pitch, unsigned char *grey, int width,
                               int height);

namespace driver {

static void test(int width, int height, int gap, dim3 block)
{
    const int pitch = 3 * width + gap;
    check_case("an image %d wide and %d high, a pitch of %d, and blocks of %u x %u", width, height,
               pitch, block.x, block.y);
    const int pixels = width * height;
    const unsigned char *rgb = random_array<unsigned char>(pitch * height, 0, 255);
    unsigned char *expected = host_array<unsigned char>(pixels);
    for (int i = 0; check_is_judge() && i < pixels; ++i) {
        const unsigned char *pixel = rgb + i / width * pitch + i % width * 3;
        expected[i] = (77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2]) >> 8;
    }

    const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
    unsigned char *grey = blank<unsigned char>(pixels);
    to_grey<<<grid, block>>>(upload(rgb, pitch * height), pitch, grey, width, height);
    compare_2d("grey", download(grey, pixels), expected, height, width);
}

} // namespace driver

void check_exercise(void)
{
    driver::test(32, 32, 0, dim3(16, 16));
    driver::test(check_size(33, 47), check_size(17, 31), 5, dim3(16, 16));
    driver::test(19, check_size(41, 60), 7, dim3(32, 4));
    driver::test(1, 1, 0, dim3(5, 7));
    driver::test(1100, 3, 1, dim3(100, 2));
    driver::test(2, 300, 2, dim3(1, 64));
}
