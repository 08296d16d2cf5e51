/** @file
 *  Builds an exercise's two programs: the judge, once, and a runner for each answer. */
#pragma once
#include "grader/marking/mark.h"
#include "grader/marking/sandbox.h"

/** What the driver is without an answer. */
struct driver {
    char *names; /**< As `nm -P` lists them. The caller frees it. */
    struct path judge;
    bool is_migrated; /**< It does not include exercise.cuh. */
    bool counts;      /**< It asks for costs. */
    bool portable;    /**< nvcc would take it. */
};

/** Builds the driver unless the cache has it. Gives up if it does not compile. */
struct driver prepare_driver(const struct exercise *exercise);

/** Each makes the file `program` in @p sandbox. The mark that it returns is a pass if it could. */
struct mark build_runner(const struct sandbox *sandbox, const struct answer *answer,
                         const struct driver *driver);
struct mark build_for_gpu(const struct sandbox *sandbox, const struct answer *answer);
