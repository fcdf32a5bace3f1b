/* Brings an operand into the form that the matrix units read: slab by slab, and in each slab
 * line by line, so that a work-group's fetch is all in one piece. A line is filled up with zeros to
 * `pitch` chunks of 16 bytes.
 *
 * ITEM          an unsigned type of the size of a value
 * NEVER_PACKS   1 to leave the kernels out, which shortens the build */

#define PER_CHUNK (16 / sizeof(ITEM))
#define PACKED_PLACE(line, chunk)                                                                  \
    (((chunk) / (TILE_K / 2) * lines + (line)) * (TILE_K / 2) + (chunk) % (TILE_K / 2))

/* With a vector in it, a compiler may make an integer of 128 bits, which not all SDKs have. */
typedef union {
    uint words[4];
    ITEM items[PER_CHUNK];
} Chunk;

#define AS_VECTOR(chunk) (uint4)(chunk.words[0], chunk.words[1], chunk.words[2], chunk.words[3])

#if !NEVER_PACKS
/* For any operand. A work-item makes one chunk, and 8 neighbours take one line. */
KERNEL tensor_gather(INPUT(ITEM) source, uint line_step, uint depth_step, uint lines, uint depth,
                     uint pitch, OUTPUT(uint4) packed, TALLY)
{
    COUNT_LAUNCH

    uint line = GLOBAL_ID / 8 % lines;
    uint chunk = GLOBAL_ID / 8 / lines * 8 + GLOBAL_ID % 8;
    uint first = chunk * PER_CHUNK;
    Chunk own;

    if (chunk >= pitch)
        return;
    source += line * line_step;
    if (depth_step == 1 && line_step % PER_CHUNK == 0 && first + PER_CHUNK <= depth) {
        packed[PACKED_PLACE(line, chunk)] = *(__global const uint4 *) (source + first);
        return;
    }
    UNROLL
    for (uint i = 0; i < PER_CHUNK; i++)
        own.items[i] = first + i < depth ? source[(first + i) * depth_step] : 0;
    packed[PACKED_PLACE(line, chunk)] = AS_VECTOR(own);
}

/* For one whose lines are neighbours, and make whole chunks. A work-item turns a square of values
 * in its registers, and 32 neighbours cover 8 × 4 of those. */
KERNEL tensor_turn(INPUT(uint4) source, uint lines, uint depth, uint pitch, OUTPUT(uint4) packed,
                   TALLY)
{
    COUNT_LAUNCH

    uint across = lines / PER_CHUNK;
    uint column = GLOBAL_ID / 4 % across;
    uint chunk = GLOBAL_ID / 4 / across * 4 + GLOBAL_ID % 4;
    Chunk square[PER_CHUNK];

    if (chunk >= pitch)
        return;
    UNROLL
    for (uint i = 0; i < PER_CHUNK; i++) {
        uint step = chunk * PER_CHUNK + i;
        uint4 read = step < depth ? source[step * across + column] : (uint4) 0;

        square[i].words[0] = read.x;
        square[i].words[1] = read.y;
        square[i].words[2] = read.z;
        square[i].words[3] = read.w;
    }
    UNROLL
    for (uint j = 0; j < PER_CHUNK; j++) {
        Chunk turned;

        UNROLL
        for (uint i = 0; i < PER_CHUNK; i++)
            turned.items[i] = square[i].items[j];
        packed[PACKED_PLACE(column * PER_CHUNK + j, chunk)] = AS_VECTOR(turned);
    }
}
#endif
