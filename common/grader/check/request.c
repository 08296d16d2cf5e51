#include "request.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

struct check_request check_request;

/** Each has a newline before it and after it. */
static char failed_parts[MOST_PARTS * PART_NAME_BYTES + 2];

bool check_read_request(void)
{
    // NOLINTBEGIN(cert-err34-c): the grader wrote these numbers.
    if (scanf(REQUEST_FORMAT, &check_request.seed, &check_request.round, &check_request.flags,
              &check_request.over_budget_share, &check_request.focus) != 5)
        return false;
    for (int i = 0; i < BUDGET_STEPS; ++i)
        if (scanf(STEP_FORMAT, &check_request.steps[i].times, &check_request.steps[i].share) != 2)
            return false;
    for (size_t i = 0; i < CHECK_COUNTS && check_was_asked(REQUEST_LESS); ++i)
        if (scanf("%llu", &check_request.less.counts[i]) != 1)
            return false;
    // NOLINTEND(cert-err34-c)
    return fread(failed_parts, 1, sizeof failed_parts - 1, stdin) > 0;
}

bool check_has_failed(const char *part)
{
    return strstr(failed_parts, ww_phrase("\n%s\n", part).text);
}

bool check_was_asked(enum request_flag flag)
{
    return check_request.flags & flag;
}

int check_round(void)
{
    return check_request.round;
}

int check_is_judge(void)
{
    return check_was_asked(REQUEST_DECIDE);
}
