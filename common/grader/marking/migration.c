#include "grader/marking/migration.h"
#include "grader/marking/functions.h"
#include "grader/marking/tokens.h"

#include <stdlib.h>

/** The ways to a result that migration.cuh does not follow. */
static const char unseen[] =
    "__managed__ cudaMallocManaged cudaMallocHost cudaHost@(Alloc|Register) cudaMemcpy[23]D* "
    "cudaMemcpy*Async thrust simcc_error_count";

/** A host function that the driver itself never calls is for the answer, and may keep notes. */
static bool has_callback(const char *driver)
{
    const struct functions all = functions_in(driver);
    bool found = false;
    for (const struct function *each = all.items; each != all.items + all.count; ++each)
        found |= each->is_simple && each->has_body && !each->qualifier &&
                 !ww_starts_with(each->name, "check_") && count_words(driver, each->name) == 1;
    free(all.items);
    return found;
}

char *migrate_driver(const struct exercise *exercise, const char *includes, bool for_judge)
{
    char *driver = driver_text(exercise);
    const struct functions wanted = left_to_answer(exercise);
    bool is_blind = count_words(driver, unseen) > 0 || has_callback(driver);
    char *before = ww_format("%s", ""), *after = ww_format("%s", "");
    for (const struct function *each = wanted.items; each != wanted.items + wanted.count; ++each) {
        is_blind |= !each->qualifier && !each->is_simple;
        if (each->qualifier || !each->is_simple)
            continue;
        // The driver's declaration becomes that of a pointer, which is then aimed at the answer.
        ww_append(&before, "#define %1$s (*check_call_%1$s)\n", each->name);
        ww_append(&after,
                  "#undef %1$s\n"
                  "%2$s std::remove_pointer_t<decltype(check_call_%1$s)> %1$s;\n"
                  "static auto check_aim_%1$s = check_call_%1$s = driver::observed_call<%1$s>;\n",
                  each->name, each->is_static ? "static" : "");
    }
    char *text = ww_format("#define CHECK_STARTS_BLIND %d\n%s#include \"migration.cuh\"\n%s%s%s"
                           "#undef cudaMemcpy\n#undef cudaMemcpyFromSymbol\n",
                           is_blind, for_judge ? "#define CHECK_BUILDS_JUDGE\n" : "", before,
                           includes, after);
    free(after);
    free(before);
    free(wanted.items);
    free(driver);
    return text;
}
