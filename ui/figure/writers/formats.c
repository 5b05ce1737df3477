#include "figure/writers/formats.h"
#include "document/document.h"
#include "figure/writers/markup.h"
#include "figure/writers/sequence.h"

#include <cairo-pdf.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <math.h>
#include <utime.h>

/* Cairo's limit for a side, and ours for the memory. */
#define LONGEST_PNG_SIDE 32767
#define MOST_PNG_PIXELS 100e6
#define POINTS_PER_PIXEL 0.75

const char *const prism_format_extensions[] = {"svg", "png", "pdf", "html", "tex", NULL};

bool prism_format_for_path(const char *path, PrismFormat *format)
{
    const char *dot = strrchr(path, '.');
    for (unsigned i = 0; dot && prism_format_extensions[i]; i++) {
        if (g_ascii_strcasecmp(dot + 1, prism_format_extensions[i]) == 0) {
            *format = i;
            return true;
        }
    }
    return false;
}

static cairo_status_t append_output(void *out, const unsigned char *data, unsigned length)
{
    g_string_append_len(out, (const char *)data, length);
    return CAIRO_STATUS_SUCCESS;
}

static void paint(cairo_surface_t *surface, const PrismScene *scene, double scale, bool transparent)
{
    cairo_t *cr = cairo_create(surface);
    if (!transparent) {
        prism_color_set_source(cr, scene->palette->paper);
        cairo_paint(cr);
    }
    cairo_scale(cr, scale, scale);
    prism_scene_draw(scene, cr);
    cairo_destroy(cr);
}

static bool check_status(cairo_status_t status, GError **error)
{
    if (status != CAIRO_STATUS_SUCCESS)
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, _("The picture could not be drawn: %s"),
                    cairo_status_to_string(status));
    return status == CAIRO_STATUS_SUCCESS;
}

static bool write_png(GString *out, const PrismScene *scene, const PrismFileOptions *options, GError **error)
{
    double width = ceil(scene->width * options->scale), height = ceil(scene->height * options->scale);
    if (MAX(width, height) > LONGEST_PNG_SIDE || width * height > MOST_PNG_PIXELS) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                    _("A picture of %.0f × %.0f pixels is too large. Choose a smaller scale."), width, height);
        return false;
    }
    cairo_format_t format = options->transparent ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24;
    cairo_surface_t *surface = cairo_image_surface_create(format, (int)width, (int)height);
    paint(surface, scene, options->scale, options->transparent);
    cairo_status_t status = cairo_surface_write_to_png_stream(surface, append_output, out);
    cairo_surface_destroy(surface);
    return check_status(status, error);
}

static bool write_pdf(GString *out, PrismScene *const *pages, unsigned count, bool transparent, GError **error)
{
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(append_output, out, 1, 1);
    g_autofree char *title = prism_text_clean(pages[0]->title->str);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "AsmPrism");
    /* Cairo would write the time of day, and no two files would be the same. */
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "1970-01-01T00:00:00Z");
    for (unsigned i = 0; i < count; i++) {
        cairo_pdf_surface_set_size(surface, pages[i]->width * POINTS_PER_PIXEL, pages[i]->height * POINTS_PER_PIXEL);
        paint(surface, pages[i], POINTS_PER_PIXEL, transparent);
        cairo_surface_show_page(surface);
    }
    cairo_surface_finish(surface);
    cairo_status_t status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    return check_status(status, error);
}

GBytes *prism_format_write(PrismScene *const *pages, unsigned count, const PrismFileOptions *options, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    bool done = true;
    switch (options->format) {
    case PRISM_FORMAT_SVG: prism_write_svg(out, pages[0], options->transparent); break;
    case PRISM_FORMAT_PNG: done = write_png(out, pages[0], options, error); break;
    case PRISM_FORMAT_PDF: done = write_pdf(out, pages, count, options->transparent, error); break;
    case PRISM_FORMAT_HTML: prism_write_html(out, pages, count, options); break;
    case PRISM_FORMAT_TEX: prism_write_tikz(out, pages, count, options->transparent); break;
    }
    return done ? g_string_free_to_bytes(g_steal_pointer(&out)) : NULL;
}

GStrv prism_format_paths(const char *path, unsigned page_count, PrismFormat format)
{
    if (page_count == 1 || prism_format_has_pages(format))
        return g_strdupv((char *[]){(char *)path, NULL});

    int digits = (int)log10(page_count) + 1; /* so that the names sort in order */
    GStrv paths = g_new0(char *, page_count + 1);
    for (unsigned i = 0; i < page_count; i++)
        paths[i] = sequence_path(path, i + 1, digits);
    return paths;
}

/* Replacing a file safely waits for the disk. When figures are made again, most need at most a new date. */
static bool save_file(const char *path, GBytes *contents, bool keeps_date, GError **error)
{
    gsize size, old_size;
    const void *data = g_bytes_get_data(contents, &size);
    GStatBuf status;
    g_autofree char *old = NULL;
    bool is_same = g_stat(path, &status) == 0 && S_ISREG(status.st_mode) && (gsize)status.st_size == size &&
                   g_file_get_contents(path, &old, &old_size, NULL) && old_size == size && memcmp(old, data, size) == 0;
    return (is_same && (keeps_date || g_utime(path, NULL) == 0)) ||
           prism_document_write_output(path, data, size, error);
}

bool prism_format_save(const char *path, const GPtrArray *pages, const PrismFileOptions *options, GError **error)
{
    g_auto(GStrv) paths = prism_format_paths(path, pages->len, options->format);
    unsigned pages_per_file = paths[1] ? 1 : pages->len;
    for (unsigned i = 0; paths[i]; i++) {
        g_autoptr(GBytes) file = prism_format_write((PrismScene **)pages->pdata + i, pages_per_file, options, error);
        g_autoptr(GBytes) sealed = file && paths[1] ? sequence_seal(file, options->format, i + 1) : NULL;
        if (!file || !save_file(paths[i], sealed ? sealed : file, options->keeps_date, error)) {
            g_autofree char *name = g_filename_display_name(paths[i]);
            g_prefix_error(error, "%s: ", name);
            return false;
        }
    }
    if (paths[1] || (options->is_sequence && !prism_format_has_pages(options->format)))
        sequence_remove_others(path, options->format, (const char *const *)paths);
    return true;
}
