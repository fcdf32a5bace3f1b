/* libFuzzer's own changes seldom leave JSON whole, so every other one is ours. */
#include "fuzz.h"

gsize LLVMFuzzerMutate(guint8 *data, gsize size, gsize room);
gsize LLVMFuzzerCustomMutator(guint8 *data, gsize size, gsize room, guint seed);

gsize LLVMFuzzerCustomMutator(guint8 *data, gsize size, gsize room, guint seed)
{
    if (seed & 2)
        return LLVMFuzzerMutate(data, size, room);

    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new_len((const char *) data, (gssize) size);

    fuzz_mutate(text, random);
    memcpy(data, text->str, MIN(text->len, room));
    return MIN(text->len, room);
}
