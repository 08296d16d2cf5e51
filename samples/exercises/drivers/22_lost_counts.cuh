#include "exercise.cuh"
#include "serial.cuh"

static void count_digits(const int *digits, int count, int *bins);

namespace driver {

enum { DIGITS = 10 };

static void test(const int *digits, int count, int *bins)
{
    check_needs_kernel();
    count_digits(upload(digits, count), count, bins);
    check_array("bins", download(bins, DIGITS),
                histogram_of(digits, check_is_judge() ? count : 0, DIGITS), DIGITS);
}

} // namespace driver

void check_exercise(void)
{
    using namespace driver;
    const int count = check_size(700, 1300);
    const int digit = check_size(0, DIGITS - 1);
    check_case("%d items that are all %d, and bins that happen to be zero", count, digit);
    int *bins = zeros(DIGITS);
    test(repeated(digit, count), count, bins);
    check_case("the same items and the same bins a second time");
    test(repeated(digit, count), count, bins);
    check_case("%d random digits, and bins straight from cudaMalloc", count);
    test(check_random_values(count, 0, DIGITS - 1), count, fresh(DIGITS));
    check_case("3 random digits, and bins that hold earlier counts");
    test(check_random_values(3, 0, DIGITS - 1), 3, upload(repeated(-7, DIGITS), DIGITS));
    if (check_round() == 0) {
        check_case("70001 items that are all 9");
        test(repeated(9, 70001), 70001, blank(DIGITS));
    }
}
