#include "state/telling/outside.h"

#include "explain/services.h"
#include "state/words.h"

#include <glib/gi18n-lib.h>

#define MOST_ARGUMENTS 8
#define MOST_ERRORS 4095

/* A letter before each name gives its kind: int, long, hex, pointer, string, a buffer that is written out, whose length
 * follows, and a format. The first letter is the answer's kind, or v for none. */
/* clang-format off */
static const struct {
    const char *names; /* each between blanks */
    const char *signature;
} signatures[] = {
    {" read ", "l ifd pbuf lcount"},
    {" write ", "l ifd bbuf lcount"},
    {" readv writev ", "l ifd piov iiovcnt"},
    {" open ", "i spath xflags xmode"},
    {" openat ", "i idirfd spath xflags xmode"},
    {" creat mkdir chmod access ", "i spath xmode"},
    {" unlink chdir rmdir ", "i spath"},
    {" close dup fsync ", "i ifd"},
    {" lseek ", "l ifd loffset iwhence"},
    {" fstat ", "i ifd pbuf"},
    {" ioctl ", "i ifd xrequest parg"},
    {" exit exit_group _exit ", "v istatus"},
    {" getpid gettid getuid fork getchar rand ", "i"},
    {" execve ", "i spath pargv penvp"},
    {" kill ", "i ipid isig"},
    {" socket ", "i idomain itype iprotocol"},
    {" time ", "l ptloc"},
    {" clock_gettime ", "i iclock ptp"},
    {" gettimeofday ", "i ptv ptz"},
    {" nanosleep ", "i preq prem"},
    {" getrandom ", "l pbuf lsize xflags"},
    {" brk ", "p paddr"},
    {" mmap mmap2 ", "p paddr llength xprot xflags ifd loffset"},
    {" munmap ", "i paddr llength"},
    {" mprotect ", "i paddr llength xprot"},
    {" malloc sbrk ", "p lsize"},
    {" calloc ", "p lcount lsize"},
    {" realloc ", "p pptr lsize"},
    {" free ", "v pptr"},
    {" puts atoi ", "i ss"},
    {" strlen atol ", "l ss"},
    {" strdup ", "p ss"},
    {" putchar toupper tolower abs ", "i ic"},
    {" printf ", "i fformat"},
    {" sprintf fprintf ", "i pto fformat"},
    {" scanf __isoc99_scanf __isoc23_scanf ", "i Fformat"},
    {" fgets ", "p ps isize pstream"},
    {" strcmp ", "i ss1 ss2"},
    {" strcpy strcat ", "p pdest ssrc"},
    {" memcpy memmove ", "p pdest psrc ln"},
    {" memset ", "p ps ic ln"},
    {" qsort ", "v pbase lcount lsize pcompare"},
};
/* clang-format on */

static const char *find_signature(const char *name)
{
    g_autofree char *spaced = g_strdup_printf(" %s ", name);
    for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++) {
        if (strstr(signatures[i].names, spaced))
            return signatures[i].signature;
    }
    return NULL;
}

static char *show_argument(const PrismMoment *moment, char kind, unsigned index)
{
    const PrismHistory *history = moment->history;
    uint64_t value = prism_moment_argument(moment, index);
    char *text = NULL;
    if (kind == 'i' || kind == 'l')
        return prism_words_number(value, kind == 'i' ? 4 : history->word, PRISM_RADIX_SIGNED);
    if (kind == 'p')
        text = prism_words_pointee(history, moment->step - 1, value, history->word);
    else if (kind != 'x')
        text = prism_words_text(history, moment->step - 1, value,
                                kind == 'b' ? (int64_t)MIN(prism_moment_argument(moment, index + 1), INT32_MAX) : -1);
    return text ? text : prism_words_number(value, kind == 'x' ? 4 : history->word, PRISM_RADIX_HEX);
}

/* A format says which arguments follow. Floats and 64-bit numbers lie elsewhere, so the list ends at them. */
static void add_formatted(PrismFormula *formula, const PrismMoment *moment, unsigned index, bool are_pointers)
{
    char format[256] = "";
    prism_trace_read(moment->history->trace, moment->step - 1, prism_moment_argument(moment, index), format,
                     sizeof format - 1);
    for (const char *at = format; (at = strchr(at, '%')) && at[1]; at++) {
        at += 1 + strspn(at + 1, "0123456789.-+ #h");
        size_t longs = strspn(at, "lz");
        at += longs;
        if (*at == '%')
            continue;
        if (!*at || ++index >= MOST_ARGUMENTS || !strchr(are_pointers ? "diuxXocsf" : "diuxXocsp", *at) ||
            (longs > 1 && moment->history->word < 8)) {
            prism_formula_add(formula, PRISM_ANY, ", …");
            return;
        }
        char kind = are_pointers || *at == 'p' ? 'p' : *at == 's' ? 's' : longs ? 'l' : 'i';
        g_autofree char *text = show_argument(moment, kind, index);
        prism_formula_add(formula, PRISM_ANY, ", %s", text);
    }
}

