/* Each word of the registers and of memory keeps its own history, so any moment is a binary search away. */
#include "run/trace.h"

typedef struct {
    uint64_t address;
    uint64_t size;
    uint8_t *bytes;
    size_t length;
} Region;

typedef struct {
    uint64_t next_address;
    uint32_t writes_end;
    uint32_t output_length;
} Step;

/* What a word holds from `step` on. */
typedef struct {
    uint32_t step;
    uint64_t value;
} __attribute__((packed)) RegisterChange;

typedef struct {
    uint64_t address;
    uint32_t step;
    uint8_t touched; /* a bit for each byte that this write stored */
    uint8_t known;   /* the same for this write and all before it */
    uint8_t bytes[8];
    uint8_t roles[8];
} WordChange;

struct PrismTrace {
    GArray *regions;
    GArray *steps;
    GArray *writes;
    GByteArray *written;
    GArray *words; /* by address and then by time, once finished */
    GArray *registers[PRISM_CPU_WORDS];
    uint64_t latest[PRISM_CPU_WORDS];
    bool real_mode;
};

static void clear_region(void *region)
{
    g_free(((Region *)region)->bytes);
}

PrismTrace *prism_trace_new(void)
{
    PrismTrace *trace = g_new0(PrismTrace, 1);
    trace->regions = g_array_new(FALSE, FALSE, sizeof(Region));
    g_array_set_clear_func(trace->regions, clear_region);
    trace->steps = g_array_new(FALSE, FALSE, sizeof(Step));
    trace->writes = g_array_sized_new(FALSE, FALSE, sizeof(PrismWrite), 1);
    trace->written = g_byte_array_new();
    trace->words = g_array_new(FALSE, FALSE, sizeof(WordChange));
    return trace;
}

void prism_trace_free(PrismTrace *trace)
{
    for (size_t i = 0; i < PRISM_CPU_WORDS; i++)
        g_clear_pointer(&trace->registers[i], g_array_unref);
    g_array_unref(trace->regions);
    g_array_unref(trace->steps);
    g_array_unref(trace->writes);
    g_byte_array_unref(trace->written);
    g_array_unref(trace->words);
    g_free(trace);
}

void prism_trace_set_real_mode(PrismTrace *trace)
{
    trace->real_mode = true;
}

void prism_trace_add_memory(PrismTrace *trace, uint64_t address, uint64_t size, const void *bytes, size_t length)
{
    Region region = {address, size, g_memdup2(bytes, length), bytes ? length : 0};
    g_array_append_val(trace->regions, region);
}

void prism_trace_add_write(PrismTrace *trace, uint64_t address, const void *bytes, size_t length, unsigned role)
{
    if (role != PRISM_WRITE_LEFTOVER && role != PRISM_WRITE_ON_HEAP) {
        PrismWrite write = {address, length, role, trace->written->len};
        g_array_append_val(trace->writes, write);
        g_byte_array_append(trace->written, bytes, length);
    }
    for (size_t done = 0; done < length;) {
        unsigned first = (address + done) % 8;
        unsigned count = MIN(8 - first, length - done);
        WordChange word = {address + done - first, trace->steps->len, ((1U << count) - 1) << first};
        memcpy(word.bytes + first, (const uint8_t *)bytes + done, count);
        memset(word.roles, (int)role, sizeof word.roles);
        g_array_append_val(trace->words, word);
        done += count;
    }
}

void prism_trace_add_step(PrismTrace *trace, const PrismCpu *cpu, size_t output_length)
{
    const uint64_t *now = (const uint64_t *)cpu;
    for (size_t i = 0; i < PRISM_CPU_WORDS; i++) {
        if (now[i] == trace->latest[i])
            continue;
        if (!trace->registers[i])
            trace->registers[i] = g_array_new(FALSE, FALSE, sizeof(RegisterChange));
        RegisterChange change = {trace->steps->len, now[i]};
        g_array_append_val(trace->registers[i], change);
        trace->latest[i] = now[i];
    }
    uint64_t code_base = trace->real_mode ? cpu->segments[PRISM_CS - PRISM_ES] * 16 : 0;
    Step step = {code_base + cpu->pc, trace->writes->len, output_length};
    g_array_append_val(trace->steps, step);
}

/* Memory that was added first lies on top. */
static bool read_initial(const PrismTrace *trace, uint64_t address, uint8_t *byte)
{
    for (unsigned i = 0; i < trace->regions->len; i++) {
        const Region *region = &g_array_index(trace->regions, Region, i);
        uint64_t offset = address - region->address;
        if (offset < region->size) {
            *byte = offset < region->length ? region->bytes[offset] : 0;
            return true;
        }
    }
    return false;
}

static int compare_addresses(const void *a, const void *b)
{
    uint64_t left = ((const WordChange *)a)->address;
    uint64_t right = ((const WordChange *)b)->address;
    return (left > right) - (left < right);
}

