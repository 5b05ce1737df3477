/* Large binaries are mapped and not read. */
#pragma once

#include <glib.h>
#include <stdbool.h>

bool mapping_is_wanted(int fd);
GBytes *mapping_new(int fd, GError **error);

/* For a process that lasts. If another program cuts a mapped file short, as `cp` does to what it replaces, the lost
 * part then reads as zeros, and does not end the process. */
void prism_mapping_survive_truncation(void);
