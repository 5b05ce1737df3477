/* A report in words, for the terminal, the figure and the window alike. All is translated. */
#pragma once

#include "size/report.h"

/* "Where the 37 bytes go". */
char *prism_size_headline(const PrismSizeReport *report);
/* "10 instructions · needs SSE2". */
char *prism_size_summary(const PrismSizeReport *report);
/* A sentence on what could be shorter; "" for a processor with only one encoding. */
char *prism_size_verdict(const PrismSizeReport *report);

/* The instruction as text, and what could stand in its place, or NULL. */
char *prism_size_example_text(const PrismSizeReport *report, const PrismSizeExample *example, PrismSyntax syntax,
                              char **shorter, unsigned *saving);
/* "line 3", or "0x1148 in widen_row". */
char *prism_size_example_place(const PrismSizeReport *report, const PrismSizeExample *example);

typedef struct {
    const char *heading; /* on the first row of each list; otherwise NULL */
    char *subject;
    bool is_remark; /* the subject is words, and no code */
    char *amount;
    char *place;         /* may be "" */
    bool is_instruction; /* the place is where it stands */
    bool has_address;
    uint64_t address;
} PrismSizeRow;

/* Of PrismSizeRow: the top of each of the report's lists. */
GArray *prism_size_rows(const PrismSizeReport *report, PrismSyntax syntax);
