#include "figure/order/order.h"
#include "document/machine.h"
#include "document/overlap.h"
#include "state/index.h"

#include <glib/gi18n-lib.h>

void prism_figure_order_clear(PrismFigureOrder *order)
{
    char *strings[] = {order->format, order->subject, order->detail, order->style,   order->font, order->mono_font,
                       order->symbol, order->lines,   order->step,   order->caption, order->text, order->from};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        g_free(strings[i]);
    g_strfreev(order->highlights);
    g_strfreev(order->notes);
    prism_command_options_clear(&order->common);
    prism_call_clear(&order->call);
    g_clear_pointer(&order->program, prism_program_unref);
    g_clear_pointer(&order->figure.binary, prism_binary_unref);
    g_clear_pointer(&order->history, prism_history_free);
}

void prism_figure_order_free(PrismFigureOrder *order)
{
    prism_figure_order_clear(order);
    g_free(order);
}

static void list_subjects(const char *names[PRISM_FIGURE_SUBJECT_COUNT + 1])
{
    for (unsigned i = 0; i < PRISM_FIGURE_SUBJECT_COUNT; i++)
        names[i] = prism_subjects[i].name;
    names[PRISM_FIGURE_SUBJECT_COUNT] = NULL;
}

GOptionContext *prism_figure_order_context(PrismFigureOrder *order, const char *parameters, const char *summary,
                                           const GOptionEntry *entries)
{
    const char *names[PRISM_FIGURE_SUBJECT_COUNT + 1];
    list_subjects(names);
    g_autofree char *subjects = g_strjoinv("|", (char **)names);
    /* As file names, an author's words keep their bytes whatever the locale. */
    const GOptionEntry own[] = {
        {"format", 0, 0, G_OPTION_ARG_STRING, &order->format, N_("The format, where the name does not give it"),
         "svg|png|pdf|html|tex"},
        {"hex", 0, 0, G_OPTION_ARG_NONE, &order->hex, N_("The input is bytes, not assembly")},
        {"line", 0, 0, G_OPTION_ARG_INT, &order->line, N_("Draw the instruction on this line"), "N"},
        {"part", 0, 0, G_OPTION_ARG_INT, &order->part,
         N_("Draw the Nth of the lines with bytes that --line expands into"), "N"},
        {"symbol", 0, 0, G_OPTION_ARG_FILENAME, &order->symbol, N_("Draw this function only"), N_("NAME")},
        {"lines", 0, 0, G_OPTION_ARG_STRING, &order->lines, N_("Draw these lines only"), "A-B"},
        {"directives", 0, 0, G_OPTION_ARG_NONE, &order->directives, N_("Keep the directives that give no bytes")},
        {"step", 0, 0, G_OPTION_ARG_STRING, &order->step,
         N_("Run the program and draw this step, or a page for each of these"), "A[-B]"},
        {"from", 0, 0, G_OPTION_ARG_STRING, &order->from, N_("Draw the reading from this byte inside an instruction"),
         N_("ADDRESS")},
        {"subject", 0, 0, G_OPTION_ARG_STRING, &order->subject, N_("What to draw"), g_intern_string(subjects)},
        {"detail", 0, 0, G_OPTION_ARG_STRING, &order->detail, N_("How much to show"), "bytes|bits|reasons"},
        {"highlight", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &order->highlights,
         N_("Outline a field, its bits or a register: modrm, rex.w, rsp; may be repeated"), N_("[LINE:]NAME")},
        {"note", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &order->notes,
         N_("Number such a part, and say this about it below; may be repeated"), N_("[LINE:]NAME=TEXT")},
        {"caption", 0, 0, G_OPTION_ARG_FILENAME, &order->caption, N_("Write this below the figure"), N_("TEXT")},
        {"no-arrows", 0, 0, G_OPTION_ARG_NONE, &order->no_arrows,
         N_("Draw no arrows from bits, distances and branches")},
        {"reveal", 0, 0, G_OPTION_ARG_NONE, &order->reveal, N_("Make a sequence that shows one more field each time")},
        {"style", 0, 0, G_OPTION_ARG_STRING, &order->style,
         N_("The colours; print is black and white, and auto follows the reader"), "light|dark|print|auto"},
        {"transparent", 0, 0, G_OPTION_ARG_NONE, &order->transparent, N_("Draw no background")},
        {"width", 0, 0, G_OPTION_ARG_INT, &order->width, N_("Wrap to this width"), N_("PIXELS")},
        {"page-height", 0, 0, G_OPTION_ARG_INT, &order->page_height, N_("Start a new page at this height"),
         N_("PIXELS")},
        {"scale", 0, 0, G_OPTION_ARG_DOUBLE, &order->scale, N_("Enlarge a PNG this many times (2 by default)"), "N"},
        {"font", 0, 0, G_OPTION_ARG_FILENAME, &order->font, N_("The font for words"), N_("FAMILY")},
        {"mono-font", 0, 0, G_OPTION_ARG_FILENAME, &order->mono_font, N_("The font for code and digits"), N_("FAMILY")},
        G_OPTION_ENTRY_NULL,
    };
    order->scale = PRISM_USUAL_PNG_SCALE;
    GOptionContext *context = prism_command_options_context(&order->common, parameters, summary, entries);
    g_option_context_add_main_entries(context, own, GETTEXT_PACKAGE);
    g_option_context_add_group(context, prism_call_option_group(&order->call));
    return context;
}

