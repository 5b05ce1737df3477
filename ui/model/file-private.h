/* What the file's source files share. */
#pragma once

#include "model/file.h"

struct _PrismFile {
    GObject parent_instance;
    PrismSession *session;

    GFile *location;
    GFile *origin;
    PrismBinary *binary; /* that the origin is, or NULL */
    const PrismBinaryFunction *function;
    const PrismOpening *adopted; /* while the session loads it */
    gboolean is_raw;
    char *checksum;    /* of what the location held when it was last read or written */
    GBytes *model;     /* the contents that were opened, whose marks and line ends saving follows */
    unsigned document; /* counts the texts that the session has loaded */
    GQueue turns;      /* GTask; the first is under way */

    GFileMonitor *monitor;
    gboolean changed_on_disk;
};

static inline void tell(PrismFile *self)
{
    g_signal_emit_by_name(self, "changed");
}

/* In file-disk.c. The location, which may be NULL, is watched from then on. */
void prism_file_set_location(PrismFile *self, GFile *location, const char *checksum);
void prism_file_check_disk(PrismFile *self);
