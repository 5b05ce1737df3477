/* How a course comes into the page, and a lesson's program into its editor. */
#include "dialogs/choosers.h"
#include "learning/study/study.h"
#include "page/page-private.h"
#include "page/recent.h"

#include <glib/gi18n-lib.h>

static void enter(PrismPage *self, gpointer lesson)
{
    prism_job_drop(&self->opening);
    prism_study_enter(prism_session_get_study(self->session), lesson);
}

static void on_lesson_requested(PrismPage *self, const PrismLesson *lesson)
{
    prism_page_secure_work(self, enter, prism_lesson_ref(lesson), (GDestroyNotify)prism_lesson_unref);
}

static void on_course_opened(PrismPage *self, GFile *location, const GError *error)
{
    if (error)
        prism_page_refuse(self, location, error);
    else
        prism_recent_add(self->settings, location);
}

static void on_folder_chosen(GtkWidget *self, GFile *folder, gpointer data)
{
    if (folder)
        prism_study_open(prism_session_get_study(PRISM_PAGE(self)->session), folder);
}

static void on_open_course(GSimpleAction *action, GVariant *target, gpointer self)
{
    prism_choose_folder(self, &(PrismFileRequest){.title = _("Open a Folder of Lessons"), .chosen = on_folder_chosen});
}

void prism_page_add_lessons(PrismPage *self, GActionMap *map)
{
    static const GActionEntry actions[] = {{"open-course", on_open_course}};
    PrismStudy *study = prism_session_get_study(self->session);
    g_action_map_add_action_entries(map, actions, G_N_ELEMENTS(actions), self);
    g_signal_connect_object(study, "lesson-requested", G_CALLBACK(on_lesson_requested), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(study, "opened", G_CALLBACK(on_course_opened), self, G_CONNECT_SWAPPED);
}
