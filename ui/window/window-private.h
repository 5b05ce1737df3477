/* What the window's source files share. Each of them adds its own actions in its _init function. */
#pragma once

#include "window/window.h"

struct _PrismWindow {
    AdwApplicationWindow parent_instance;
    GSettings *settings;
    PrismSession *session; /* the page's */

    /* From window.ui. */
    PrismPage *page;
    AdwSplitButton *open_button;
    GtkMenuButton *new_button;
    GtkLabel *document_name;
    GtkLabel *document_facts;
    GtkMenuButton *mode_button;
    GtkButton *step_button;
    GtkStack *run_or_stop;
    GMenuModel *x86_menu;
    GMenu *recent_menu;
    GtkOverlay *toasts;
    GtkStack *views;
    GtkStack *slides;
    GtkWidget *presentation;
    GtkWidget *presented_machine;
    GtkWidget *table_slide;
    AdwBin *tables;
    AdwFlap *flap;
    GtkPaned *columns;
    GtkPaned *rows;
    GtkWidget *run_panel;
    GtkStack *pages;
    GtkWidget *learn;
    GtkWidget *glance;

    int tightness;           /* of the header bar */
    gboolean was_fullscreen; /* before the presentation */
};

void prism_window_init_flap(PrismWindow *self);
void prism_window_init_layout(PrismWindow *self);
void prism_window_init_mode(PrismWindow *self);
void prism_window_init_other_files(PrismWindow *self);
void prism_window_init_pages(PrismWindow *self);
void prism_window_init_running(PrismWindow *self);
void prism_window_init_title(PrismWindow *self);

/* pages.c */
void prism_window_show_page(PrismWindow *self, const char *name);
/* Leaves the one page on which the program is out of sight. */
void prism_window_show_program(PrismWindow *self);

/* layout.c */
void prism_window_follow_size(PrismWindow *self, int width);
void prism_window_remember_layout(PrismWindow *self);
