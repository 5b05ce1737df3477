#include "run/client/client.h"

#include "run/client/nursery.h"
#include "run/client/recording.h"
#include "run/pc/text-window.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <sys/mman.h>

/* Only the pages of the log that get used take memory. */
#define LOG_WORDS_PER_STEP 24
#define LOG_SPARE_WORDS (1U << 20)

/* The runner keeps the time itself. This deadline is for code that has silenced its timer. */
#define DEADLINE_GRACE_SECONDS 2.0
#define DEADLINE_SECONDS_PER_STEP 100e-6
/* It counts the processor's time, but even a runner that gets none must end. */
#define LEAST_SHARE_OF_PROCESSOR 0.01

#define LONGEST_TIMEOUT_SECONDS 1e9

#define STOP_GRACE_MILLISECONDS 500 /* for a runner to report where it was stopped */

/* The runner has no way to call for attention. A question tends to come soon after the start or the last answer. */
#define SHORTEST_PAUSE_MILLISECONDS 1
#define LONGEST_PAUSE_MILLISECONDS 16

struct PrismClient {
    PrismRunResult *result;
    const PrismImage *image;
    PrismWireRequest request;
    PrismWire *shared;
    size_t shared_size;
    PrismProcess process;
    size_t input_passed;
    bool is_suspended;
    int pause;
    double seconds_left;
    PrismWireEnd cut_short; /* why the client ended it, if it did */
};

static uint64_t append(GByteArray *wire, const void *bytes, size_t length)
{
    uint64_t at = wire->len;
    g_byte_array_append(wire, bytes, length);
    g_byte_array_append(wire, (const uint8_t[8]){0}, -length % 8);
    return at;
}

static PrismWireList append_list(GByteArray *wire, GArray *items)
{
    return (PrismWireList){append(wire, items->data, (size_t)items->len * g_array_get_element_size(items)), items->len};
}

/* The image's loads, and then its slots. */
static PrismImageLoad load_at(const PrismImage *image, unsigned index)
{
    if (index < image->loads->len)
        return g_array_index(image->loads, PrismImageLoad, index);
    const PrismImageSlot *slot = &g_array_index(image->slots, PrismImageSlot, index - image->loads->len);
    return (PrismImageLoad){slot->address, slot->bytes, slot->length};
}

static PrismWireList append_loads(GByteArray *wire, const PrismImage *image)
{
    g_autoptr(GArray) loads = g_array_new(FALSE, FALSE, sizeof(PrismWireLoad));
    for (unsigned i = 0; i < image->loads->len + image->slots->len; i++) {
        PrismImageLoad from = load_at(image, i);
        PrismWireLoad load = {from.address, from.length, append(wire, from.bytes, from.length)};
        g_array_append_val(loads, load);
    }
    return append_list(wire, loads);
}

static PrismWireList append_imports(GByteArray *wire, const PrismProgram *program)
{
    g_autoptr(GArray) imports = g_array_new(FALSE, FALSE, sizeof(PrismWireImport));
    /* The compilers of 32-bit Windows, DJGPP and macOS put an underscore before every name. */
    bool has_underscores =
        program->entry_name && program->entry_name[0] == '_' && g_str_has_suffix(program->entry_name, "main");
    for (unsigned i = 0; i < program->import_count; i++) {
        const PrismImport *from = &program->imports[i];
        const char *name = from->name + (has_underscores && !from->size && from->name[0] == '_');
        PrismWireImport import = {from->address, from->slot, append(wire, name, strlen(name) + 1), from->size};
        g_array_append_val(imports, import);
    }
    return append_list(wire, imports);
}

/* Its memory goes where the log would start. */
static void prepare_pc(PrismWireRequest *request)
{
    request->pc_memory_at = request->log.at + -request->log.at % getpagesize();
    request->log.at = request->pc_memory_at + PRISM_PC_MEMORY;
    g_autoptr(GDateTime) start = g_date_time_new_from_unix_local(request->started / G_USEC_PER_SEC);
    request->utc_offset = (int32_t)(g_date_time_get_utc_offset(start) / G_USEC_PER_SEC);
}

