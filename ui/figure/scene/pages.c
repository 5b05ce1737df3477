#include "figure/scene/pages.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define FOOTER_HEIGHT 20

GPtrArray *prism_scenes_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)prism_scene_free);
}

static void fit_blocks(GPtrArray *blocks, double width, double height)
{
    for (guint i = 0; i < blocks->len; i++) {
        PrismScene *block = blocks->pdata[i];
        if (block->width > width + 0.01 || block->height > height)
            prism_scene_scale(block, MIN(width / MAX(block->width, 1), height / MAX(block->height, 1)));
    }
}

static void number_pages(GPtrArray *pages, double margin)
{
    for (guint i = 0; i < pages->len; i++) {
        PrismScene *page = pages->pdata[i];
        g_autofree char *number = g_strdup_printf(_("Page %u of %u"), i + 1, pages->len);
        PrismRect footer = {0, page->height - margin / 2 - FOOTER_HEIGHT, page->width, FOOTER_HEIGHT};
        prism_scene_center(page, (PrismPen){PRISM_FACE_SANS, 11, page->palette->dim}, footer, number);
    }
}

GPtrArray *prism_pages_stack(GPtrArray *blocks, const PrismPageFrame *frame)
{
    double widest = 0, bottom = frame->height - frame->margin - FOOTER_HEIGHT;
    fit_blocks(blocks, frame->width > 0 ? frame->width - 2 * frame->margin : INFINITY, bottom - frame->margin);

    gsize count;
    g_autofree PrismScene **taken = (PrismScene **)g_ptr_array_steal(blocks, &count);
    GPtrArray *pages = prism_scenes_new();
    PrismScene *page = NULL;
    for (gsize i = 0; i < count; i++) {
        double top = page ? ceil(page->height) + frame->gap : 0;
        if (!page || top + taken[i]->height > bottom) {
            page = prism_scene_new(&taken[i]->look);
            g_ptr_array_add(pages, page);
            top = frame->margin;
        }
        widest = MAX(widest, taken[i]->width);
        prism_scene_take(page, taken[i], frame->margin, top);
    }
    for (guint i = 0; i < pages->len; i++) {
        page = pages->pdata[i];
        page->width = frame->width > 0 ? frame->width : ceil(widest) + 2 * frame->margin;
        page->height = frame->is_paper || pages->len > 1 ? frame->height : ceil(page->height) + frame->margin;
    }
    if (pages->len > 1)
        number_pages(pages, frame->margin);
    return pages;
}