/* Fills in the bytes that each write left alone, so that one entry tells the whole word. */
void prism_trace_finish(PrismTrace *trace)
{
    g_array_sort(trace->words, compare_addresses); /* stable, so each word's changes stay in order */
    for (unsigned i = 0; i < trace->words->len; i++) {
        WordChange *word = &g_array_index(trace->words, WordChange, i);
        const WordChange *before = i > 0 && word[-1].address == word->address ? word - 1 : NULL;
        word->known = word->touched | (before ? before->known : 0);
        for (unsigned k = 0; k < 8; k++) {
            if (word->touched >> k & 1)
                continue;
            word->roles[k] = before ? before->roles[k] : PRISM_WRITE_DATA;
            if (before)
                word->bytes[k] = before->bytes[k];
            else
                read_initial(trace, word->address + k, &word->bytes[k]);
        }
    }
}

unsigned prism_trace_length(const PrismTrace *trace)
{
    return trace->steps->len - 1;
}

static uint64_t register_at(const GArray *changes, unsigned step)
{
    unsigned low = 0;
    for (unsigned high = changes ? changes->len : 0; low < high;) {
        unsigned middle = low + (high - low) / 2;
        if (g_array_index(changes, RegisterChange, middle).step <= step)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? g_array_index(changes, RegisterChange, low - 1).value : 0;
}

static void read_registers(const PrismTrace *trace, unsigned step, PrismCpu *cpu, size_t size)
{
    for (size_t i = 0; i < size / sizeof(uint64_t); i++)
        ((uint64_t *)cpu)[i] = register_at(trace->registers[i], step);
}

void prism_trace_cpu(const PrismTrace *trace, unsigned step, PrismCpu *cpu)
{
    read_registers(trace, step, cpu, sizeof *cpu);
}

void prism_trace_general(const PrismTrace *trace, unsigned step, PrismCpu *cpu)
{
    read_registers(trace, step, cpu, offsetof(PrismCpu, x87));
}

uint64_t prism_trace_word(const PrismTrace *trace, unsigned step, size_t index)
{
    return register_at(trace->registers[index], step);
}

size_t prism_trace_output_length(const PrismTrace *trace, unsigned step)
{
    return g_array_index(trace->steps, Step, step).output_length;
}

uint64_t prism_trace_next_address(const PrismTrace *trace, unsigned step)
{
    return g_array_index(trace->steps, Step, step).next_address;
}

const PrismWrite *prism_trace_writes(const PrismTrace *trace, unsigned step, unsigned *count)
{
    unsigned first = step ? g_array_index(trace->steps, Step, step - 1).writes_end : 0;
    *count = g_array_index(trace->steps, Step, step).writes_end - first;
    return &g_array_index(trace->writes, PrismWrite, first);
}

const uint8_t *prism_trace_written(const PrismTrace *trace, const PrismWrite *write)
{
    return trace->written->data + write->data_at;
}

/* The last change, up to that step, of the word that holds `address`. */
static const WordChange *word_at(const PrismTrace *trace, unsigned step, uint64_t address)
{
    address -= address % 8;
    unsigned low = 0;
    for (unsigned high = trace->words->len; low < high;) {
        unsigned middle = low + (high - low) / 2;
        const WordChange *word = &g_array_index(trace->words, WordChange, middle);
        if (word->address < address || (word->address == address && word->step <= step))
            low = middle + 1;
        else
            high = middle;
    }
    const WordChange *found = low ? &g_array_index(trace->words, WordChange, low - 1) : NULL;
    return found && found->address == address ? found : NULL;
}

size_t prism_trace_read(const PrismTrace *trace, unsigned step, uint64_t address, void *bytes, size_t length)
{
    uint8_t *out = bytes;
    const WordChange *word = NULL;
    for (size_t i = 0; i < length; i++, address++) {
        if (i == 0 || address % 8 == 0)
            word = word_at(trace, step, address);
        if (word && word->known >> address % 8 & 1)
            out[i] = word->bytes[address % 8];
        else if (!read_initial(trace, address, &out[i]))
            return i;
    }
    return length;
}

unsigned prism_trace_role(const PrismTrace *trace, unsigned step, uint64_t address)
{
    const WordChange *word = word_at(trace, step, address);
    return word ? word->roles[address % 8] : PRISM_WRITE_DATA;
}

unsigned prism_trace_last_write(const PrismTrace *trace, unsigned step, uint64_t address, size_t length)
{
    unsigned writer = PRISM_NEVER;
    for (size_t done = 0, count = 0; done < length; done += count) {
        unsigned first = (address + done) % 8;
        count = MIN(8 - first, length - done);
        unsigned wanted = ((1U << count) - 1) << first;
        const WordChange *word = word_at(trace, step, address + done);
        if (!word || !(word->known & wanted))
            continue;
        while (!(word->touched & wanted))
            word--;
        writer = writer == PRISM_NEVER ? word->step : MAX(writer, word->step);
    }
    return writer;
}
