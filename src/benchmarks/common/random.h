/* Pseudo-random inputs. Each is a function of its index, so a check needs no copy of the data. */
#pragma once

#include <glib.h>
#include <string.h>

typedef struct {
    guint64 seed;
    guint64 digits; /* the bits of a double's fraction that the precision has */
} ClaRandom;

/* The finishing step of SplitMix64. */
static inline guint64 cla_random_bits(ClaRandom random, guint64 index)
{
    guint64 bits = ((random.seed << 48) + index + 1) * 0x9E3779B97F4A7C15;

    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

/* Of either sign, and from 0.5 up to 1 in size, so that every term of a sum counts. */
static inline double cla_random_real(ClaRandom random, guint64 index)
{
    guint64 bits = (cla_random_bits(random, index) & (random.digits | 1ULL << 63)) | 0x3FEULL << 52;
    double value;

    memcpy(&value, &bits, sizeof value);
    return value;
}
