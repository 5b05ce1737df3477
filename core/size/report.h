/* Where the bytes of some code go. size/measure.h makes a report, which then never changes. */
#pragma once

#include "binary/binary.h"
#include "effects/needs.h"
#include "program/program.h"

/* What a byte can be spent on: a PrismFieldKind, or one of these. */
enum {
    PRISM_SHARE_PADDING = PRISM_FIELD_IMM + 1,
    PRISM_SHARE_DATA, /* among the code, or no instruction */
    PRISM_SHARE_COUNT,
};

typedef struct {
    uint32_t bytes;
    uint32_t instructions; /* those that pad, too */
    uint32_t shares[PRISM_SHARE_COUNT];
    uint32_t shortenable, savings; /* how many instructions could be shorter, and by how many bytes in all */
    uint8_t level;                 /* PrismLevel: the highest that an instruction needs, if a level promises it */
    uint8_t features[(PRISM_FEATURE_COUNT + 7) / 8];
} PrismSizeTotals;

static inline bool prism_size_has_feature(const PrismSizeTotals *totals, PrismFeature feature)
{
    return totals->features[feature / 8] >> feature % 8 & 1;
}

/* One instruction, and where it stands. */
typedef struct {
    uint64_t address;
    unsigned line; /* of a program, or PRISM_NO_LINE */
    uint8_t mode;
    uint8_t length;
    uint8_t bytes[PRISM_MAX_LENGTH];
} PrismSizeExample;

#define PRISM_SIZE_EXAMPLES 3
#define PRISM_SIZE_LONGEST 5

/* Instructions that have something in common. */
typedef struct {
    const char *name; /* their mnemonic, or the feature that they need. Static. */
    uint32_t count;
    uint32_t bytes; /* that they take; if they could be shorter, that this would save */
    unsigned example_count;
    PrismSizeExample examples[PRISM_SIZE_EXAMPLES]; /* the first of them; for a feature, each in another function */
} PrismSizeGroup;

typedef struct {
    const char *name;
    uint64_t address;
    PrismSizeTotals totals;
} PrismSizeFunction;

typedef struct {
    PrismSizeTotals totals;
    const char *titles[PRISM_SHARE_COUNT]; /* "REX", "Padding"; translated */
    PrismMode mode;                        /* of the first instruction; 0 for another processor */
    uint32_t excused; /* instructions that look too long, but pad on purpose or wait for an address */

    GArray *commonest; /* PrismSizeGroup for each mnemonic, the commonest first */
    GArray *longest;   /* PrismSizeExample, each of another form, the longest first */
    GArray *shorter;   /* PrismSizeGroup for each form and its replacement, the greatest saving first */
    GArray *features;  /* PrismSizeGroup, from the newest level down, and then those of no level */
    GArray *functions; /* PrismSizeFunction, in the order of their places */

    /* What was measured: one of them. */
    PrismProgram *program;
    PrismBinary *binary;
} PrismSizeReport;

PrismSizeReport *prism_size_report_new(void);
void prism_size_report_free(PrismSizeReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismSizeReport, prism_size_report_free)
