/* Names that hold their instruction's last operand: cmpltps, vpcmpneqb, vpcomltb, pclmullqhqdq. */
#include "text/spelling.h"

#include <glib.h>
#include <string.h>

typedef struct {
    const char *name;
    uint8_t value;
} Predicate;

/* The first 8 are SSE's. Those after 31 are second names, which are read but not written. */
static const Predicate floating[] = {
    {"eq", 0},        {"lt", 1},      {"le", 2},     {"unord", 3},    {"neq", 4},     {"nlt", 5},      {"nle", 6},
    {"ord", 7},       {"eq_uq", 8},   {"nge", 9},    {"ngt", 10},     {"false", 11},  {"neq_oq", 12},  {"ge", 13},
    {"gt", 14},       {"true", 15},   {"eq_os", 16}, {"lt_oq", 17},   {"le_oq", 18},  {"unord_s", 19}, {"neq_us", 20},
    {"nlt_uq", 21},   {"nle_uq", 22}, {"ord_s", 23}, {"eq_us", 24},   {"nge_uq", 25}, {"ngt_uq", 26},  {"false_os", 27},
    {"neq_os", 28},   {"ge_oq", 29},  {"gt_oq", 30}, {"true_us", 31}, {"eq_oq", 0},   {"lt_os", 1},    {"le_os", 2},
    {"unord_q", 3},   {"neq_uq", 4},  {"nlt_us", 5}, {"nle_us", 6},   {"ord_q", 7},   {"nge_us", 9},   {"ngt_us", 10},
    {"false_oq", 11}, {"ge_os", 13},  {"gt_os", 14}, {"true_uq", 15},
};
static const Predicate integer[] = {{"eq", 0},  {"lt", 1},  {"le", 2}, {"neq", 4},
                                    {"nlt", 5}, {"nle", 6}, {"ge", 5}, {"gt", 6}};
static const Predicate xop[] = {{"lt", 0}, {"le", 1},  {"gt", 2},    {"ge", 3},
                                {"eq", 4}, {"neq", 5}, {"false", 6}, {"true", 7}};
static const Predicate halves[] = {{"lql", 0x00}, {"hql", 0x01}, {"lqh", 0x10}, {"hqh", 0x11}};

/* A mnemonic is a stem and an ending, and the predicate goes between them. */
typedef struct {
    const char *stem;
    const char *endings; /* each between spaces */
    const Predicate *predicates;
    size_t count;
} PredicateFamily;

static const PredicateFamily families[] = {
    {"cmp", " ps pd ss sd ", floating, 8},
    {"vcmp", " ps pd ss sd ph sh bf16 ", floating, G_N_ELEMENTS(floating)},
    {"vpcmp", " b w d q ub uw ud uq ", integer, G_N_ELEMENTS(integer)},
    {"vpcom", " b w d q ub uw ud uq ", xop, G_N_ELEMENTS(xop)},
    {"pclmul", " qdq ", halves, G_N_ELEMENTS(halves)},
    {"vpclmul", " qdq ", halves, G_N_ELEMENTS(halves)},
};

static const char *after(const char *text, const char *start)
{
    while (*start && *text == *start) {
        text++;
        start++;
    }
    return *start ? NULL : text;
}

static bool has_ending(const PredicateFamily *family, const char *ending)
{
    for (const char *space = family->endings; space[1]; space = strchr(space + 1, ' ')) {
        const char *rest = after(space + 1, ending);
        if (rest && *rest == ' ')
            return true;
    }
    return false;
}

PrismMnemonic prism_predicate_find(const char *lower_case_name, uint8_t *predicate)
{
    for (const PredicateFamily *family = families; family < families + G_N_ELEMENTS(families); family++) {
        const char *middle = after(lower_case_name, family->stem);
        for (size_t i = 0; middle && i < family->count; i++) {
            const char *ending = after(middle, family->predicates[i].name);
            if (ending && has_ending(family, ending)) {
                char name[PRISM_NAME_ROOM];
                const char *end = g_stpcpy(g_stpcpy(name, family->stem), ending);
                *predicate = family->predicates[i].value;
                return prism_mnemonic_find(name, end - name);
            }
        }
    }
    return PRISM_NO_MNEMONIC;
}

bool prism_predicate_name(PrismMnemonic mnemonic, int64_t predicate, char name[PRISM_NAME_ROOM])
{
    for (const PredicateFamily *family = families; family < families + G_N_ELEMENTS(families); family++) {
        const char *ending = after(prism_mnemonics[mnemonic].name, family->stem);
        if (!ending || !has_ending(family, ending))
            continue;
        for (size_t i = 0; i < family->count; i++) {
            if (family->predicates[i].value == predicate) {
                const char *end = g_stpcpy(g_stpcpy(g_stpcpy(name, family->stem), family->predicates[i].name), ending);
                return !prism_mnemonic_find(name, end - name); /* vpcmpeqb is another instruction */
            }
        }
    }
    return false;
}
