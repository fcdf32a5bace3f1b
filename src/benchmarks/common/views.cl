/* Reading whole vectors of a kernel's two inputs. Its last argument before TALLY is followed, with
 * no comma, by VIEWS(one, other).
 *
 * IMAGES   1 to read them through images of the same memory, with pixels of 16 bytes. Rusticl loads
 *          from a buffer in a loop over the lanes, but a pixel for all lanes at once */

#if IMAGES
#define VIEW(array) __read_only image1d_buffer_t array##_view
#define VIEWS(one, other) , VIEW(one), VIEW(other)
#define PIXEL(array, i) read_imageui(array##_view, (int) (i))
#if WIDTH * PRECISION == 128
#define PIXELS PIXEL
#else
#define PIXELS(array, i) (uint8)(PIXEL(array, 2 * (i)), PIXEL(array, 2 * (i) + 1))
#endif
#define VECTOR_AT(array, i) JOIN(as_, WIDE(REAL))(PIXELS(array, i))
#else
#define VIEWS(one, other)
#define VECTOR_AT(array, i) READ((__global const realv *) (array) + (i))
#endif
