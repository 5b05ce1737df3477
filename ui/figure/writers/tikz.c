/* A TikZ picture for each page, in a file that compiles alone and can be \input. It needs only what a minimal TeX Live
 * has. Words are set in the document's fonts; those with a character that every such font need not have are drawn as
 * outlines. */
#include "figure/writers/markup.h"

/* TeX's big points to a CSS pixel. */
#define POINTS 0.75

/* The LaTeX for a character outside ASCII, or NULL. */
static const char *spell_symbol(gunichar c)
{
    static const struct {
        gunichar c;
        const char *latex;
    } symbols[] = {
        {0x00b7, "$\\cdot$"}, {0x00d7, "$\\times$"}, {0x2212, "$-$"},     {0x2192, "$\\to$"}, {0x2026, "\\dots{}"},
        {0x2018, "`{}"},      {0x2019, "'{}"},       {0x201c, "``{}"},    {0x201d, "''{}"},   {0x201e, ",,{}"},
        {0x2013, "--{}"},     {0x2014, "---{}"},     {0x00a0, "~"},       {0x00e4, "\\\"a"},  {0x00f6, "\\\"o"},
        {0x00fc, "\\\"u"},    {0x00c4, "\\\"A"},     {0x00d6, "\\\"O"},   {0x00dc, "\\\"U"},  {0x00df, "\\ss{}"},
        {0x00e9, "\\'e"},     {0x00f7, "$\\div$"},   {0x2264, "$\\leq$"}, {0x2032, "$'$"},    {0x2260, "$\\neq$"},
        {0x2265, "$\\geq$"},  {0x2190, "$\\gets$"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++) {
        if (symbols[i].c == c)
            return symbols[i].latex;
    }
    return NULL;
}

/* Returns false if LaTeX cannot be relied on to set it. */
static bool spell(GString *out, const PrismText *text)
{
    bool is_mono = text->face >= PRISM_FACE_MONO;
    for (const char *at = text->string; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c >= 0x80) {
            const char *latex = spell_symbol(c);
            if (!latex)
                return false;
            g_string_append_printf(out, is_mono ? "\\prismcell{%s}" : "%s", latex);
        } else if (c == ' ') {
            g_string_append(out, is_mono || at[1] == ' ' ? "\\ " : " ");
        } else if (strchr("\\{}<>|\"_^~`", *at)) {
            /* Of TeX's own fonts, only the typewriter has these in their ASCII places. */
            g_string_append_printf(out, "{\\ttfamily\\mdseries\\char%u}", c);
        } else if (strchr("#$%&", *at)) {
            g_string_append_printf(out, "{\\char%u}", c);
        } else {
            g_string_append_c(out, *at);
            if (strchr("-',", *at) && at[1] == *at)
                g_string_append(out, "\\kern0pt "); /* no ligature */
        }
    }
    return true;
}

typedef struct {
    GString *out;
    const PrismItem *item;
} Outlined;

static void add_glyph(const cairo_path_t *outline, double x, double y, gpointer user_data)
{
    static const char *const steps[] = {
        [CAIRO_PATH_MOVE_TO] = "\n  (~,~)",
        [CAIRO_PATH_LINE_TO] = " -- (~,~)",
        [CAIRO_PATH_CURVE_TO] = " .. controls (~,~) and (~,~) .. (~,~)",
        [CAIRO_PATH_CLOSE_PATH] = " -- cycle",
    };
    const Outlined *text = user_data;
    double scale = text->item->size / PRISM_TYPE_SIZE;
    for (int i = 0; i < outline->num_data; i += outline->data[i].header.length) {
        const cairo_path_data_t *data = &outline->data[i];
        double numbers[6] = {0};
        for (int j = 1; j < data->header.length; j++) {
            numbers[2 * j - 2] = text->item->rect.x + (x + data[j].point.x) * scale;
            numbers[2 * j - 1] = prism_item_baseline(text->item) + (y + data[j].point.y) * scale;
        }
        prism_append_numbers(text->out, steps[data->header.type], numbers);
    }
}

