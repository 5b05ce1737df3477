#include "run/pc/text-window.h"

enum {
    COLUMNS = PRISM_PC_MOST_COLUMNS,
    CELLS = PRISM_PC_ROWS * COLUMNS,
    TAB_WIDTH = 8,
};

static void blank_from(PrismScreen *screen, unsigned first)
{
    for (unsigned i = first; i < CELLS; i++)
        screen->cells[i] = (PrismCell){' ', screen->attribute};
}

static void start_row(PrismScreen *screen)
{
    screen->cursor_column = 0;
    if (screen->cursor_row + 1 < PRISM_PC_ROWS) {
        screen->cursor_row++;
        return;
    }
    memmove(screen->cells, screen->cells + COLUMNS, (CELLS - COLUMNS) * sizeof(PrismCell));
    blank_from(screen, CELLS - COLUMNS);
}

static void put(PrismScreen *screen, uint8_t character)
{
    screen->cells[screen->cursor_row * COLUMNS + screen->cursor_column] = (PrismCell){character, screen->attribute};
    if (++screen->cursor_column == COLUMNS)
        start_row(screen);
}

void prism_text_window_write(PrismScreen *screen, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        switch (bytes[i]) {
        case '\a': break;
        case '\b': screen->cursor_column -= screen->cursor_column > 0; break;
        case '\r': screen->cursor_column = 0; break;
        case '\n': start_row(screen); break;
        case '\t':
            do
                put(screen, ' ');
            while (screen->cursor_column % TAB_WIDTH);
            break;
        default: put(screen, bytes[i]);
        }
    }
}

/* Clearing a screen with nothing on it, as many programs do first, is no drawing. */
static void obey(PrismScreen *screen, const PrismScreenOrder *order)
{
    if (order->kind == PRISM_ORDER_CLEAR) {
        screen->is_drawn |= order->output_length || order->echo_count;
        screen->cursor_column = screen->cursor_row = 0;
        blank_from(screen, 0);
    } else if (order->kind == PRISM_ORDER_COLOUR) {
        screen->is_drawn |= order->first != screen->attribute;
        screen->attribute = order->first;
    } else if (prism_order_is_on_screen(order)) {
        screen->is_drawn = true;
        screen->cursor_column = order->first;
        screen->cursor_row = order->second;
    }
}

typedef struct {
    const PrismRunResult *result;
    unsigned step;
    size_t written;
    unsigned echoed;
} Typist;

static void write_output(PrismScreen *screen, Typist *typist, size_t end)
{
    end = CLAMP(end, typist->written, typist->result->output->len);
    prism_text_window_write(screen, typist->result->output->str + typist->written, end - typist->written);
    typist->written = end;
}

static void catch_up(PrismScreen *screen, Typist *typist, size_t output_length, unsigned echo_count)
{
    const PrismRunResult *result = typist->result;
    for (; typist->echoed < MIN(echo_count, result->echoes->len); typist->echoed++) {
        const PrismEcho *echo = &g_array_index(result->echoes, PrismEcho, typist->echoed);
        if (echo->step > typist->step)
            break;
        write_output(screen, typist, echo->output_length);
        prism_text_window_write(screen, result->input->str + echo->start, echo->length);
    }
    write_output(screen, typist, output_length);
}

PrismScreen *prism_text_window_screen(const PrismRunResult *result, unsigned step)
{
    PrismScreen *screen = g_new0(PrismScreen, 1);
    screen->is_text_window = screen->has_cursor = true;
    screen->columns = COLUMNS;
    screen->attribute = PRISM_PC_PLAIN;
    for (unsigned colour = 0; colour < PRISM_PC_EGA_COLOURS; colour++)
        prism_pc_set_ega_levels(screen->palette[colour], colour);
    blank_from(screen, 0);

    Typist typist = {result, step};
    for (unsigned i = 0; i < result->orders->len; i++) {
        const PrismScreenOrder *order = &g_array_index(result->orders, PrismScreenOrder, i);
        if (order->step > step)
            break;
        catch_up(screen, &typist, order->output_length, order->echo_count);
        obey(screen, order);
    }
    catch_up(screen, &typist, step == PRISM_NEVER ? SIZE_MAX : prism_trace_output_length(result->trace, step),
             G_MAXUINT);
    return screen;
}
