#include "figure/scene/type.h"

/* The store starts again when it holds this many texts; those in use live on. */
#define MOST_TEXTS 8192

typedef struct {
    PangoContext *context;
    GHashTable *texts;    /* face, family and string -> PrismText */
    GHashTable *outlines; /* PangoFont -> glyph -> cairo_path_t */
    GString *key;
    cairo_t *scratch;
} Store;

static void store_free(gpointer data)
{
    Store *store = data;
    g_hash_table_unref(store->texts);
    g_hash_table_unref(store->outlines);
    g_object_unref(store->context);
    g_string_free(store->key, TRUE);
    cairo_destroy(store->scratch);
    g_free(store);
}

static PangoContext *unhinted_context(void)
{
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    return context;
}

static Store *get_store(void)
{
    static GPrivate current = G_PRIVATE_INIT(store_free);
    Store *store = g_private_get(&current);
    if (store)
        return store;

    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    store = g_new(Store, 1);
    *store = (Store){
        .context = unhinted_context(),
        .texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)prism_text_unref),
        .outlines = g_hash_table_new_full(NULL, NULL, g_object_unref, (GDestroyNotify)g_hash_table_unref),
        .key = g_string_new(NULL),
        .scratch = cairo_create(surface),
    };
    cairo_surface_destroy(surface);
    g_private_set(&current, store);
    return store;
}

char *prism_text_clean(const char *string)
{
    size_t length = strnlen(string, PRISM_LONGEST_TEXT);
    for (int i = 0; i < 3 && (string[length] & 0xc0) == 0x80; i++)
        length--; /* to the start of a character */
    g_autofree char *valid = g_utf8_make_valid(string, (gssize)length);
    GString *clean = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool unfit = g_unichar_iscntrl(c) || g_unichar_type(c) == G_UNICODE_LINE_SEPARATOR ||
                     g_unichar_type(c) == G_UNICODE_PARAGRAPH_SEPARATOR || c == 0xfffe || c == 0xffff;
        g_string_append_unichar(clean, unfit ? ' ' : c);
    }
    return g_string_free(g_string_append(clean, string[length] ? "…" : ""), FALSE);
}

static PrismText *shape(Store *store, const char *string, PrismFace face, const char *family)
{
    bool mono = face == PRISM_FACE_MONO || face == PRISM_FACE_MONO_BOLD;
    bool bold = face == PRISM_FACE_BOLD || face == PRISM_FACE_MONO_BOLD;
    const char *usual = mono ? "DejaVu Sans Mono,Monospace" : "Cantarell,DejaVu Sans,Sans";
    g_autoptr(PangoFontDescription) font = pango_font_description_new();
    pango_font_description_set_family(font, family ? family : usual);
    pango_font_description_set_weight(font, bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(font, PRISM_TYPE_SIZE * PANGO_SCALE);

    PrismText *text = g_rc_box_new(PrismText);
    text->string = prism_text_clean(string);
    text->face = face;
    text->layout = pango_layout_new(store->context);
    pango_layout_set_auto_dir(text->layout, FALSE);
    pango_layout_set_font_description(text->layout, font);
    pango_layout_set_text(text->layout, text->string, -1);
    int width;
    pango_layout_get_size(text->layout, &width, NULL);
    text->width = pango_units_to_double(width) / PRISM_TYPE_SIZE;
    return text;
}

PrismText *prism_text_new(const char *string, PrismFace face, const char *family)
{
    Store *store = get_store();
    g_string_assign(store->key, family ? family : "");
    g_string_append_c(store->key, (char)(1 + face));
    g_string_append(store->key, string);

    PrismText *text = g_hash_table_lookup(store->texts, store->key->str);
    if (!text) {
        if (g_hash_table_size(store->texts) >= MOST_TEXTS)
            g_hash_table_remove_all(store->texts);
        text = shape(store, string, face, family);
        g_hash_table_insert(store->texts, g_strdup(store->key->str), text);
    }
    return g_rc_box_acquire(text);
}

static void text_clear(gpointer data)
{
    PrismText *text = data;
    g_free(text->string);
    g_object_unref(text->layout);
}

void prism_text_unref(PrismText *text)
{
    g_rc_box_release_full(text, text_clear);
}

static const cairo_path_t *glyph_outline(Store *store, PangoFont *font, const PangoGlyphInfo *glyph)
{
    GHashTable *outlines = g_hash_table_lookup(store->outlines, font);
    if (!outlines) {
        outlines = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cairo_path_destroy);
        g_hash_table_insert(store->outlines, g_object_ref(font), outlines);
    }
    cairo_path_t *outline = g_hash_table_lookup(outlines, GUINT_TO_POINTER(glyph->glyph));
    if (!outline) {
        PangoGlyphInfo alone = {.glyph = glyph->glyph, .geometry.width = glyph->geometry.width};
        int cluster = 0;
        PangoGlyphString glyphs = {.num_glyphs = 1, .glyphs = &alone, .log_clusters = &cluster};
        cairo_new_path(store->scratch);
        pango_cairo_glyph_string_path(store->scratch, font, &glyphs);
        outline = cairo_copy_path(store->scratch);
        g_hash_table_insert(outlines, GUINT_TO_POINTER(glyph->glyph), outline);
    }
    return outline;
}

