#include "scenes.h"
#include "document/figure-block.h"

PrismProgram *assemble(const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text) + 1);
    g_autoptr(GBytes) source = g_bytes_new_from_bytes(bytes, 0, strlen(text));
    PrismProgram *program = prism_document_assemble(source, &(PrismDocumentOptions){.program.allow_unknown = true});
    if (program->error_count > 0)
        g_error("%s: %s", text, program->problems[0].diagnostic.message);
    return program;
}

const PrismItem *item_at(const PrismScene *scene, guint i)
{
    return &g_array_index(scene->items, PrismItem, i);
}

static bool overlap(PrismRect a, PrismRect b)
{
    return a.x + SLACK < b.x + b.width && b.x + SLACK < a.x + a.width && a.y + SLACK < b.y + b.height &&
           b.y + SLACK < a.y + a.height;
}

bool holds(PrismRect outer, PrismRect inner)
{
    return inner.x > outer.x - SLACK && inner.x + inner.width < outer.x + outer.width + SLACK &&
           inner.y > outer.y - SLACK && inner.y + inner.height < outer.y + outer.height + SLACK;
}

/* Only a curved arrow may pass behind a text. */
void check_scene(const PrismScene *scene)
{
    g_assert_true(g_utf8_validate(scene->title->str, -1, NULL) && g_utf8_validate(scene->description->str, -1, NULL));
    for (guint i = 0; i < scene->items->len; i++) {
        const PrismItem *item = item_at(scene, i);
        const char *name = item->text ? item->text->string : "a box";
        if (!holds((PrismRect){0, 0, scene->width, scene->height}, item->rect) || item->rect.width <= 0)
            g_error("%s: “%s” is clipped", scene->title->str, name);
        for (guint j = 0; item->text && j < scene->items->len; j++) {
            const PrismItem *other = item_at(scene, j);
            bool may_hold = !other->text && (j < i || other->fill == PRISM_NO_COLOR);
            bool is_selection = j < i && other->fill == scene->palette->selection;
            if (j != i && !is_selection &&
                !(j < i && other->is_arrow && other->rect.width > other->size + SLACK && !other->is_level) &&
                overlap(item->rect, other->rect) && !(may_hold && holds(other->rect, item->rect)))
                g_error("%s at width %g: “%s” runs into “%s”", scene->title->str, scene->width, name,
                        other->text ? other->text->string : "a box");
        }
    }
}

unsigned count_texts(const PrismScene *scene, const char *string)
{
    unsigned count = 0;
    for (guint i = 0; i < scene->items->len; i++)
        count += item_at(scene, i)->text && g_str_equal(item_at(scene, i)->text->string, string);
    return count;
}

GPtrArray *checked_pages(const PrismFigure *figure, const PrismProgram *program)
{
    g_autoptr(GError) error = NULL;
    GPtrArray *pages = prism_figure_pages(figure, program, &error);
    g_assert_no_error(error);
    for (guint i = 0; i < pages->len; i++) {
        check_scene(pages->pdata[i]);
        if (figure->width)
            g_assert_cmpfloat(((PrismScene *)pages->pdata[i])->width, ==, figure->width);
    }
    return pages;
}

PrismFigureOrder *fulfilled(const char *block)
{
    g_autoptr(GError) error = NULL;
    PrismFigureOrder *order = prism_figure_order_from_block(block, &error);
    if (!order || !prism_figure_order_run(order, NULL, &error))
        g_error("%s: %s", block, error->message);
    /* A block's caption is the document's business. Here it stands for --caption. */
    g_auto(PrismFigureBlock) read = prism_figure_block_read(block);
    order->figure.caption = order->caption = g_steal_pointer(&read.caption);
    return order;
}

PrismScene *drawn(const char *block)
{
    g_autoptr(PrismFigureOrder) order = fulfilled(block);
    g_autoptr(GPtrArray) pages = checked_pages(&order->figure, order->program);
    g_assert_cmpuint(pages->len, ==, 1);
    return g_ptr_array_steal_index(pages, 0);
}

PrismRect text_rect(const PrismScene *scene, const char *string, unsigned nth)
{
    for (guint i = 0; i < scene->items->len; i++) {
        if (item_at(scene, i)->text && g_str_equal(item_at(scene, i)->text->string, string) && nth-- == 0)
            return item_at(scene, i)->rect;
    }
    g_error("%s: too few of “%s”", scene->title->str, string);
}