/* Returns the start of the shared memory. The console and the log follow it. */
static GByteArray *write_request(PrismWireRequest *request, const PrismImage *image, const PrismRunResult *result,
                                 const PrismRunOptions *options)
{
    GByteArray *wire = g_byte_array_new_take(g_malloc0(sizeof(PrismWire)), sizeof(PrismWire));
    *request = (PrismWireRequest){
        .parent = getpid(),
        .system = image->system,
        .mode = image->mode,
        .record_limit = prism_run_record_limit(options),
        .timeout_ns = (int64_t)(MIN(prism_run_timeout(options), LONGEST_TIMEOUT_SECONDS) * 1e9),
        .started = result->started,
        .return_address = image->return_address,
        .cpu = image->cpu,
        .last_code = image->last_code,
        .exits_on_return = image->exits_on_return,
        .has_asm_io = image->has_asm_io,
        .is_typed = options->is_typed,
    };
    request->maps = append_list(wire, image->maps);
    request->loads = append_loads(wire, image);
    request->imports = append_imports(wire, result->program);
    request->constructors = append_list(wire, image->constructors);
    request->destructors = append_list(wire, image->destructors);
    request->built_ins = append_list(wire, image->built_ins);
    request->code_ends = append_list(wire, image->code_ends);
    request->data_starts = append_list(wire, image->data_starts);
    request->input = (PrismWireList){wire->len, PRISM_MAX_INPUT};
    request->echoes = (PrismWireList){request->input.at + PRISM_MAX_INPUT, PRISM_MAX_ECHOES};
    request->orders =
        (PrismWireList){request->echoes.at + PRISM_MAX_ECHOES * sizeof(PrismEcho), PRISM_MAX_SCREEN_ORDERS};
    request->output_at = request->orders.at + PRISM_MAX_SCREEN_ORDERS * sizeof(PrismScreenOrder);
    request->log.at = request->output_at + PRISM_MAX_OUTPUT;
    if (image->mode == PRISM_MODE_16)
        prepare_pc(request);
    request->log.count = (uint64_t)request->record_limit * LOG_WORDS_PER_STEP + LOG_SPARE_WORDS;
    memcpy(wire->data, request, sizeof *request);
    return wire;
}

static void *share(int file, size_t size, GError **error)
{
    void *shared = file >= 0 && ftruncate(file, (off_t)size) == 0
                       ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                       : MAP_FAILED;
    if (shared != MAP_FAILED)
        return shared;
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("There is no memory for the run: %s."), g_strerror(errno));
    return NULL;
}

static void *shared_at(const PrismClient *self, uint64_t offset)
{
    return (uint8_t *)self->shared + offset;
}

static void pass_input(PrismClient *self)
{
    const GString *input = self->result->input;
    size_t length = MIN(input->len, PRISM_MAX_INPUT);
    memcpy(shared_at(self, self->request.input.at + self->input_passed), input->str + self->input_passed,
           length - self->input_passed);
    self->shared->console.input_length = self->input_passed = length;
    if (input->len > length)
        self->shared->console.input_end = PRISM_END_INPUT_LIMIT;
    else if (self->result->input_ended)
        self->shared->console.input_end = PRISM_END_INPUT_OVER;
}

/* Returns whether the picture has changed. */
static bool take_pc_screen(PrismClient *self)
{
    if (!self->request.pc_memory_at)
        return false;
    g_autofree PrismScreen *before = self->result->screen;
    PrismScreen *now = self->result->screen = prism_screen_new(shared_at(self, self->request.pc_memory_at));
    return now->is_drawn && (!before || !prism_screens_equal(before, now));
}

/* Returns whether there was anything new. */
static bool take_output(PrismClient *self)
{
    PrismRunResult *result = self->result;
    size_t had = result->output->len + result->echoes->len + result->orders->len;
    uint32_t order_count = self->shared->console.order_count;
    uint32_t echo_count = self->shared->console.echo_count;
    uint32_t length = self->shared->console.output_length;
    if (length > result->output->len && length <= PRISM_MAX_OUTPUT)
        g_string_append_len(result->output, shared_at(self, self->request.output_at + result->output->len),
                            (gssize)(length - result->output->len));
    const PrismEcho *echoes = shared_at(self, self->request.echoes.at);
    while (result->echoes->len < MIN(echo_count, PRISM_MAX_ECHOES)) {
        PrismEcho echo = echoes[result->echoes->len];
        if ((uint64_t)echo.start + echo.length > result->input->len)
            break;
        g_array_append_val(result->echoes, echo);
    }
    const PrismScreenOrder *orders = shared_at(self, self->request.orders.at);
    if (order_count > result->orders->len && order_count <= PRISM_MAX_SCREEN_ORDERS)
        g_array_append_vals(result->orders, orders + result->orders->len, order_count - result->orders->len);
    bool has_news = result->output->len + result->echoes->len + result->orders->len > had;
    if (has_news && result->orders->len) {
        g_free(result->screen);
        result->screen = prism_text_window_screen(result, PRISM_NEVER);
    }
    return take_pc_screen(self) || has_news;
}