static void add_call(GPtrArray *formulas, const PrismMoment *moment, const char *name, const char *signature)
{
    g_auto(GStrv) words = g_strsplit(signature, " ", -1);
    PrismFormula *formula = prism_formula_begin(formulas);
    prism_formula_add(formula, PRISM_ANY, "%s(", name);
    for (unsigned i = 1; words[i]; i++) {
        g_autofree char *text = show_argument(moment, words[i][0], i - 1);
        prism_formula_add(formula, PRISM_ANY, "%s%s = %s", i > 1 ? ", " : "", words[i] + 1, text);
        if (g_ascii_tolower(words[i][0]) == 'f')
            add_formatted(formula, moment, i - 1, words[i][0] == 'F');
    }
    prism_formula_add(formula, PRISM_ANY, ")");
}

static void add_answer(GPtrArray *formulas, const PrismMoment *moment, char kind)
{
    const PrismHistory *history = moment->history;
    bool is_system = prism_act_is_system_call(moment->act);
    unsigned size = (is_system ? moment->act->meaning->flow == PRISM_FLOW_INTERRUPT : kind == 'i') ? 4 : history->word;
    uint64_t value = moment->after.general[PRISM_CPU_AX];
    int64_t number = prism_signed_bytes(value, size);
    g_autofree char *text = prism_words_number(value, size, PRISM_RADIX_SIGNED);
    PrismFormula *formula = prism_formula_begin(formulas);
    prism_formula_add(formula, PRISM_ANY, "%s ← %s", prism_registers[prism_general_register(size, 0)].name, text);
    formula->remark = is_system && number < 0 && number >= -MOST_ERRORS
                          ? g_strdup(g_strerror((int)-number))
                          : prism_words_pointee(history, moment->step, value, size);
}

/* The sentence names the registers that the service reads. */
static char *tell_interrupt(GPtrArray *formulas, const PrismMoment *moment)
{
    PrismAccumulator accumulator = {moment->before.general[PRISM_CPU_AX], UINT32_MAX};
    char *sentence = prism_service_text(&moment->act->instruction, moment->history->result->bits, accumulator);
    g_auto(GStrv) words = g_strsplit_set(sentence, " ,.:", -1);
    PrismFormula *formula = prism_formula_begin(formulas);
    prism_formula_add(formula, PRISM_ANY, "ah = 0x%02x", (unsigned)prism_cpu_register(&moment->before, PRISM_AH));
    for (unsigned i = 0; words[i]; i++) {
        PrismRegister reg = prism_register_find(words[i], strlen(words[i]));
        if (prism_registers[reg].group == PRISM_CLASS_GENERAL && reg != PRISM_AH)
            prism_formula_add(formula, PRISM_ANY, ", %s = 0x%02x", words[i],
                              (unsigned)prism_cpu_register(&moment->before, reg));
    }
    formula = NULL;
    for (unsigned reg = PRISM_AX; reg <= PRISM_DI; reg++) {
        if (prism_cpu_register(&moment->before, reg) == prism_cpu_register(&moment->after, reg))
            continue;
        const char *comma = formula ? ", " : "";
        formula = formula ? formula : prism_formula_begin(formulas);
        prism_formula_add(formula, PRISM_ANY, "%s%s ← 0x%04x", comma, prism_registers[reg].name,
                          (unsigned)prism_cpu_register(&moment->after, reg));
    }
    return sentence;
}

char *outside_tell(GPtrArray *formulas, const PrismMoment *moment)
{
    const PrismHistory *history = moment->history;
    const PrismHistoryStep *at = &history->steps[moment->step];
    const char *name = at->outside;
    bool is_system = prism_act_is_system_call(moment->act);
    if (is_system && g_str_equal(name, "int"))
        return history->word == 2 ? tell_interrupt(formulas, moment) : NULL;
    const char *signature = *name ? find_signature(name) : NULL;
    bool calls_back = at->activation->start == moment->step;
    bool ends = moment->step == history->last && history->result->trace_is_whole &&
                history->result->status != PRISM_RUN_RETURNED && history->result->status != PRISM_RUN_ENDED;
    if (signature)
        add_call(formulas, moment, name, signature);
    if (!calls_back && !ends && (signature ? *signature != 'v' : is_system))
        add_answer(formulas, moment, signature ? *signature : 'l');

    unsigned number = moment->before.general[PRISM_CPU_AX];
    if (is_system)
        return *name ? g_strdup_printf(_("Makes Linux’s system call %u, %s."), number, name)
                     : g_strdup_printf(_("Linux has no system call %u."), number);
    if (calls_back) {
        g_autofree char *callee = prism_words_function(history, at->activation);
        return g_strdup_printf(_("Calls %s, which calls %s."), *name ? name : _("the library"), callee);
    }
    return g_strdup_printf(_("Calls %s, which runs as one step."), *name ? name : _("the library"));
}
