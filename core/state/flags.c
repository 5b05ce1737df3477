#include "state/flags.h"

#include "state/telling/sums.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define Y86_FLAGS (PRISM_FLAG_ZF | PRISM_FLAG_SF | PRISM_FLAG_OF)
#define FLAG_BITS 12   /* up to OF */
#define NOTED_EVERY 64 /* steps, which is as far as a search goes back */
#define MINOR_FLAGS (PRISM_FLAG_PF | PRISM_FLAG_AF | PRISM_FLAG_DF)

static const uint32_t flags[] = {PRISM_FLAG_ZF, PRISM_FLAG_SF, PRISM_FLAG_OF, PRISM_FLAG_CF,
                                 PRISM_FLAG_PF, PRISM_FLAG_AF, PRISM_FLAG_DF};

static bool sets(const PrismHistory *history, unsigned step, uint32_t flag)
{
    const PrismAct *act = history->steps[step].act;
    /* The system gives the flags back, unless it answers in them. A function keeps only DF. */
    if (history->steps[step].outside)
        return (!prism_act_is_system_call(act) && flag != PRISM_FLAG_DF) ||
               (PRISM_TRACE_WORD(history->trace, step - 1, flags) ^ PRISM_TRACE_WORD(history->trace, step, flags)) &
                   flag;
    if (!act || !((act->effects.flags.written | act->effects.flags.undefined) & flag))
        return false;
    if (!(act->meaning->traits & PRISM_DOES_SHIFT) && !prism_repeats(&act->instruction, act->encoding.form))
        return true;
    PrismMoment moment;
    prism_moment_init(&moment, history, step);
    return !sum_shifts_nothing(&moment) && !prism_moment_is_idle(&moment);
}

static unsigned *noted_setter(const PrismHistory *history, unsigned step, uint32_t flag)
{
    return &history->flag_setters[step / NOTED_EVERY * FLAG_BITS + __builtin_ctz(flag)];
}

unsigned prism_flag_setter(const PrismHistory *history, unsigned step, uint32_t flag)
{
    for (; step % NOTED_EVERY; step--) {
        if (sets(history, step, flag))
            return step;
    }
    return *noted_setter(history, step, flag);
}

void prism_flags_note_setters(PrismHistory *history)
{
    history->flag_setters = g_new0(unsigned, (size_t)(history->last / NOTED_EVERY + 1) * FLAG_BITS);
    for (unsigned step = NOTED_EVERY; step <= history->last; step += NOTED_EVERY) {
        for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
            *noted_setter(history, step, flags[i]) =
                sets(history, step, flags[i]) ? step : prism_flag_setter(history, step - 1, flags[i]);
    }
}

static G_GNUC_PRINTF(3, 4) void because(PrismFlagReading *reading, int follows, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    reading->reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    reading->follows = follows;
}

static void explain_floats(PrismFlagReading *reading, const Sum *sum)
{
    g_autofree char *left = prism_words_float((const uint8_t *)&sum->left, sum->size);
    g_autofree char *right = prism_words_float((const uint8_t *)&sum->right, sum->size);
    bool is_equal = sum->floats[0] == sum->floats[1];
    bool is_less = sum->floats[0] < sum->floats[1];
    if (isunordered(sum->floats[0], sum->floats[1]))
        because(reading, 1, _("a NaN has no order"));
    else if (reading->flag == PRISM_FLAG_PF)
        because(reading, 0, _("neither is a NaN"));
    else if (reading->flag == PRISM_FLAG_ZF)
        because(reading, is_equal, "%s %s %s", left, is_equal ? "=" : "≠", right);
    else
        because(reading, is_less, "%s %s %s", left, is_less ? "<" : "≥", right);
}

static void explain_carry(PrismFlagReading *reading, const Sum *sum)
{
    g_autofree char *text = sum->kind == SUM_BIT ? NULL : sum_text(sum, PRISM_RADIX_UNSIGNED);
    if (sum->kind == SUM_SHIFT)
        because(reading, sum->carry, _("the last bit shifted out is %d"), sum->carry);
    else if (sum->kind == SUM_BIT)
        because(reading, sum->carry, _("bit %u was %d"), (unsigned)sum->right, sum->carry);
    else if (!sum->carry)
        because(reading, 0,
                sum->kind == SUM_ADD ? _("as unsigned numbers, no carry") : _("as unsigned numbers, no borrow"));
    else if (sum->kind == SUM_ADD)
        because(reading, 1, _("unsigned, %s does not fit %u bits"), text, 8 * sum->size);
    else
        because(reading, 1, _("unsigned, %s needs a borrow"), text);
}

