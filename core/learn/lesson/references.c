#include "learn/lesson/references.h"

#include "document/document.h"
#include "document/explain.h"
#include "learn/lesson/statements.h"

#include <glib/gi18n-lib.h>

/* Of lines and bytes, in the programs that are assembled for this. Further links go unchecked, so that opening stays
 * quick. */
#define MOST_WORK 2000000

typedef struct {
    Manuscript *manuscript;
    GPtrArray *texts;    /* that the lesson has the student write: its checks' programs, and its right answers */
    GPtrArray *programs; /* of those texts, as far as they were needed */
    size_t work;
} LinkSearch;

static void add_next_program(LinkSearch *search)
{
    g_autoptr(GBytes) text = g_string_free_to_bytes(g_string_new(search->texts->pdata[search->programs->len]));
    PrismDocumentOptions options = {{.project = search->manuscript->lesson->project}};
    PrismProgram *program = prism_document_assemble(text, &options);
    g_ptr_array_add(search->programs, program);
    prism_statements_add(search->manuscript->statements, program);
    search->work += program->source->count;
    for (unsigned i = 0; i < program->section_count; i++)
        search->work += program->sections[i].bytes ? program->sections[i].size : 0;
}

static bool has_field(const PrismProgram *program, unsigned line, const char *name)
{
    g_autoptr(GPtrArray) all = prism_document_explain(program, line, program->syntax, 1);
    const PrismExplanation *explanation = all->len ? all->pdata[0] : NULL;
    g_auto(GStrv) parts = g_strsplit(name, ".", 2);
    int index = explanation && parts[0] ? prism_explanation_find_field(explanation, parts[0], 0) : -1;
    bool is_found = index >= 0 && !parts[1];
    for (unsigned i = 0; index >= 0 && parts[1] && i < explanation->fields[index].group_count; i++)
        is_found |= prism_name_is_typed_as(explanation->fields[index].groups[i].name, parts[1]);
    return is_found;
}

static void check_phrase(LinkSearch *search, unsigned line, const PrismPhrase *phrase)
{
    const PrismStatementPlace *place;
    while (!(place = prism_statements_look_up(search->manuscript->statements, phrase->statement)) &&
           search->programs->len < search->texts->len) {
        if (search->work > MOST_WORK)
            return;
        add_next_program(search);
    }
    if (!place)
        manuscript_complain(search->manuscript, line, _("the program has no line “%s”"), phrase->statement);
    else if (phrase->target && !has_field(place->program, place->line, phrase->target))
        manuscript_complain(search->manuscript, line, _("%s has no field “%s”"), phrase->statement, phrase->target);
}

static void add_texts(GPtrArray *texts, const PrismLessonPart *part)
{
    for (unsigned i = 0; i < part->claims->len; i++)
        g_ptr_array_add(texts, ((const PrismClaim *)part->claims->pdata[i])->program);
    for (unsigned i = 0; part->task && part->task->kind == PRISM_TASK_PROGRAM && i < part->task->trials->len; i++) {
        const PrismTrialAnswer *trial = &g_array_index(part->task->trials, PrismTrialAnswer, i);
        if (trial->is_right)
            g_ptr_array_add(texts, trial->text);
    }
}

void references_check(Manuscript *manuscript)
{
    const PrismLesson *lesson = manuscript->lesson;
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    g_autoptr(GPtrArray) programs = g_ptr_array_new_with_free_func((GDestroyNotify)prism_program_unref);
    LinkSearch search = {manuscript, texts, programs};
    for (unsigned i = 0; i < lesson->parts->len; i++)
        add_texts(texts, lesson->parts->pdata[i]);
    for (unsigned i = 0; i < lesson->parts->len; i++) {
        const PrismLessonPart *part = lesson->parts->pdata[i];
        for (unsigned j = 0; j < part->phrases->len; j++) {
            const PrismPhrase *phrase = &g_array_index(part->phrases, PrismPhrase, j);
            if (phrase->statement && lesson->program)
                check_phrase(&search, part->line, phrase);
            else if (phrase->statement)
                manuscript_complain(manuscript, part->line, _("this needs a program, in an asm block"));
        }
    }
}
