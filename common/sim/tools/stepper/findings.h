/** @file
 *  A launch's findings, with the events of the recording that they are about. */
#pragma once

#include "base/json.h"
#include "report/message.h"
#include "tools/stepper/arrays.h"

/** An event's number on the page. */
static inline unsigned sim_event_id(const struct sim_event *event)
{
    return event->thread * SIM_TRACED_EVENTS + event->turn;
}

/** Writes a member of a JSON object, and a comma. */
static inline void sim_write_member(FILE *out, const char *name, const char *text)
{
    fprintf(out, "\"%s\":", name);
    ww_write_json_string(out, text);
    fputc(',', out);
}

/** A check has opened @p finding. */
void sim_time_stepper_finding(const struct sim_finding *finding,
                              const struct sim_recording *recording);

void sim_add_stepper_finding(const struct sim_message *message,
                             const struct sim_recording *recording);

/** Starts the next finding's object, up to where `calls` goes, and returns its place.
 *  Once there are no more it returns null, and has forgotten them. */
const struct sim_place *sim_write_stepper_finding(FILE *out, struct sim_arrays *arrays);
