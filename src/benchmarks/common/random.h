/* Pseudo-random inputs. Each is a function of its index, so a check needs no copy of the data. */
#pragma once

#include <glib.h>
#include <string.h>

typedef struct {
    guint64 seed;
    guint64 digits; /* the bits of a double's fraction that the precision has */
} ClaRandom;

/* Wang Yi's wyrand, which takes a single wide multiplication. Reproducers have a copy of
 * this and of cla_random_real(). */
static inline guint64 cla_random_bits(ClaRandom random, guint64 index)
{
    guint64 state = ((random.seed << 48) + index + 1) * 0xA0761D6478BD642F;
    unsigned __int128 product = (unsigned __int128) state * (state ^ 0xE7037ED1A0B428DB);

    return (guint64) (product >> 64) ^ (guint64) product;
}

/* Of either sign, and from 0.5 up to 1 in size, so that every term of a sum counts. */
static inline double cla_random_real(ClaRandom random, guint64 index)
{
    guint64 bits = (cla_random_bits(random, index) & (random.digits | 1ULL << 63)) | 0x3FEULL << 52;
    double value;

    memcpy(&value, &bits, sizeof value);
    return value;
}
