/* The frame of both export dialogs: a preview with its pages, the command that makes the same file, and the buttons
 * that copy and save it. The dialog's own choices go beside it, as its "choices" property. */
#pragma once

#include "figure/writers/formats.h"

#include <adwaita.h>

#define PRISM_TYPE_PREVIEW (prism_preview_get_type())
G_DECLARE_FINAL_TYPE(PrismPreview, prism_preview, PRISM, PREVIEW, AdwBin)

typedef struct {
    GPtrArray *pages; /* which the preview takes over; or NULL, and `problem` says why */
    const char *problem;
    PrismFileOptions file;
    const char *name; /* to suggest for the file */
    const char *command;
    GtkDropDown *formats; /* whose change shows new content; or NULL */
    bool is_coming;       /* there are no pages yet */
    bool is_unshared;     /* a thread that has ended made the pages, so another may write them */
} PrismPreviewContent;

void prism_preview_show(PrismPreview *self, const PrismPreviewContent *content);

void prism_preview_tell(PrismPreview *self, const char *sentence);

/* Puts a page on the widget's clipboard, as PNG and as SVG. */
bool prism_copy_page(GtkWidget *widget, PrismScene *page, const PrismFileOptions *options, GError **error);
