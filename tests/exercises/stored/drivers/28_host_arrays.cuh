// It reads a count, a vector, a host array and managed memory that the answer has filled.
#include "driver.cuh"

#include <vector>

static void count_up(float *host, int *managed, int *count, std::vector<int> &more);

void check_exercise(void)
{
    check_case("three of each");
    static float host[3];
    int *managed, count = 0;
    std::vector<int> more;
    cudaMallocManaged(&managed, 3 * sizeof(int));
    count_up(host, managed, &count, more);
    const int expected[] = {1, 2, 3};
    if (count != 3 || more.size() != 3)
        check_fail("wrong-value", "there are not three");
    check_array("more", more.data(), expected, count);
    for (int i = 0; i < count; ++i)
        if (host[i] != expected[i] || managed[i] != expected[i])
            check_fail("wrong-value", "item %d is wrong", i);
}