static void add_text(GString *out, const PrismItem *item)
{
    /* There is no bold typewriter font. The scales match the heights of TeX's letters to the layout's. */
    static const struct {
        const char *font;
        double scale;
    } faces[] = {
        [PRISM_FACE_SANS] = {"\\sffamily", 1.02},
        [PRISM_FACE_BOLD] = {"\\sffamily\\bfseries", 0.98},
        [PRISM_FACE_MONO] = {"\\ttfamily", 1.2},
        [PRISM_FACE_MONO_BOLD] = {"\\ttfamily", 1.2},
    };
    g_autoptr(GString) latex = g_string_new(NULL);
    if (!spell(latex, item->text)) {
        g_string_append_printf(out, "\\fill[prism%06X]", prism_color_on_light(item->fill));
        prism_text_foreach_glyph(item->text, add_glyph, &(Outlined){out, item});
        g_string_append(out, ";\n");
        return;
    }
    g_string_append_printf(out, "\\prismtext{prism%06X}", prism_color_on_light(item->fill));
    PRISM_APPEND(out, "{~,~}{~bp}{~}", item->rect.x, prism_item_baseline(item), item->rect.width * POINTS,
                 item->size * POINTS * faces[item->text->face].scale / 10);
    g_string_append_printf(out, "{%s %s}\n", faces[item->text->face].font, latex->str);
}

static void add_box(GString *out, const PrismItem *box)
{
    double inset = prism_item_inset(box);
    PrismRect rect = prism_rect_inset(box->rect, inset);
    PRISM_APPEND(out, "\\path[rounded corners=~bp", MAX(box->size - inset, 0) * POINTS);
    if (box->fill != PRISM_NO_COLOR)
        g_string_append_printf(out, ", fill=prism%06X", prism_color_on_light(box->fill));
    if (box->stroke != PRISM_NO_COLOR) {
        g_string_append_printf(out, ", draw=prism%06X", prism_color_on_light(box->stroke));
        PRISM_APPEND(out, ", line width=~bp", box->stroke_width * POINTS);
    }
    PRISM_APPEND(out, "] (~,~) rectangle (~,~);\n", rect.x, rect.y, rect.x + rect.width, rect.y + rect.height);
}

static void add_arrow(GString *out, const PrismItem *arrow)
{
    PrismArrowPath path = prism_arrow_path(arrow);
    g_string_append_printf(out, "\\draw[prism%06X", prism_color_on_light(arrow->fill));
    PRISM_APPEND(out, ", line width=~bp]", arrow->stroke_width * POINTS);
    prism_append_numbers(out, " (~,~) .. controls (~,~) and (~,~) .. (~,~);\n", path.curve);
    g_string_append_printf(out, "\\fill[prism%06X]", prism_color_on_light(arrow->fill));
    prism_append_numbers(out, " (~,~) -- (~,~) -- (~,~) -- cycle;\n", path.head);
}

static void define_color(GString *out, GHashTable *defined, PrismColor color)
{
    guint32 rgb = prism_color_on_light(color);
    if (color != PRISM_NO_COLOR && g_hash_table_add(defined, GUINT_TO_POINTER(rgb + 1)))
        g_string_append_printf(out, "\\definecolor{prism%06X}{HTML}{%06X}\n", rgb, rgb);
}

