#include "state/story.h"

#include "program/outline.h"
#include "run/steps/step.h"
#include "state/flags.h"
#include "state/frames.h"
#include "state/telling/addresses.h"
#include "state/telling/outside.h"
#include "state/telling/results.h"
#include "state/words.h"

#include <glib/gi18n-lib.h>

static char *tell_counter(const PrismMoment *moment, bool *is_taken)
{
    const PrismAct *act = moment->act;
    PrismRegister counter = prism_implied_register(&act->encoding, PRISM_WIDTH_ADDRESS, PRISM_CPU_CX);
    const char *name = prism_registers[counter].name;
    unsigned long long count = prism_cpu_register(&moment->after, counter);
    bool is_zero = moment->before.flags & PRISM_FLAG_ZF;
    if (!(act->writes & prism_register_set(counter))) {
        *is_taken = !count;
        return g_strdup_printf(count ? _("%s is %llu, not zero.") : _("%s is %llu."), name, count);
    }
    *is_taken = count && (!act->effects.flags.read || is_zero == (act->instruction.mnemonic == PRISM_LOOPE));
    if (count && !*is_taken)
        return g_strdup_printf(_("%s counts down to %llu, but ZF is %d, so the loop ends."), name, count, is_zero);
    return g_strdup_printf(count ? _("%s counts down to %llu, so the loop goes on.")
                                 : _("%s counts down to %llu, so the loop ends."),
                           name, count);
}

static char *tell_call(const PrismMoment *moment)
{
    const PrismActivation *callee = moment->history->steps[moment->step].activation;
    if (callee->start != moment->step)
        return NULL;
    g_autofree char *name = prism_words_function(moment->history, callee);
    g_autofree char *arguments = prism_frame_arguments(moment->history, callee);
    if (moment->act->meaning->flow == PRISM_FLOW_JUMP)
        return g_strdup_printf(_("Jumps to %s, which takes over this frame and its return address."), name);
    return arguments ? g_strdup_printf(_("Pushes the return address, and calls %s with %s."), name, arguments)
                     : g_strdup_printf(_("Pushes the return address, and calls %s."), name);
}

static char *tell_return(const PrismMoment *moment)
{
    const PrismHistory *history = moment->history;
    const PrismActivation *left = history->steps[moment->step - 1].activation;
    g_autofree char *line = prism_words_line_at(history, prism_trace_next_address(history->trace, moment->step));
    if (prism_history_stack_address(history, moment->step - 1, PRISM_CPU_SP) != left->base || !left->return_size)
        return g_strdup(_("Pops an address and goes there, though no call pushed it."));
    if (left->caller && !left->caller->routine) {
        g_free(line);
        line = prism_words_function(history, left->caller);
    }
    return line ? g_strdup_printf(_("Pops the return address, and returns to %s."), line)
                : g_strdup(_("Pops the return address, and returns to the caller."));
}

static char *tell_repeat(const PrismMoment *moment)
{
    PrismRegister counter = prism_implied_register(&moment->act->encoding, PRISM_WIDTH_ADDRESS, PRISM_CPU_CX);
    const char *name = prism_registers[counter].name;
    unsigned long long count = prism_cpu_register(&moment->after, counter);
    if (prism_moment_is_idle(moment))
        return g_strdup_printf(_("%s is 0, so nothing is done."), name);
    return g_strdup_printf(moment->after.pc == moment->before.pc
                               ? _("One round. %s counts down to %llu, and it repeats.")
                               : _("The last round. %s counts down to %llu."),
                           name, count);
}

static void tell(PrismStory *story, const PrismMoment *moment)
{
    const PrismAct *act = moment->act;
    PrismFlow flow = act->meaning->flow;
    bool holds = false;
    if (prism_act_condition(act) >= 0) {
        story->sentence = prism_flags_explain_condition(moment->history, moment->step, &holds);
        story->outcome = holds ? PRISM_OUTCOME_HOLDS : PRISM_OUTCOME_FAILS;
    } else if (flow == PRISM_FLOW_BRANCH && act->reads == 1 << PRISM_CPU_CX) {
        story->sentence = tell_counter(moment, &holds);
    } else if (flow == PRISM_FLOW_CALL || flow == PRISM_FLOW_JUMP || flow == PRISM_FLOW_INTERRUPT) {
        story->sentence = tell_call(moment);
    } else if (flow == PRISM_FLOW_RETURN) {
        story->sentence = tell_return(moment);
    } else if (prism_repeats(&act->instruction, act->encoding.form)) {
        story->sentence = tell_repeat(moment);
    }
    if (flow == PRISM_FLOW_BRANCH && story->sentence)
        story->outcome = holds ? PRISM_OUTCOME_TAKEN : PRISM_OUTCOME_NOT_TAKEN;
    if (flow == PRISM_FLOW_NEXT)
        results_add(story->formulas, moment);
    else if (flow != PRISM_FLOW_HALT && flow != PRISM_FLOW_TRAP)
        addresses_add_target(story->formulas, moment);
}

