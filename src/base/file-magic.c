#include "base/file-magic.h"

#include <string.h>

#define MARK(text) text, sizeof(text) - 1

static const struct {
    const char *name;
    const char *mark;
    gsize size;
    gsize offset;
} magics[] = {
    {"zip", MARK("PK\3\4"), 0},
    {"gzip", MARK("\x1F\x8B\x08"), 0},
    {"bzip2", MARK("1AY&SY"), 4},
    {"xz", MARK("\3757zXZ\0"), 0},
    {"zstd", MARK("\x28\xB5\x2F\xFD"), 0},
    {"LZ4", MARK("\x04\x22\x4D\x18"), 0},
    {"7-Zip", MARK("7z\xBC\xAF"), 0},
    {"RAR", MARK("Rar!\x1A\x07"), 0},
    {"tar", MARK("ustar"), 257},
    {"PNG", MARK("\x89PNG"), 0},
    {"JPEG", MARK("\xFF\xD8\xFF\xE0"), 0},
    {"JPEG", MARK("\xFF\xD8\xFF\xE1"), 0},
    {"JPEG", MARK("\xFF\xD8\xFF\xDB"), 0},
    {"GIF", MARK("GIF87a"), 0},
    {"GIF", MARK("GIF89a"), 0},
    {"TIFF", MARK("II*\0"), 0},
    {"TIFF", MARK("MM\0*"), 0},
    {"WebP", MARK("WEBPVP8"), 8},
    {"OpenEXR", MARK("v/1\1"), 0},
    {"Netpbm", MARK("P5\n"), 0},
    {"Netpbm", MARK("P6\n"), 0},
    {"WAV", MARK("WAVEfmt "), 8},
    {"FITS", MARK("SIMPLE  ="), 0},
    {"HDF5", MARK("\x89HDF"), 0},
    {"NetCDF", MARK("CDF\1"), 0},
    {"NetCDF", MARK("CDF\2"), 0},
    {"MATLAB", MARK("MATLAB 5.0"), 0},
    {"MATLAB", MARK("MATLAB 7.3"), 0},
    {"Octave", MARK("Octave-1-"), 0},
    {"R", MARK("X\n\0\0\0"), 0},
    {"R", MARK("RDX2\n"), 0},
    {"R", MARK("RDX3\n"), 0},
    {"Python pickle", MARK("\x80\x04\x95"), 0},
    {"Python pickle", MARK("\x80\x05\x95"), 0},
    {"Python pickle", MARK("\200\2cnumpy"), 0},
    {"Python pickle", MARK("\200\3cnumpy"), 0},
    {"safetensors", MARK("\0\0\0\0\0{\""), 3},
    {"Parquet", MARK("PAR1\x15"), 0},
    {"Arrow", MARK("ARROW1\0"), 0},
    {"SQLite", MARK("SQLite format 3"), 0},
    {"PETSc", MARK("\0\x12\x7B\x50"), 0},
    {"Excel", MARK("\xD0\xCF\x11\xE0"), 0},
    {"PDF", MARK("%PDF-"), 0},
};

const char *cla_file_magic_find(const void *bytes, gsize size)
{
    for (guint i = 0; i < G_N_ELEMENTS(magics); i++)
        if (size >= magics[i].offset + magics[i].size &&
            memcmp((const char *) bytes + magics[i].offset, magics[i].mark, magics[i].size) == 0)
            return magics[i].name;
    return NULL;
}
