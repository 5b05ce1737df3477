#include "model/walk.h"

#include "program/outline.h"
#include "run/steps/step.h"
#include "state/index.h"
#include "state/moves.h"

struct _PrismWalk {
    GObject parent;
    PrismSession *session; /* its owner */
    PrismRunResult *result;
    PrismProgram *ran;
    PrismHistory *history; /* unless given, made when it is first asked for */
    unsigned step;
    int next_line;
    bool is_walkable;
    bool has_begun;
    bool looks_ahead;
    bool is_stale;
};

G_DEFINE_FINAL_TYPE(PrismWalk, prism_walk, G_TYPE_OBJECT)

static bool differs_from_text(PrismWalk *self)
{
    return self->ran && !prism_programs_have_same_source(self->ran, prism_session_get_program(self->session));
}

static void on_program_changed(PrismWalk *self)
{
    self->next_line = -1;
    if (self->is_stale == differs_from_text(self))
        return;
    self->is_stale = !self->is_stale;
    g_signal_emit_by_name(self, "changed");
}

PrismWalk *prism_session_get_walk(PrismSession *session)
{
    PrismWalk *self = g_object_get_data(G_OBJECT(session), "walk");
    if (self)
        return self;
    self = g_object_new(PRISM_TYPE_WALK, NULL);
    self->session = session;
    g_object_set_data_full(G_OBJECT(session), "walk", self, g_object_unref);
    g_signal_connect_object(session, "program-changed", G_CALLBACK(on_program_changed), self, G_CONNECT_SWAPPED);
    return self;
}

static void forget(PrismWalk *self)
{
    g_clear_pointer(&self->history, prism_history_free);
    g_clear_pointer(&self->result, prism_run_result_unref);
    g_clear_pointer(&self->ran, prism_program_unref);
}

void prism_walk_set_run(PrismWalk *self, PrismRunResult *result, const PrismProgram *ran, bool is_walkable,
                        PrismHistory *history)
{
    forget(self);
    self->history = history;
    self->result = result ? prism_run_result_ref(result) : NULL;
    self->ran = ran ? prism_program_ref(ran) : NULL;
    self->is_walkable = result && is_walkable;
    self->step = self->is_walkable ? prism_trace_length(result->trace) : 0;
    self->next_line = -1;
    self->has_begun = self->looks_ahead = false;
    self->is_stale = differs_from_text(self);
    prism_session_set_executing_line(self->session, -1);
    g_signal_emit_by_name(self, "changed");
}

PrismRunResult *prism_walk_get_result(PrismWalk *self)
{
    return self->result;
}

const PrismHistory *prism_walk_get_history(PrismWalk *self)
{
    if (self->is_walkable && !self->history)
        self->history = prism_history_new(self->result);
    return self->history;
}

bool prism_walk_is_walkable(PrismWalk *self)
{
    return self->is_walkable;
}

unsigned prism_walk_get_step(PrismWalk *self)
{
    return self->step;
}

bool prism_walk_has_begun(PrismWalk *self)
{
    return self->has_begun;
}

bool prism_walk_is_under_way(PrismWalk *self)
{
    return self->has_begun && self->step < self->history->last;
}

bool prism_walk_is_stale(PrismWalk *self)
{
    return self->is_stale;
}

int prism_walk_get_next_line(PrismWalk *self)
{
    return self->next_line;
}

/* The editor follows the instruction that has run or, at a breakpoint, the one that is about to. */
static void arrive(PrismWalk *self, unsigned step, bool looks_ahead)
{
    const PrismHistory *history = prism_walk_get_history(self);
    const PrismProgram *loaded = self->result->program;
    bool begins = !self->has_begun;
    self->has_begun = true;
    self->looks_ahead = looks_ahead;
    self->step = MIN(step, history->last);
    if (!self->is_stale) {
        unsigned next = prism_history_next_line(history, self->step);
        self->next_line = next == PRISM_NO_LINE
                              ? -1
                              : (int)prism_outline_counterpart(prism_session_get_program(self->session), loaded, next);
        prism_session_set_executing_statement(self->session, loaded,
                                              looks_ahead ? next : prism_step_line(self->result, self->step));
    }
    g_signal_emit_by_name(self, "changed");
    if (begins)
        g_signal_emit_by_name(self, "began");
}

void prism_walk_go_to(PrismWalk *self, unsigned step)
{
    arrive(self, step, step == 0);
}

static bool has_breakpoint(const PrismProgram *program, unsigned line, void *session)
{
    return prism_session_stops_at(session, program, line);
}

void prism_walk_move(PrismWalk *self, PrismMove move)
{
    const PrismHistory *history = prism_walk_get_history(self);
    PrismBreakpoints marks = {has_breakpoint, self->session};
    bool goes_back = move == PRISM_MOVE_BACK || move == PRISM_MOVE_REWIND;
    unsigned from = self->has_begun || goes_back ? self->step : 0;
    unsigned to = from + 1;
    if (move == PRISM_MOVE_BACK)
        to = MAX(from, 1) - 1;
    else if (move == PRISM_MOVE_OVER)
        to = prism_move_over(history, MIN(from + self->looks_ahead, history->last), marks);
    else if (move == PRISM_MOVE_OUT)
        to = prism_move_out(history, from, marks);
    else if (move != PRISM_MOVE_FORWARDS)
        to = prism_move_to_breakpoint(history, self->has_begun || goes_back ? from : PRISM_NEVER, goes_back ? -1 : 1,
                                      marks);
    if (move == PRISM_MOVE_RUN && to == history->last)
        return;
    unsigned next = prism_history_next_line(history, to);
    bool is_stopped = move > PRISM_MOVE_BACK && (move != PRISM_MOVE_OVER || to > from + 1 + self->looks_ahead) &&
                      next != PRISM_NO_LINE && has_breakpoint(self->result->program, next, self->session);
    arrive(self, to, is_stopped || to == 0);
}

static void prism_walk_finalize(GObject *object)
{
    forget(PRISM_WALK(object));
    G_OBJECT_CLASS(prism_walk_parent_class)->finalize(object);
}

static void prism_walk_class_init(PrismWalkClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = prism_walk_finalize;
    g_signal_new("changed", PRISM_TYPE_WALK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("began", PRISM_TYPE_WALK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void prism_walk_init(PrismWalk *self)
{
    self->next_line = -1;
}
