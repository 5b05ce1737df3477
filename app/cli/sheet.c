#include "sheet.h"

#include "report.h"

#include <sys/ioctl.h>
#include <unistd.h>

CliSheet cli_sheet_new(void)
{
    struct winsize size;
    unsigned width = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col >= 40 ? MIN(size.ws_col, 120) : 100;
    return (CliSheet){g_string_new(NULL), cli_use_colour(stdout), width};
}

void cli_sheet_print(CliSheet *sheet)
{
    fputs(sheet->out->str, stdout);
    g_string_free(g_steal_pointer(&sheet->out), TRUE);
}

unsigned cli_width_of(const char *text)
{
    return g_utf8_strlen(text, -1);
}

const char *cli_field_style(PrismFieldKind kind)
{
#define ON(red, green, blue) "38;2;28;28;30;48;2;" #red ";" #green ";" #blue
    switch (kind) {
    case PRISM_FIELD_PREFIX: return ON(255, 170, 187);
    case PRISM_FIELD_OPCODE: return ON(238, 221, 136);
    case PRISM_FIELD_MODRM: return ON(187, 204, 51);
    case PRISM_FIELD_SIB: return ON(68, 187, 153);
    case PRISM_FIELD_DISP:
    case PRISM_FIELD_REL: return ON(153, 221, 255);
    case PRISM_FIELD_IMM: return ON(119, 170, 221);
    default: return ON(238, 136, 102);
    }
#undef ON
}

void cli_pad(const CliSheet *sheet, unsigned count)
{
    g_string_append_printf(sheet->out, "%*s", (int)count, "");
}

void cli_put(const CliSheet *sheet, const char *style, const char *text)
{
    if (style && sheet->colour)
        g_string_append_printf(sheet->out, "\033[%sm%s\033[0m", style, text);
    else
        g_string_append(sheet->out, text);
}

void cli_put_left(const CliSheet *sheet, const char *style, const char *text, unsigned width)
{
    cli_put(sheet, style, text);
    cli_pad(sheet, width - MIN(width, cli_width_of(text)));
}

void cli_put_centred(const CliSheet *sheet, const char *style, const char *text, unsigned width)
{
    int spare = (int)(width - cli_width_of(text));
    g_autofree char *cell = g_strdup_printf("%*s%s%*s", spare / 2, "", text, spare - spare / 2, "");
    cli_put(sheet, style, cell);
}

void cli_end_line(const CliSheet *sheet)
{
    while (sheet->out->len > 0 && sheet->out->str[sheet->out->len - 1] == ' ')
        g_string_truncate(sheet->out, sheet->out->len - 1);
    g_string_append_c(sheet->out, '\n');
}

void cli_put_wrapped(const CliSheet *sheet, const char *style, const char *text, unsigned column)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    unsigned at = column;
    for (char **word = words; *word; word++) {
        if (at > column && at + cli_width_of(*word) > sheet->width) {
            cli_end_line(sheet);
            cli_pad(sheet, column);
            at = column;
        }
        cli_put(sheet, style, *word);
        cli_pad(sheet, 1);
        at += cli_width_of(*word) + 1;
    }
    cli_end_line(sheet);
}

void cli_put_heading(const CliSheet *sheet, const char *heading)
{
    cli_end_line(sheet);
    cli_put(sheet, CLI_BOLD, heading);
    cli_end_line(sheet);
}
