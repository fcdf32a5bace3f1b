/* Takes apart a struct that has padding in it and was passed by value. */
typedef struct {
    uchar first;
    uint word;
    ushort halves[3];
    struct {
        uchar byte;
        uint4 vector;
    } inner;
    uchar last;
} Mixture;

__kernel void probe(__global const uint *in, __global uint *out, Mixture given)
{
    out += 7 * get_global_id(0);
    out[0] = given.first;
    out[1] = given.word;
    out[2] = given.halves[get_global_id(0) % 3];
    out[3] = given.inner.byte;
    out[4] = given.inner.vector.x;
    out[5] = given.inner.vector.w;
    out[6] = given.last + in[get_global_id(0)];
}
