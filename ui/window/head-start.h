/* Shortens the way to the first frame. Call the three in this order. */
#pragma once

#include <glib.h>

/* Before the process has threads. */
void prism_head_start_prepare(void);

/* Starts GTK, and has a thread load the fonts. Until the end, nothing may lay out text. */
GThread *prism_head_start_begin(void);
/* Once all libraries have started. Another thread then loads the icons, while the window is made. */
void prism_head_start_end(GThread *fonts);
