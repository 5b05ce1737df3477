/* A program as it stands in memory when its first instruction is about to run. */
#pragma once

#include "program/program.h"
#include "run/wire.h"

typedef struct {
    uint64_t address;
    const uint8_t *bytes; /* not owned */
    size_t length;
} PrismImageLoad;

/* A value that the caller leaves on the stack. */
typedef struct {
    uint64_t address;
    uint8_t bytes[8];
    uint8_t length;
    uint8_t role; /* PrismWriteRole */
} PrismImageSlot;

typedef struct {
    PrismMode mode;
    uint64_t load_base;
    uint64_t return_address;
    uint64_t stack_top; /* the stack pointer before anything is pushed */
    PrismCpu cpu;
    GArray *maps;        /* PrismWireMap */
    GArray *loads;       /* PrismImageLoad; a later one lies on top */
    GArray *slots;       /* PrismImageSlot */
    GArray *code_ends;   /* uint64_t, ascending */
    GArray *data_starts; /* the same */
    bool may_reach_data; /* running on into one of them would go unnoticed on a processor, unless it is stepped */
    PrismWireList last_code;
} PrismImage;

/* The program must be laid out for running, and outlive the image. Its stack is empty so far. */
bool prism_image_init(PrismImage *image, const PrismProgram *program, uint64_t entry, GError **error);
void prism_image_clear(PrismImage *image);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PrismImage, prism_image_clear)

void prism_image_push(PrismImage *image, uint64_t value, unsigned size, unsigned role);
