/* The latest run, and the step of it that is shown. The session owns it. Its signals:
 *
 *   changed   Another run or step, or the text no longer is the one that ran.
 *   began     The user has started to step through this run. */
#pragma once

#include "model/session.h"
#include "state/history.h"

#define PRISM_TYPE_WALK (prism_walk_get_type())
G_DECLARE_FINAL_TYPE(PrismWalk, prism_walk, PRISM, WALK, GObject)

typedef enum {
    PRISM_MOVE_NONE,
    PRISM_MOVE_FORWARDS,
    PRISM_MOVE_BACK,
    PRISM_MOVE_OVER,
    PRISM_MOVE_OUT,
    PRISM_MOVE_ON,     /* to the next breakpoint, or the end */
    PRISM_MOVE_REWIND, /* to the last breakpoint, or the start */
    PRISM_MOVE_RUN,    /* to the first breakpoint that is reached, if any */
} PrismMove;

PrismWalk *prism_session_get_walk(PrismSession *session);

/* Starts at the run's end. `ran` is the session's program that it was started with. Both may be NULL, and
 * so may the run's history, which is taken. */
void prism_walk_set_run(PrismWalk *self, PrismRunResult *result, const PrismProgram *ran, bool is_walkable,
                        PrismHistory *history);
PrismRunResult *prism_walk_get_result(PrismWalk *self);

/* NULL unless all steps are recorded, or as many as can be. */
const PrismHistory *prism_walk_get_history(PrismWalk *self);
bool prism_walk_is_walkable(PrismWalk *self);
unsigned prism_walk_get_step(PrismWalk *self);

/* Whether the user has stepped in this run; and whether they are also short of its end. */
bool prism_walk_has_begun(PrismWalk *self);
bool prism_walk_is_under_way(PrismWalk *self);
bool prism_walk_is_stale(PrismWalk *self);

/* The line of the session's program that runs next; -1 unless it is under way. */
int prism_walk_get_next_line(PrismWalk *self);

/* For a walkable run. A first move forwards begins at the start, and one backwards at the end. */
void prism_walk_move(PrismWalk *self, PrismMove move);
void prism_walk_go_to(PrismWalk *self, unsigned step);
