/* Two readings of the same bytes, on standard output. */
#pragma once

#include "document/overlap.h"
#include "sheet.h"

#include <json-glib/json-glib.h>

void cli_write_overlap(const CliSheet *sheet, const PrismOverlap *overlap);
JsonObject *cli_json_overlap(const PrismOverlap *overlap);

/* What --from shows, or with NULL, why it shows nothing. Frees the overlap, and returns the exit status. */
int cli_show_overlap(PrismOverlap *overlap, const char *name, const char *from, bool as_json);
