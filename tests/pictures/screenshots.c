/* Writes the docs' screenshots of the real window into the current folder. */
#include "ui/support/harness.h"

static GtkWindow *open_window(const char *text, AdwColorScheme scheme)
{
    GtkWindow *window = harness_open_window(text);
    g_object_set(gtk_settings_get_default(), "gtk-font-name", "Cantarell 11", "gtk-decoration-layout", ":close", NULL);
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), scheme);
    harness_resize(window, 1280, 860);
    return window;
}

static void finish(GtkWindow *window, const char *name)
{
    harness_settle();
    harness_screenshot(window, name);
    harness_close(window);
}

static void take_all(void)
{
    GtkWindow *window = open_window(NULL, ADW_COLOR_SCHEME_FORCE_LIGHT);
    harness_click(window, "Run");
    harness_wait_until(harness_shows(window, "Returned"));
    prism_session_set_highlight(harness_get_session(window), (PrismHighlight){0, PRISM_ASPECT_INDEX, -1, -1});
    finish(window, "window.png");

    window = open_window("; run: --arg 3\nfact:   push  rbp\n        mov   rbp, rsp\n        sub   rsp, 16\n"
                         "        mov   [rbp-8], rdi\n        cmp   rdi, 1\n        jle   .base\n        dec   rdi\n"
                         "        call  fact\n        imul  rax, [rbp-8]\n        jmp   .done\n.base:  mov   eax, 1\n"
                         ".done:  leave\n        ret\n",
                         ADW_COLOR_SCHEME_FORCE_DARK);
    harness_click(window, "Step");
    GtkRange *slider = harness_find(window, "slider");
    harness_wait_until(gtk_adjustment_get_upper(gtk_range_get_adjustment(slider)) > 22);
    gtk_range_set_value(slider, 22);
    finish(window, "stepping.png");

    window = open_window("org 100h\n        mov   ax, 0600h\n        mov   bh, 1Eh\n        mov   cx, 0408h\n"
                         "        mov   dx, 1047h\n        int   10h\n        push  0B800h\n        pop   es\n"
                         "        mov   di, 9*160 + 32\n        mov   ax, 7090h\nnext:   stosw\n        inc   al\n"
                         "        cmp   al, 0C0h\n        jne   next\n        ret\n",
                         ADW_COLOR_SCHEME_FORCE_DARK);
    harness_click(window, "Step");
    slider = harness_find(window, "slider");
    harness_wait_until(gtk_adjustment_get_upper(gtk_range_get_adjustment(slider)) > 170);
    gtk_range_set_value(slider, 170);
    finish(window, "screen.png");

    window = open_window("mov [rbx+8], ecx\n", ADW_COLOR_SCHEME_FORCE_LIGHT);
    harness_activate(window, "win.page::tables");
    finish(window, "tables.png");

    window = open_window(NULL, ADW_COLOR_SCHEME_FORCE_LIGHT);
    harness_click(window, "Learn");
    harness_click(window, "go_on");
    for (int i = 0; i < 3; i++)
        harness_click(window, "next_lesson");
    harness_click(window, "Step");
    harness_find(window, "registers");
    harness_click(window, "Step");
    finish(window, "learn.png");

    window = open_window("", ADW_COLOR_SCHEME_FORCE_LIGHT);
    harness_activate(window, "win.open-address::file:///usr/lib/x86_64-linux-gnu/libz.so.1");
    harness_type(window, "search", "deflateReset");
    harness_find(window, "ELF, x86-64 · deflateReset");
    gtk_editable_set_text(harness_find(window, "search"), "deflate");
    harness_wait_until(harness_lookup(window, "Details") && !harness_shows(window, "4 functions"));
    for (int i = 0; i < 4; i++)
        harness_activate(window, "win.go(1)");
    finish(window, "binary.png");
}

int main(int argc, char **argv)
{
    harness_init(&argc, &argv);
    g_test_add_func("/screenshots", take_all);
    return g_test_run();
}
