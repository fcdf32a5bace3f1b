/* The range has a work-item for each pixel. */
#define PIXEL (get_global_id(1) * get_global_size(0) + get_global_id(0))
#define PLACE ((int2) ((int) get_global_id(0), (int) get_global_id(1)))

/* Reads two pixels to the left and one down, where the sampler keeps to the edge. */
__kernel void nearest(__read_only image2d_t image, __global uchar4 *out, sampler_t sampler)
{
    out[PIXEL] = convert_uchar4(read_imageui(image, sampler, PLACE + (int2) (-2, 1)));
}

/* Reads at the corner between four pixels, where the sampler repeats the image. */
__kernel void linear(__read_only image2d_t image, __global uchar4 *out, sampler_t sampler)
{
    float2 corner = convert_float2(PLACE) / convert_float2(get_image_dim(image));

    out[PIXEL] = convert_uchar4_sat_rte(255.0f * read_imagef(image, sampler, corner));
}

__kernel void store(__write_only image2d_t image, __global const uchar4 *in)
{
    write_imageui(image, PLACE, convert_uint4(in[PIXEL]));
}
