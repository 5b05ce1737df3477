#include "learn/marking/runs.h"

#include "document/document.h"
#include "document/run.h"
#include "run/processor-time.h"

typedef struct {
    double deadline;
    GCancellable *cancellable;
} Patience;

static bool goes_on(double fraction, void *data)
{
    const Patience *patience = data;
    return prism_thread_seconds() < patience->deadline && !g_cancellable_is_cancelled(patience->cancellable);
}

PrismProgram *marker_assemble(const PrismLesson *lesson, const char *text, const PrismMarkOptions *options)
{
    /* A short timeout is meant for runs, and must not fail a long text. */
    Patience patience = {prism_thread_seconds() + MAX(options->timeout, PRISM_DEFAULT_TIMEOUT), options->cancellable};
    PrismDocumentOptions how = {
        {.charset = options->charset, .project = lesson->project, .progress = goes_on, .progress_data = &patience}};
    if (lesson->program && lesson->program->architecture == PRISM_ARCHITECTURE_Y86)
        how.y86_dialect = lesson->program->dialect;
    else if (lesson->program && lesson->program->mode != PRISM_MODE_64)
        how.program.mode = lesson->program->mode;
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(g_string_new(text));
    return prism_document_assemble(bytes, &how);
}

bool marker_allows_mode(const PrismLesson *lesson, PrismMode mode)
{
    const PrismProgram *own = lesson->program;
    if (!own || own->architecture != PRISM_ARCHITECTURE_X86 || own->mode == mode)
        return true;
    g_autoptr(GBytes) text = g_string_free_to_bytes(g_string_new(own->text));
    PrismDocumentOptions how = {{.mode = mode, .project = lesson->project}};
    g_autoptr(PrismProgram) other = prism_document_assemble(text, &how);
    return other->mode == mode && other->error_count <= own->error_count;
}

const PrismDiagnostic *marker_first_error(const PrismProgram *program)
{
    for (unsigned i = 0; i < program->problem_count; i++) {
        if (program->problems[i].diagnostic.severity == PRISM_SEVERITY_ERROR)
            return &program->problems[i].diagnostic;
    }
    return NULL;
}

PrismRunResult *marker_run(const PrismProgram *program, const PrismCall *call, unsigned record_limit,
                           const PrismMarkOptions *options)
{
    g_auto(PrismCall) own = {0};
    g_autoptr(GError) error = NULL;
    unsigned line = 0;
    if (!call && !prism_call_read_comment(&own, program->text, program->text_length, &line, &error)) {
        PrismRunResult *refusal = prism_run_result_new(PRISM_ENGINE_NATIVE, program->mode);
        prism_run_result_end(refusal, PRISM_RUN_REFUSED, line, "%s", error->message);
        return refusal;
    }
    PrismRunOptions how = {call ? call : &own, .timeout = options->timeout, .record_limit = record_limit,
                           .nursery = options->nursery};
    return prism_document_run(program, &how, options->cancellable);
}

bool marker_same_number(uint64_t held, unsigned size, int64_t wanted)
{
    return (uint64_t)wanted == prism_low_bytes(held, size) || wanted == prism_signed_bytes(held, size);
}

bool marker_has_value(const PrismRunResult *result, int64_t wanted)
{
    return prism_run_has_value(result) &&
           marker_same_number(result->value, result->value_size ? result->value_size : 8, wanted);
}

GString *marker_plain_lines(const char *bytes, size_t length)
{
    GString *plain = g_string_sized_new(length);
    for (size_t i = 0; i < length; i++) {
        while (bytes[i] == '\n' && plain->len && plain->str[plain->len - 1] == '\r')
            g_string_truncate(plain, plain->len - 1);
        if (bytes[i] != '\r' || !plain->len || plain->str[plain->len - 1] != '\n')
            g_string_append_c(plain, bytes[i]);
    }
    return plain;
}

char *marker_quote(const GString *output, size_t start, size_t most)
{
    static const char escaped[] = "\n\r\t\\\"";
    GString *text = g_string_new(start ? "…\"" : "\"");
    const char *at = output->str + start, *end = output->str + output->len;
    for (const char *last = at + MIN(most, output->len - start); at < last;) {
        gunichar character = g_utf8_get_char_validated(at, end - at);
        const char *escape = strchr(escaped, *at);
        size_t length = 1;
        if (escape)
            g_string_append_printf(text, "\\%c", "nrt\\\"0"[escape - escaped]);
        else if (g_unichar_validate(character) && g_unichar_isprint(character))
            g_string_append_len(text, at, (gssize)(length = g_utf8_next_char(at) - at));
        else
            g_string_append_printf(text, "\\x%02x", (uint8_t)*at);
        at += length;
    }
    return g_string_free(g_string_append(text, at < end ? "\"…" : "\""), FALSE);
}
