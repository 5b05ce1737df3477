/* Conditional assembly: which branch of each open `if` is read. */
#include "source/preprocessing/preprocessor.h"

typedef enum {
    TAKING,
    WAITING, /* for a branch whose test holds */
    DONE,
} Progress;

typedef struct {
    unsigned line;
    Progress progress;
    bool has_else;
} Condition;

GArray *source_new_conditions(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Condition));
}

static Condition *last_condition(const PrismSource *source)
{
    return &g_array_index(source->conditions, Condition, source->conditions->len - 1);
}

static void set_progress(PrismSource *source, Progress progress)
{
    last_condition(source)->progress = progress;
    source->is_skipping = progress != TAKING;
}

/* A macro cannot end a condition that was opened outside it. */
static bool has_condition(PrismSource *source, const char *directive)
{
    return source->conditions->len > g_array_index(source->frames, Frame, source->frames->len - 1).conditions ||
           source_fail(source, _("'%s' has no condition to belong to"), directive);
}

bool source_open_condition(PrismSource *source)
{
    bool is_tested = !source->is_skipping;
    Condition condition = {source_line(source)};
    g_array_append_val(source->conditions, condition);
    set_progress(source, DONE);
    return is_tested;
}

bool source_next_branch(PrismSource *source, const char *directive)
{
    if (!has_condition(source, directive))
        return false;
    if (last_condition(source)->has_else)
        source_warn(source, _("'%s' comes after the last branch of its condition, so it is never taken"), directive);
    bool is_tested = last_condition(source)->progress == WAITING;
    set_progress(source, DONE);
    return is_tested;
}

void source_decide(PrismSource *source, bool holds)
{
    set_progress(source, holds ? TAKING : WAITING);
}

void source_last_branch(PrismSource *source, const char *directive)
{
    if (!has_condition(source, directive))
        return;
    if (source_next_branch(source, directive))
        source_decide(source, true);
    last_condition(source)->has_else = true;
}

void source_close_condition(PrismSource *source, const char *directive)
{
    if (has_condition(source, directive))
        source_drop_conditions(source, source->conditions->len - 1, false);
}

void source_drop_conditions(PrismSource *source, unsigned count, bool is_fault)
{
    if (source->conditions->len <= count)
        return;
    if (is_fault) {
        prism_problems_say(source->setting.problems, g_array_index(source->conditions, Condition, count).line,
                           PRISM_SEVERITY_ERROR, "%s", _("this condition is never closed"));
        source->setting.problems->lacks_definitions |= source->is_skipping;
    }
    g_array_set_size(source->conditions, count);
    source->is_skipping = count > 0 && last_condition(source)->progress != TAKING;
}
