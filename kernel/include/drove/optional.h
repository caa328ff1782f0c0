/* Lets a call leave out an argument, such as z on a plane. Each such function has a macro of its
 * own name, which counts the arguments. Put brackets round an argument that has a comma outside
 * any, as a compound literal may. A pointer to the function, or a binding, takes them all. */
#ifndef DROVE_OPTIONAL_H
#define DROVE_OPTIONAL_H

/* What stands for a z that is left out. It is not NaN, which -ffast-math would lose. */
#define DROVE_NO_Z 1e300

/* The arguments, by way of `fill` if there are just `few` of them. */
#define DROVE_OPTIONAL(few, fill, ...)                                                             \
    DROVE_SCAN(DROVE_SCAN(DROVE_FILL_IF_##few(__VA_ARGS__, DROVE_ALL, DROVE_ALL, fill, DROVE_ALL,  \
                                              DROVE_ALL, DROVE_ALL, 0))(__VA_ARGS__))
#define DROVE_SCAN(...) __VA_ARGS__ /* MSVC splits __VA_ARGS__ only when it scans again */
#define DROVE_ALL(...) __VA_ARGS__
#define DROVE_FILL_IF_3(a, b, c, d, e, chosen, ...) chosen
#define DROVE_FILL_IF_4(a, b, c, d, e, f, chosen, ...) chosen
#define DROVE_FILL_IF_5(a, b, c, d, e, f, g, chosen, ...) chosen
#define DROVE_FILL_IF_7(a, b, c, d, e, f, g, h, i, chosen, ...) chosen
#define DROVE_FILL_IF_9(a, b, c, d, e, f, g, h, i, j, k, chosen, ...) chosen

#define DROVE_NO_Z_LAST(...) __VA_ARGS__, DROVE_NO_Z
#define DROVE_NO_Z_4TH(a, x, y, ...) a, x, y, DROVE_NO_Z, __VA_ARGS__
#define DROVE_NO_Z_5TH(a, b, x, y, ...) a, b, x, y, DROVE_NO_Z, __VA_ARGS__
#define DROVE_EVERY_Z(a, x0, y0, x1, y1, ...) a, x0, y0, DROVE_NO_Z, x1, y1, DROVE_NO_Z, __VA_ARGS__
#define DROVE_NULL_2ND(a, ...) a, NULL, __VA_ARGS__
#define DROVE_NULL_LAST(...) __VA_ARGS__, NULL

#endif
