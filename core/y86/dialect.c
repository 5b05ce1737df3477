#include "y86/dialect.h"

#include <glib/gi18n-lib.h>

#define YESS_MEMORY_SIZE 0x1000

static const struct {
    const char *name;
    const char *title;
} dialects[] = {
    [PRISM_Y86_DETECT] = {"", N_("Y86")},
    [PRISM_Y86_ED1] = {"ed1", N_("Y86, first edition")},
    [PRISM_Y86_ED2] = {"ed2", N_("Y86, second edition")},
    [PRISM_Y86_YESS] = {"yess", N_("Y86, YESS")},
    [PRISM_Y86_ED3] = {"ed3", N_("Y86-64")},
};

const char *prism_y86_dialect_name(PrismY86Dialect dialect)
{
    return dialects[dialect].name;
}

const char *prism_y86_dialect_title(PrismY86Dialect dialect)
{
    return _(dialects[dialect].title);
}

PrismY86Dialect prism_y86_dialect_find(const char *name)
{
    for (unsigned dialect = PRISM_Y86_ED1; dialect <= PRISM_Y86_ED3; dialect++)
        if (g_ascii_strcasecmp(name, dialects[dialect].name) == 0)
            return dialect;
    return PRISM_Y86_DETECT;
}

uint64_t prism_y86_memory_size(PrismY86Dialect dialect)
{
    return dialect == PRISM_Y86_YESS ? YESS_MEMORY_SIZE : PRISM_Y86_MEMORY_SIZE;
}

PrismRecordLayout prism_y86_layout(PrismY86Dialect dialect)
{
    return dialect == PRISM_Y86_ED3 ? PRISM_RECORDS_WIDE : PRISM_RECORDS_CLASSIC;
}
