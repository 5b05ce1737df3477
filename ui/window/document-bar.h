/* The strip above the editor: the document's name, whether it is saved, and whether its file has changed on disk. */
#pragma once

#include "model/file.h"

#include <adwaita.h>

#define PRISM_TYPE_DOCUMENT_BAR (prism_document_bar_get_type())
G_DECLARE_FINAL_TYPE(PrismDocumentBar, prism_document_bar, PRISM, DOCUMENT_BAR, AdwBin)

GtkWidget *prism_document_bar_new(PrismFile *file, PrismSession *session);