static bool is_size(int pixels)
{
    return pixels == 0 || (pixels >= PRISM_LEAST_FIGURE_SIZE && pixels <= PRISM_MOST_FIGURE_SIZE);
}

static bool read_choices(const PrismFigureOrder *order, PrismFigure *figure, GError **error)
{
    const char *subjects[PRISM_FIGURE_SUBJECT_COUNT + 1];
    list_subjects(subjects);
    GError *first = NULL;
    figure->subject = prism_optional_choice("--subject", order->subject, subjects, &first);
    figure->detail = prism_optional_choice("--detail", order->detail, prism_detail_names, &first);
    figure->look.style = prism_optional_choice("--style", order->style, prism_style_names, &first);
    figure->file.format = prism_optional_choice("--format", order->format, prism_format_extensions, &first);
    if (first)
        g_propagate_error(error, first);
    return !first;
}

bool prism_figure_order_check(PrismFigureOrder *order, GError **error)
{
    PrismFigure *figure = &order->figure;
    *figure = (PrismFigure){
        .line = order->line ? order->line - 1U : PRISM_NO_LINE,
        .symbol = order->symbol,
        .keeps_directives = order->directives,
        .look = {0, order->font, order->mono_font},
        .width = order->width,
        .page_height = order->page_height,
        .highlights = (const char *const *)order->highlights,
        .notes = (const char *const *)order->notes,
        .caption = order->caption,
        .hides_arrows = order->no_arrows,
        .reveal = order->reveal,
        .file = {0, order->transparent, order->scale, order->reveal || order->page_height || order->step},
    };
    order->common.document.y86_dialect = (int)prism_machine_find_variant(&prism_y86_machine, order->call.y86);
    order->common.document.as_bytes = order->hex;
    if (!read_choices(order, figure, error))
        return false;
    figure->has_from = order->from != NULL;
    if (order->from && !prism_overlap_read_from(order->from, &figure->from, error))
        return false;
    if (order->from && order->subject && figure->subject != PRISM_FIGURE_READINGS)
        return prism_figure_misuse(error, _("--from is for the subject “readings”"));
    if (order->lines && (!prism_stretch_read(order->lines, &figure->lines) || figure->lines.first == 0))
        return prism_figure_misuse(error, _("--lines takes a first and a last line, such as 3-12"));
    if (order->step && !prism_stretch_read(order->step, &figure->steps))
        return prism_figure_misuse(error, _("--step takes a number, a range such as 3-12, or 0- for all steps"));
    if (!!order->line + !!order->lines + !!order->step > 1 || (order->symbol && (order->lines || order->step)))
        return prism_figure_misuse(error, _("give only one of --line, --lines, --symbol and --step"));
    if (!is_size(order->width) || !is_size(order->page_height))
        return prism_figure_misuse(error, _("--width and --page-height go from %d to %d"), PRISM_LEAST_FIGURE_SIZE,
                                   PRISM_MOST_FIGURE_SIZE);
    if (!(order->scale > 0))
        return prism_figure_misuse(error, _("--scale must be more than 0"));
    const char *fonts[] = {order->font, order->mono_font};
    for (size_t i = 0; i < G_N_ELEMENTS(fonts); i++) {
        if (fonts[i] && !prism_font_is_installed(fonts[i]))
            return prism_sketch_refuse(error, _("no font named “%s” is installed"), fonts[i]);
    }
    return true;
}
