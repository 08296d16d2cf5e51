#include "core/events.h"

const struct sim_listener *sim_listening[SIM_EVENTS][SIM_MOST_LISTENERS + 1];
const struct sim_listener *const *sim_listeners;

void sim_subscribe(const struct sim_listener *listener)
{
    void (*members[SIM_EVENTS])(void);
    memcpy(members, listener, sizeof members);
    for (size_t event = 0; event < SIM_EVENTS; event++) {
        const struct sim_listener **next = sim_listening[event];
        while (*next)
            next++;
        *next = members[event] ? listener : NULL;
    }
}

void sim_announce_launch(void)
{
    for (const struct sim_listener *const *each = sim_listeners; *each; each++) {
        const struct sim_listener *listener = *each;
        if ((sim_is_on_trial() && !listener->hears_trials) ||
            (listener->begin_launch && !listener->begin_launch()))
            continue;
        sim_subscribe(listener);
        sim_grid.watches_steps |= listener->step && !listener->samples_steps;
        if (listener->access && !listener->has_shortcut)
            sim_grid.detours |= SIM_WATCHED;
    }
}

void sim_announce_trial(void)
{
    memset(sim_listening, 0, sizeof sim_listening);
    sim_grid.detours = SIM_ON_TRIAL;
    sim_announce_launch();
}

void sim_announce_end_of_launch(void)
{
    SIM_ANNOUNCE(end_launch, ());
    memset(sim_listening, 0, sizeof sim_listening);
}