PrismStory *prism_story_new(const PrismHistory *history, unsigned step)
{
    PrismStory *story = g_new0(PrismStory, 1);
    story->statement = prism_step_statement(history->result, step);
    story->act = history->steps[step].act;
    story->formulas = prism_formulas_new();
    bool fails = prism_history_shown(history, step) != step;
    if (story->act) {
        PrismMoment moment;
        prism_moment_init(&moment, history, step);
        addresses_add_operands(story->formulas, &moment);
        if (history->steps[step].outside)
            story->sentence = outside_tell(story->formulas, &moment);
        else if (!fails)
            tell(story, &moment);
    }
    if (fails) {
        story->outcome = PRISM_OUTCOME_FAULT;
        g_free(story->sentence);
        story->sentence = g_strdup(history->result->message);
    }
    return story;
}

void prism_story_free(PrismStory *story)
{
    g_free(story->statement);
    g_free(story->sentence);
    g_ptr_array_unref(story->formulas);
    g_free(story);
}

char *prism_story_addresses(const PrismStory *story)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < story->formulas->len; i++) {
        const PrismFormula *formula = story->formulas->pdata[i];
        g_autofree char *sum = formula->is_address ? prism_formula_text(formula) : NULL;
        if (sum)
            g_string_append_printf(text, "%s%s", text->len ? "; " : "", sum);
    }
    return g_string_free(text, text->len == 0);
}

const char *prism_outcome_title(PrismOutcome outcome)
{
    switch (outcome) {
    case PRISM_OUTCOME_TAKEN: return C_("branch", "Taken");
    case PRISM_OUTCOME_NOT_TAKEN: return C_("branch", "Not taken");
    case PRISM_OUTCOME_HOLDS: return C_("condition", "Holds");
    case PRISM_OUTCOME_FAILS: return C_("condition", "Does not hold");
    case PRISM_OUTCOME_FAULT: return _("Fails here");
    default: return NULL;
    }
}

char **prism_story_lines(const PrismStory *story)
{
    GPtrArray *lines = g_ptr_array_new();
    const char *outcome = prism_outcome_title(story->outcome);
    if (story->sentence && *story->sentence)
        g_ptr_array_add(lines,
                        outcome ? g_strdup_printf("%s. %s", outcome, story->sentence) : g_strdup(story->sentence));
    for (unsigned i = 0; i < story->formulas->len; i++) {
        const PrismFormula *formula = story->formulas->pdata[i];
        g_autofree char *text = formula->is_address ? NULL : prism_formula_text(formula);
        if (text)
            g_ptr_array_add(lines,
                            formula->remark ? g_strdup_printf("%s  (%s)", text, formula->remark) : g_strdup(text));
    }
    g_ptr_array_add(lines, NULL);
    return (char **)g_ptr_array_free(lines, FALSE);
}

char *prism_story_place(const PrismHistory *history, unsigned step)
{
    const PrismProgram *program = history->result->program;
    unsigned line = prism_step_line(history->result, step);
    if (line != PRISM_NO_LINE && prism_outline_root(program, line) == PRISM_NO_LINE)
        return g_strdup(_("generated"));
    return prism_line_number(program, line) ? prism_history_name_step(history, step) : g_strdup("");
}

char *prism_story_sentence(const PrismHistory *history, unsigned step, const PrismStory *story)
{
    if (!step)
        return g_strdup(_("Nothing has run yet. This is the machine as the program finds it."));
    if (story->outcome == PRISM_OUTCOME_FAULT)
        return g_strdup_printf("%s %s", story->sentence, _("This is the state before it."));
    if (story->sentence && *story->sentence)
        return g_strdup(story->sentence);
    /* A summary speaks of x86, which halts in another way. */
    bool has_summary = story->act && (!history->is_y86 || story->formulas->len);
    return has_summary ? g_strconcat(prism_mnemonic_summary(story->act->instruction.mnemonic), ".", NULL)
                       : g_strdup("");
}