/* All that a picture needs is inside it, so that it can be copied into another document. */
static void add_picture(GString *out, const PrismScene *scene, bool transparent)
{
    PRISM_APPEND(out, "\\begin{tikzpicture}[x=~bp, y=-~bp]\n", POINTS, POINTS);
    g_string_append(
        out, "% \\prismtext{colour}{place}{width}{scale}{words} shrinks words that would be too wide.\n"
             "\\def\\prismtext#1#2#3#4#5{\\node[anchor=base west, inner sep=0, outer sep=0, text=#1] at (#2) {%\n"
             "  \\fontsize{10}{12}\\selectfont\\frenchspacing\\sbox0{\\scalebox{#4}{#5}}%\n"
             "  \\ifdim\\wd0>#3\\resizebox{#3}{!}{\\usebox0}\\else\n"
             "  \\ifdim#3>60bp\\usebox0\\else\\makebox[#3]{\\usebox0}\\fi\\fi};}\n"
             "\\def\\prismcell#1{\\makebox[0.5em]{\\sffamily#1}}\n");
    g_autoptr(GHashTable) defined = g_hash_table_new(NULL, NULL);
    define_color(out, defined, scene->palette->paper);
    for (guint i = 0; i < scene->items->len; i++) {
        define_color(out, defined, g_array_index(scene->items, PrismItem, i).fill);
        define_color(out, defined, g_array_index(scene->items, PrismItem, i).stroke);
    }
    PRISM_APPEND(out, "\\useasboundingbox (0,0) rectangle (~,~);\n", scene->width, scene->height);
    if (!transparent)
        add_box(out, &(PrismItem){{0, 0, scene->width, scene->height}, NULL, 0, scene->palette->paper, PRISM_NO_COLOR});
    for (guint i = 0; i < scene->items->len; i++) {
        const PrismItem *item = &g_array_index(scene->items, PrismItem, i);
        if (item->text)
            add_text(out, item);
        else if (item->is_arrow)
            add_arrow(out, item);
        else
            add_box(out, item);
    }
    g_string_append(out, "\\end{tikzpicture}");
}

/* Inside a document, a picture shrinks to fit. Babel's shorthands would change what TikZ reads, so they are off. */
static const char when_input[] =
    "\\begingroup\n"
    "\\ifdefined\\tikzpicture\\else\\errmessage{This figure needs \\string\\usepackage{tikz}}\\fi\n"
    "\\def\\do#1{\\catcode`#1=12 "
    "}\\do\\\"\\do\\'\\do\\;\\do\\:\\do\\!\\do\\?\\do\\<\\do\\>\\do\\.\\do\\,\\do\\-\\do\\=%\n"
    "\\def\\prismstart{\\noindent\\def\\prismstart{\\ifdefined\\prismslides\\else\\par\\noindent\\fi}}%\n"
    "\\def\\prismshow#1{%\n"
    "  \\ifdim\\wd0>\\linewidth\\sbox0{\\resizebox{\\linewidth}{!}{\\box0}}\\fi\n"
    "  \\ifdim\\ht0>.85\\textheight\\sbox0{\\resizebox{!}{.85\\textheight}{\\box0}}\\fi\n"
    "  \\ifdefined\\prismslides\\only<#1>{\\box0}\\else\\box0 \\fi}%\n"
    "\\let\\prismend\\endgroup\n";

void prism_write_tikz(GString *out, PrismScene *const *pages, unsigned count, bool transparent)
{
    g_string_append(out, "% Compile this file as it is, or input it into a document that loads tikz.\n"
                         "\\expandafter\\ifx\\csname @nodocument\\endcsname\\relax\n");
    g_string_append(out, when_input);
    if (pages[0]->is_moment)
        g_string_append(out, "\\ifcsname beamer@slideinframe\\endcsname\\def\\prismslides{}\\fi\n");
    PRISM_APPEND(out,
                 "\\else\n"
                 "\\documentclass{article}\n"
                 "\\usepackage[papersize={~bp,~bp}, margin=0pt]{geometry}\n"
                 "\\usepackage{tikz}\n"
                 "\\begin{document}\n"
                 "\\hoffset=-1in \\voffset=-1in\n"
                 "\\def\\prismstart{}\\def\\prismshow#1{\\shipout\\box0 }\\def\\prismend{\\end{document}}\n"
                 "\\fi\n",
                 pages[0]->width * POINTS, pages[0]->height * POINTS);
    for (unsigned i = 0; i < count; i++) {
        g_string_append(out, "\\prismstart\\setbox0\\hbox{%\n");
        add_picture(out, pages[i], transparent);
        /* The last one stays for the rest of a frame, and is the one in a handout. */
        g_string_append_printf(out, "}\\prismshow{%u%s}%%\n", i + 1, i + 1 < count ? "|handout:0" : "-");
    }
    g_string_append(out, "\\prismend\n");
}