void prism_text_foreach_glyph(const PrismText *text, PrismGlyphFunc visit, gpointer data)
{
    Store *store = get_store();
    int x = 0;
    for (GSList *link = pango_layout_get_line_readonly(text->layout, 0)->runs; link; link = link->next) {
        const PangoGlyphItem *run = link->data;
        PangoFont *font = run->item->analysis.font;
        for (int i = 0; font && i < run->glyphs->num_glyphs; i++) {
            const PangoGlyphInfo *glyph = &run->glyphs->glyphs[i];
            const cairo_path_t *outline = glyph_outline(store, font, glyph);
            bool has_ink = outline->num_data > 2; /* more than one move */
            if (has_ink)
                visit(outline, pango_units_to_double(x + glyph->geometry.x_offset),
                      pango_units_to_double(glyph->geometry.y_offset), data);
            x += glyph->geometry.width;
        }
    }
}

static void fill_glyph(const cairo_path_t *outline, double x, double y, gpointer cr)
{
    cairo_translate(cr, x, y);
    cairo_append_path(cr, outline);
    cairo_fill(cr);
    cairo_translate(cr, -x, -y);
}

/* On pixels, Cairo 1.16 rounds each glyph's place, which spaces small words unevenly. Outlines stay put, but are
 * slower. Pairs of hex digits, of which a window shows hundreds, are too short to look uneven. */
static bool needs_outlines(const PrismText *text, cairo_t *cr)
{
    bool is_hex = text->face >= PRISM_FACE_MONO && !text->string[strspn(text->string, "0123456789ABCDEF ")];
    return !is_hex && cairo_surface_get_type(cairo_get_target(cr)) != CAIRO_SURFACE_TYPE_PDF;
}

void prism_text_show(const PrismText *text, cairo_t *cr, double x, double baseline, double size)
{
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_translate(cr, x, baseline);
    cairo_scale(cr, size / PRISM_TYPE_SIZE, size / PRISM_TYPE_SIZE);
    if (!needs_outlines(text, cr)) {
        cairo_move_to(cr, 0, 0);
        pango_cairo_show_layout_line(cr, pango_layout_get_line_readonly(text->layout, 0));
    } else {
        prism_text_foreach_glyph(text, fill_glyph, cr);
    }
    cairo_restore(cr);
}

bool prism_font_is_installed(const char *family)
{
    g_autofree PangoFontFamily **families = NULL;
    int count;
    pango_context_list_families(get_store()->context, &families, &count);
    for (int i = 0; i < count; i++) {
        if (g_ascii_strcasecmp(pango_font_family_get_name(families[i]), family) == 0)
            return true;
    }
    return false;
}
