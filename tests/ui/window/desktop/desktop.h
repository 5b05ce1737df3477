/* Real keys and clicks, through the X server and a window manager. */
#pragma once

#include "ui/support/harness.h"

void add_input_tests(void);
void add_learning_tests(void);
void add_monkey_tests(void);
void add_stepping_tests(void);

/* Runs xdotool's commands while the main loop turns. FALSE if a window that they name has gone. */
gboolean desktop_send(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* xdotool's command to point at a place in the widget, given as shares of its width and height. */
char *desktop_aim(GtkWidget *widget, double across, double down);

void desktop_click(GtkWidget *widget);

/* Like harness_open_window(), and waits until the window has the keyboard. */
GtkWindow *desktop_open_window(const char *text);

/* Destroys every window, with no question asked. */
void desktop_close_all(void);
