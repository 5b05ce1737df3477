/* Every message dialog. `parent` is any widget of the window, and all text is plain, never markup. */
#pragma once

#include <adwaita.h>

typedef struct {
    const char *id;
    const char *label; /* translated; may have a mnemonic */
    AdwResponseAppearance appearance;
} PrismChoice;

/* Called once, unless `parent` is gone by then. Escape gives the first choice's id. */
typedef void (*PrismAnswerFunc)(GtkWidget *parent, const char *id, gpointer data);

typedef struct {
    const char *heading;
    const char *body;
    GtkWidget *extra;       /* shown under the body, or NULL */
    PrismChoice choices[4]; /* the harmless one first; Enter gives the suggested one */
    PrismAnswerFunc answered;
    gpointer data;
    GDestroyNotify free_data;
} PrismQuestion;

void prism_dialog_ask(GtkWidget *parent, const PrismQuestion *question);

/* For a question's extra widget, or one inside it. */
void prism_dialog_allow(GtkWidget *inside, const char *id, gboolean allowed);
void prism_dialog_answer(GtkWidget *inside, const char *id);

void prism_dialog_show_error(GtkWidget *parent, const char *heading, const char *body);
void prism_dialog_show_about(GtkWidget *parent);
