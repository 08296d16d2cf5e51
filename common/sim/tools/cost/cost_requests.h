/** @file
 *  Adds a warp's request to its instruction's tally. */
#pragma once
#include "tools/cost/prices.h"
#include "tools/cost/ways.h"

void sim_count_request(struct sim_warp_log *warp, const struct sim_request *request);
