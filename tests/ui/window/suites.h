/* The window's tests are one program, since starting GTK costs more than most of them. */
#pragma once

#include "ui/support/harness.h"

void add_session_tests(void);
void add_editor_tests(void);
void add_tint_tests(void);
void add_long_text_tests(void);
void add_unfolding_tests(void);
void add_file_tests(void);
void add_binary_tests(void);
void add_charset_tests(void);
void add_recovery_tests(void);
void add_window_tests(void);
void add_starting_tests(void);
void add_comparing_tests(void);
void add_access_tests(void);
void add_random_tests(void);
void add_data_tests(void);

/* The child that a recovery test kills. */
G_NORETURN void edit_until_killed(const char *path);

static inline GtkTextBuffer *buffer_of(PrismSession *session)
{
    return GTK_TEXT_BUFFER(prism_session_get_buffer(session));
}

/* With the rows above and below it. */
int line_height(GtkWindow *window, int line);

/* One character at a time, as keys would. */
void type_text(PrismSession *session, const char *text);

/* Opens the file in the window and waits for it. Nothing may be unsaved. */
void open_path(GtkWindow *window, const char *path);
void start_opening(GtkWindow *window, const char *path);

/* These first wait for the newest window's saving. */
void assert_file(const char *path, const char *expected);
void assert_file_bytes(const char *path, const char *expected, size_t size);

/* For a text that a thread brings. */
void await_text(PrismSession *session, const char *expected);