PrismClient *prism_client_start(PrismRunResult *result, const PrismImage *image, const PrismRunOptions *options,
                                GError **error)
{
    PrismClient client = {result, image, .pause = SHORTEST_PAUSE_MILLISECONDS};
    g_autoptr(GByteArray) start = write_request(&client.request, image, result, options);
    client.seconds_left =
        prism_run_timeout(options) + DEADLINE_GRACE_SECONDS + client.request.record_limit * DEADLINE_SECONDS_PER_STEP;
    client.shared_size = client.request.log.at + client.request.log.count * sizeof(uint64_t);
    int file = memfd_create("asmprism-run", MFD_CLOEXEC);
    client.shared = share(file, client.shared_size, error);
    bool started = false;
    if (client.shared) {
        memcpy(client.shared, start->data, start->len);
        pass_input(&client);
        const char *name = result->engine == PRISM_ENGINE_NATIVE ? PRISM_NATIVE_RUNNER : PRISM_EMULATING_RUNNER;
        started = prism_nursery_start(options->nursery, &client.process, name, file, error);
        if (!started)
            munmap(client.shared, client.shared_size);
    }
    if (file >= 0)
        close(file);
    return started ? g_memdup2(&client, sizeof client) : NULL;
}

static void resume(PrismClient *self)
{
    if (!self->is_suspended)
        return;
    self->is_suspended = false;
    self->pause = SHORTEST_PAUSE_MILLISECONDS;
    self->shared->console.wish = PRISM_WISH_NONE;
    prism_process_signal(&self->process, SIGCONT);
}

static void stop(PrismClient *self)
{
    self->cut_short = PRISM_END_STOPPED;
    self->shared->console.input_end = PRISM_END_STOPPED;
    self->shared->console.wish = PRISM_WISH_NONE;
    prism_process_signal(&self->process, SIGTERM);
    resume(self);
    prism_process_wait(&self->process, STOP_GRACE_MILLISECONDS, NULL);
}

bool prism_client_advance(PrismClient *self, GCancellable *cancellable, PrismWish *wish)
{
    pass_input(self);
    while (!g_cancellable_is_cancelled(cancellable)) {
        resume(self);
        double before = prism_process_seconds(&self->process);
        if (prism_process_wait(&self->process, self->pause, cancellable))
            return false;
        double least = self->pause / 1000.0 * LEAST_SHARE_OF_PROCESSOR;
        double used = prism_process_seconds(&self->process) - before;
        self->pause = MIN(self->pause + 1, LONGEST_PAUSE_MILLISECONDS);
        uint32_t wished = self->result->input_ended ? PRISM_WISH_NONE : self->shared->console.wish;
        if (!wished) /* a pause that ends with a wish was spent waiting */
            self->seconds_left -= MAX(used, least);
        if (self->seconds_left < 0) {
            self->cut_short = PRISM_END_TIMEOUT;
            return false;
        }
        *wish = MIN(wished, PRISM_WISH_KEY);
        self->is_suspended = wished;
        if (self->is_suspended)
            prism_process_signal(&self->process, SIGSTOP);
        if (take_output(self) || self->is_suspended)
            return true;
    }
    stop(self);
    return false;
}

void prism_client_finish(PrismClient *self, PrismWireReport *report)
{
    PrismRunResult *result = self->result;
    prism_process_end(&self->process);
    take_output(self);
    *report = self->shared->report;
    if (report->end == PRISM_END_UNREPORTED)
        report->end = self->cut_short;
    result->trace_is_whole = prism_recording_read(result, self->image, shared_at(self, self->request.log.at),
                                                  MIN(report->log_length, self->request.log.count)) &&
                             report->log_is_whole;
    result->cpu = report->cpu;
    if (!report->cpu.flags) /* one flag is always set, so there was no report */
        prism_trace_cpu(result->trace, prism_trace_length(result->trace), &result->cpu);
    munmap(self->shared, self->shared_size);
    g_free(self);
}
