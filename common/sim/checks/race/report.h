/** @file
 *  Decides how grave a race is, and explains it. */
#pragma once
#include "checks/race/pair.h"

void sim_report_race(const struct sim_race *race);