static void explain_overflow(PrismFlagReading *reading, const Sum *sum)
{
    g_autofree char *text = sum_text(sum, PRISM_RADIX_SIGNED);
    if (sum->kind == SUM_PRODUCT)
        because(reading, sum->overflow,
                sum->overflow ? _("the product does not fit %u bits") : _("the product fits %u bits"), 8 * sum->size);
    else if (sum->kind == SUM_SHIFT)
        because(reading, sum->overflow, sum->overflow ? _("the top bit changed") : _("the top bit stayed the same"));
    else if (sum->overflow)
        because(reading, 1, _("signed, %s does not fit %u bits"), text, 8 * sum->size);
    else
        because(reading, 0, _("as signed numbers, it fits"));
}

static void explain_zero(PrismFlagReading *reading, const Sum *sum)
{
    g_autofree char *text = sum_text(sum, sum_radix(sum));
    bool wraps = sum->kind != SUM_LOGIC &&
                 (sum->kind == SUM_SHIFT ? sum->left && *sum->sign == '<' : sum->carry && sum->overflow);
    if (!sum->result && wraps)
        because(reading, 1, _("%s is zero in %u bits"), text, 8 * sum->size);
    else
        because(reading, !sum->result, sum->result ? _("%s is not zero") : _("%s is zero"), text);
}

static void explain_sum(PrismFlagReading *reading, const Sum *sum)
{
    int top = (int)(sum->result >> (8 * sum->size - 1));
    int ones = __builtin_popcount((uint8_t)sum->result);
    if (reading->flag == PRISM_FLAG_ZF)
        explain_zero(reading, sum);
    else if (reading->flag == PRISM_FLAG_SF)
        because(reading, top, _("the result’s top bit is %d"), top);
    else if (reading->flag == PRISM_FLAG_PF)
        because(reading, !(ones % 2),
                ones % 2 ? _("the number of ones in the low byte is odd: %d")
                         : _("the number of ones in the low byte is even: %d"),
                ones);
    else if (reading->flag == PRISM_FLAG_AF)
        because(reading, sum->half_carry,
                sum->half_carry ? _("the low four bits carry or borrow")
                                : _("the low four bits neither carry nor borrow"));
    else if (reading->flag == PRISM_FLAG_OF || sum->kind == SUM_PRODUCT)
        explain_overflow(reading, sum);
    else
        explain_carry(reading, sum);
}

static void explain(PrismFlagReading *reading, const PrismHistory *history)
{
    if (!reading->setter) {
        because(reading, -1, _("as at the start"));
        return;
    }
    PrismMoment moment;
    prism_moment_init(&moment, history, reading->setter);
    const char *outside = history->steps[reading->setter].outside;
    const char *name = outside && *outside ? outside : prism_act_name(moment.act);
    PrismFlagUse use = moment.act->effects.flags;
    Sum sum = outside ? (Sum){SUM_UNKNOWN} : sum_of(&moment);
    uint32_t undefined = use.undefined | (sum.carry < 0 ? PRISM_FLAG_CF : 0) | (sum.overflow < 0 ? PRISM_FLAG_OF : 0);
    if (!outside && reading->flag & undefined)
        because(reading, -1, _("%s leaves it undefined"), name);
    else if (!outside && reading->flag & use.cleared)
        because(reading, 0, _("%s always clears it"), name);
    else if (!outside && reading->flag & use.set)
        because(reading, 1, _("%s always sets it"), name);
    else if (sum.kind == SUM_FLOATS)
        explain_floats(reading, &sum);
    else if (sum.kind != SUM_UNKNOWN)
        explain_sum(reading, &sum);
    else
        because(reading, -1, _("as %s left it"), name);
}

static void clear_reading(void *reading)
{
    g_free(((PrismFlagReading *)reading)->reason);
}

