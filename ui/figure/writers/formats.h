/* Scenes as files. The same scenes give the same bytes. */
#pragma once

#include "figure/scene/scene.h"

typedef enum {
    PRISM_FORMAT_SVG,
    PRISM_FORMAT_PNG,
    PRISM_FORMAT_PDF,
    PRISM_FORMAT_HTML,
    PRISM_FORMAT_TEX,
} PrismFormat;

/* The formats' file name extensions, without the dot. NULL ends them. */
extern const char *const prism_format_extensions[];

bool prism_format_for_path(const char *path, PrismFormat *format);

/* SVG and PNG have one picture in a file. */
static inline bool prism_format_has_pages(PrismFormat format)
{
    return format >= PRISM_FORMAT_PDF;
}

typedef struct {
    PrismFormat format;
    bool transparent;
    double scale;     /* a PNG's pixels to one of the scene's */
    bool is_sequence; /* it stands in for an earlier run's pages even if it has only one */
    bool is_fragment; /* HTML that goes into someone else's page */
    bool keeps_date;  /* of a file that would not change; otherwise it gets a new one, as `make` expects */
} PrismFileOptions;

/* `count` is 1 unless the format has pages. */
GBytes *prism_format_write(PrismScene *const *pages, unsigned count, const PrismFileOptions *options, GError **error);

/* The paths that the pages go to: `path` itself, or "name-1.svg", "name-2.svg" where they need a file each. */
GStrv prism_format_paths(const char *path, unsigned page_count, PrismFormat format);

/* Writes those files, and removes the pages that an earlier, longer run left beside them. The error's message names the
 * one that failed. */
bool prism_format_save(const char *path, const GPtrArray *pages, const PrismFileOptions *options, GError **error);
