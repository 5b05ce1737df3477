#include "run/steps/transcript.h"

#include "run/pc/text-window.h"

static void clear_passage(void *passage)
{
    g_free(((PrismPassage *)passage)->text);
}

static void prepend(PrismTranscript *transcript, const char *bytes, size_t length, bool is_typed)
{
    size_t shown = MIN(length, PRISM_MOST_OUTPUT_SHOWN - (transcript->length - transcript->left_out));
    transcript->length += length;
    transcript->left_out += length - shown;
    if (!shown)
        return;
    PrismPassage passage = {g_utf8_make_valid(bytes + length - shown, (gssize)shown), is_typed};
    g_array_prepend_val(transcript->passages, passage);
}

static PrismScreen *screen_at(const PrismRunResult *result, unsigned step)
{
    if (step == PRISM_NEVER)
        return g_memdup2(result->screen, sizeof *result->screen);
    return result->orders->len ? prism_text_window_screen(result, step) : prism_screen_new_at(result->trace, step);
}

PrismTranscript *prism_transcript_new(const PrismRunResult *result, unsigned step)
{
    PrismTranscript *transcript = g_new0(PrismTranscript, 1);
    transcript->passages = g_array_new(FALSE, FALSE, sizeof(PrismPassage));
    g_array_set_clear_func(transcript->passages, clear_passage);
    size_t end = step == G_MAXUINT ? result->output->len : prism_trace_output_length(result->trace, step);
    for (unsigned i = result->echoes->len; i-- > 0;) {
        const PrismEcho *echo = &g_array_index(result->echoes, PrismEcho, i);
        if (echo->step > step || echo->output_length > end)
            continue;
        prepend(transcript, result->output->str + echo->output_length, end - echo->output_length, false);
        prepend(transcript, result->input->str + echo->start, echo->length, true);
        end = echo->output_length;
    }
    prepend(transcript, result->output->str, end, false);
    if (result->screen && result->screen->is_drawn)
        transcript->screen = screen_at(result, step);
    return transcript;
}

void prism_transcript_free(PrismTranscript *transcript)
{
    g_array_unref(transcript->passages);
    g_free(transcript->screen);
    g_free(transcript);
}
