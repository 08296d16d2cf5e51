// Exercise 28 (Hunt, lesson 01): Count up
#include <vector>

void count_up(float *host, int *managed, int *count, std::vector<int> &more)
{
    for (*count = 0; *count < 3; ++*count) {
        managed[*count] = *count + 1;
        more.push_back(*count + 1);
        // SOLUTION
        host[*count] = *count + 1;
        // END
    }
}
