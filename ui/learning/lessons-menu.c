#include "learning/lessons-menu.h"

#include "learning/glossary.h"
#include "learning/lessons.h"
#include "model/observer.h"

#include <glib/gi18n-lib.h>

struct _PrismLessonsButton {
    AdwBin parent_instance;
    PrismSession *session;
};

G_DEFINE_FINAL_TYPE(PrismLessonsButton, prism_lessons_button, ADW_TYPE_BIN)

void prism_lesson_open(PrismSession *session, unsigned number)
{
    g_autoptr(GPtrArray) lessons = prism_lessons_read();
    g_return_if_fail(number < lessons->len);
    const PrismLesson *lesson = lessons->pdata[number];
    g_autofree char *text = prism_lesson_text(lesson);
    prism_session_open_example(session, lesson->title, text);
}

static void open_lesson(GtkWidget *widget, const char *action, GVariant *number)
{
    prism_lesson_open(PRISM_LESSONS_BUTTON(widget)->session, g_variant_get_uint32(number));
}

static void show_glossary(GtkWidget *widget, const char *action, GVariant *parameter)
{
    prism_glossary_show(widget);
}

static void append_lessons(GMenu *menu)
{
    g_autoptr(GPtrArray) lessons = prism_lessons_read();
    g_autoptr(GMenu) chapter = NULL;
    const char *chapter_title = NULL;
    for (unsigned i = 0; i < lessons->len; i++) {
        const PrismLesson *lesson = lessons->pdata[i];
        if (g_strcmp0(lesson->chapter, chapter_title) != 0) {
            chapter_title = lesson->chapter;
            g_clear_object(&chapter);
            chapter = g_menu_new();
            g_menu_append_submenu(menu, chapter_title, G_MENU_MODEL(chapter));
        }
        /* Translators: a lesson's number and title, in a menu. */
        g_autofree char *label = g_strdup_printf(_("%u. %s"), i + 1, lesson->title);
        g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
        g_menu_item_set_action_and_target(item, "lessons.open", "u", i);
        g_menu_append_item(chapter, item);
    }
}

/* The lessons are not read until someone asks for them. */
static void fill_menu(GtkMenuButton *button, gpointer unused)
{
    if (gtk_menu_button_get_menu_model(button))
        return;
    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) lessons = g_menu_new();
    g_autoptr(GMenu) words = g_menu_new();
    append_lessons(lessons);
    g_menu_append(words, _("_Glossary"), "lessons.glossary");
    g_menu_append_section(menu, _("Lessons"), G_MENU_MODEL(lessons));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(words));
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void prism_lessons_button_class_init(PrismLessonsButtonClass *klass)
{
    prism_class_observe_session(klass, PrismLessonsButton, NULL);
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(klass), "lessons.open", "u", open_lesson);
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(klass), "lessons.glossary", NULL, show_glossary);
}

static void prism_lessons_button_init(PrismLessonsButton *self)
{
    GtkWidget *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "label", _("Examples"), "tooltip-text", _("Lessons and Glossary"), NULL);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), fill_menu, NULL, NULL);
    adw_bin_set_child(ADW_BIN(self), button);
}