GArray *prism_flags_at(const PrismHistory *history, unsigned step)
{
    GArray *readings = g_array_new(FALSE, FALSE, sizeof(PrismFlagReading));
    g_array_set_clear_func(readings, clear_reading);
    const PrismHistoryStep *at = &history->steps[step];
    unsigned shown = prism_history_shown(history, step);
    uint64_t now = PRISM_TRACE_WORD(history->trace, shown, flags);
    uint64_t before = PRISM_TRACE_WORD(history->trace, MAX(step, 1) - 1, flags);
    uint32_t tested = at->act && !at->outside ? at->act->effects.flags.read : 0;
    tested = tested & PRISM_FLAG_TF ? 0 : tested; /* it only stores them all */
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        uint32_t flag = flags[i];
        if (history->is_y86 && !(flag & Y86_FLAGS))
            continue;
        PrismFlagReading reading = {flag,
                                    prism_flag_name(flag),
                                    now & flag,
                                    (now ^ before) & flag,
                                    tested & flag,
                                    flag & MINOR_FLAGS & ~tested,
                                    prism_flag_setter(history, shown, flag)};
        explain(&reading, history);
        g_array_append_val(readings, reading);
    }
    return readings;
}

enum {
    BELOW = 2,
    EQUAL = 4,
    SIGN = 8,
    LESS = 12
};

static bool condition_holds(int condition, uint64_t set)
{
    bool zero = set & PRISM_FLAG_ZF;
    bool carry = set & PRISM_FLAG_CF;
    bool less = !(set & PRISM_FLAG_SF) != !(set & PRISM_FLAG_OF);
    const bool even[] = {set & PRISM_FLAG_OF, carry, zero,        carry || zero, set & PRISM_FLAG_SF,
                         set & PRISM_FLAG_PF, less,  less || zero};
    return even[condition / 2] != condition % 2;
}

static const char *condition_name(int condition, bool is_comparison)
{
    static const char *const names[] = {
        NC_("condition", "overflow"),       NC_("condition", "no overflow"),
        NC_("condition", "below"),          NC_("condition", "above or equal"),
        NC_("condition", "equal"),          NC_("condition", "not equal"),
        NC_("condition", "below or equal"), NC_("condition", "above"),
        NC_("condition", "negative"),       NC_("condition", "not negative"),
        NC_("condition", "even parity"),    NC_("condition", "odd parity"),
        NC_("condition", "less"),           NC_("condition", "greater or equal"),
        NC_("condition", "less or equal"),  NC_("condition", "greater"),
    };
    static const char *const plain[] = {NC_("condition", "carry"), NC_("condition", "no carry"),
                                        NC_("condition", "zero"), NC_("condition", "not zero")};
    bool is_plain = !is_comparison && condition >= BELOW && condition <= EQUAL + 1;
    return g_dpgettext2(GETTEXT_PACKAGE, "condition", is_plain ? plain[condition - BELOW] : names[condition]);
}

/* "ZF is 1", or "ZF is 0, SF is 1, OF is 0". Where ZF decides, the others do not matter. */
static char *list_flags(uint32_t tested, uint64_t set)
{
    GString *text = g_string_new(NULL);
    tested = tested & set & PRISM_FLAG_ZF ? PRISM_FLAG_ZF : tested;
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (!(tested & flags[i]))
            continue;
        g_string_append(text, text->len ? ", " : "");
        g_string_append_printf(text, _("%s is %d"), prism_flag_name(flags[i]), (set & flags[i]) != 0);
    }
    return g_string_free(text, FALSE);
}

/* Appends what was compared, and returns how the two stand to each other if the condition asks that. */
static char *tell_comparison(GString *text, const char *place, const Sum *sum, int condition)
{
    bool is_unsigned = condition >= BELOW && condition < SIGN && condition / 2 != EQUAL / 2;
    PrismRadix radix = condition >= LESS ? PRISM_RADIX_SIGNED : is_unsigned ? PRISM_RADIX_UNSIGNED : sum_radix(sum);
    bool is_float = sum->kind == SUM_FLOATS;
    g_autofree char *left = is_float ? prism_words_float((const uint8_t *)&sum->left, sum->size)
                                     : prism_words_number(sum->left, sum->size, radix);
    g_autofree char *right = is_float ? prism_words_float((const uint8_t *)&sum->right, sum->size)
                                      : prism_words_number(sum->right, sum->size, radix);
    g_string_append_printf(text, _("%s compared %s with %s."), place, left, right);
    if (is_float || condition < BELOW || (condition >= SIGN && condition < LESS))
        return NULL;
    if (sum->left == sum->right)
        return g_strdup(_("They are equal"));
    if (is_unsigned)
        return g_strdup_printf(sum->left < sum->right ? _("Unsigned, %s is below") : _("Unsigned, %s is above"), left);
    if (condition < LESS)
        return g_strdup(_("They differ"));
    bool is_less = prism_signed_bytes(sum->left, sum->size) < prism_signed_bytes(sum->right, sum->size);
    return g_strdup_printf(is_less ? _("Signed, %s is less") : _("Signed, %s is greater"), left);
}

char *prism_flags_explain_condition(const PrismHistory *history, unsigned step, bool *holds)
{
    const PrismAct *act = history->steps[step].act;
    int condition = prism_act_condition(act);
    uint32_t tested = act->effects.flags.read;
    uint64_t set = PRISM_TRACE_WORD(history->trace, step - 1, flags);
    *holds = condition_holds(condition, set);

    /* inc and dec leave CF to an earlier line. */
    unsigned first = PRISM_NEVER;
    unsigned setter = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        unsigned found = tested & flags[i] ? prism_flag_setter(history, step - 1, flags[i]) : PRISM_NEVER;
        first = MIN(first, found);
        setter = found == PRISM_NEVER ? setter : MAX(setter, found);
    }
    GString *text = g_string_new(setter ? NULL : _("No instruction has set these flags yet."));
    g_autofree char *relation = NULL;
    bool is_comparison = false;
    if (setter) {
        PrismMoment moment;
        prism_moment_init(&moment, history, setter);
        g_autofree char *place = prism_history_name_step(history, setter);
        place[0] = g_ascii_toupper(place[0]);
        Sum sum = first == setter && !history->steps[setter].outside ? sum_of(&moment) : (Sum){SUM_UNKNOWN};
        unsigned name = moment.act->instruction.mnemonic;
        is_comparison = sum.kind == SUM_FLOATS ||
                        (sum.kind == SUM_SUBTRACT && name != PRISM_DEC && name != PRISM_SBB && name != PRISM_NEG);
        if (is_comparison) {
            relation = tell_comparison(text, place, &sum, condition);
        } else if (sum.kind == SUM_ADD || sum.kind == SUM_SUBTRACT || sum.kind == SUM_LOGIC) {
            PrismRadix radix = condition >= SIGN ? PRISM_RADIX_SIGNED : sum_radix(&sum);
            g_autofree char *terms = sum_text(&sum, radix);
            g_autofree char *result = prism_words_number(sum.result, sum.size, radix);
            g_string_append_printf(text, _("%s worked out %s, and got %s."), place, terms, result);
        } else {
            g_string_append_printf(text, _("%s set the flags last."), place);
        }
    }
    g_autofree char *list = list_flags(tested, set);
    const char *name = condition_name(condition, is_comparison);
    g_string_append_c(text, ' ');
    if (relation)
        g_string_append_printf(text, *holds ? _("%s, so %s, and “%s” holds.") : _("%s, so %s, and “%s” does not hold."),
                               relation, list, name);
    else
        g_string_append_printf(text, *holds ? _("%s, so “%s” holds.") : _("%s, so “%s” does not hold."), list, name);
    return g_string_free(text, FALSE);
}

char *prism_flags_heading(const PrismHistory *history, const GArray *readings)
{
    unsigned setter = g_array_index(readings, PrismFlagReading, 0).setter;
    g_autofree char *line = setter ? prism_history_name_step(history, setter) : NULL;
    return line ? g_strdup_printf(_("set by %s"), line) : g_strdup("");
}

char *prism_flags_note(const PrismHistory *history, const GArray *readings, unsigned index)
{
    const PrismFlagReading *all = (const PrismFlagReading *)readings->data, *reading = &all[index];
    g_autofree char *line =
        reading->setter && reading->setter != all->setter ? prism_history_name_step(history, reading->setter) : NULL;
    return line ? g_strdup_printf("%s: %s", line, reading->reason) : g_strdup(reading->reason);
}
