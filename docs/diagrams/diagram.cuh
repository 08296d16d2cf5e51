/** @file
 *  Draws rows of boxes, with arrows between them, as an SVG file. The programs beside this header
 *  run the lessons' code on a few items, and draw what it gave. */
#pragma once
#include "cuda_check.cuh"

#include <stdarg.h>
#include <string.h>

constexpr int LABEL_WIDTH = 150;
constexpr int COLUMN_WIDTH = 36;
constexpr int BOX_HEIGHT = 28;

/** The room above a row. */
enum Gap { CLOSE = 6, UNDER_HEADING = 34, UNDER_ARROWS = 48 };

/** A drawing under way. Its size is known only at the end, so its shapes wait in memory. */
struct Diagram {
    FILE *shapes;
    char *text;
    size_t length;
    int columns;
    int bottom;
};

inline Diagram diagram;

inline void begin_diagram()
{
    diagram = {};
    diagram.shapes = open_memstream(&diagram.text, &diagram.length);
}

inline int middle_of(int column)
{
    return LABEL_WIDTH + column * COLUMN_WIDTH + COLUMN_WIDTH / 2;
}

/** Starts a row, and returns the height of its top, by which the other calls know it. */
inline int add_row(const char *label, Gap gap = CLOSE)
{
    const int row = diagram.bottom + gap;
    diagram.bottom = row + BOX_HEIGHT;
    fprintf(diagram.shapes, "<text x='%d' y='%d' text-anchor='end'>%s</text>\n", LABEL_WIDTH - 8,
            row + 19, label);
    return row;
}

/** A @p dark box stands out by its lightness, so it needs no colour. */
__attribute__((format(printf, 4, 5))) inline void add_box(int row, int column, bool dark,
                                                          const char *format, ...)
{
    diagram.columns = max(diagram.columns, column + 1);
    fprintf(diagram.shapes,
            "<rect x='%d' y='%d' width='%d' height='%d' rx='4' fill='%s' stroke='#566170'/>"
            "<text x='%d' y='%d' fill='%s'>",
            middle_of(column) - COLUMN_WIDTH / 2 + 2, row, COLUMN_WIDTH - 4, BOX_HEIGHT,
            dark ? "#1b2430" : "#f4f6f9", middle_of(column), row + 19, dark ? "white" : "#1b2430");
    va_list arguments;
    va_start(arguments, format);
    vfprintf(diagram.shapes, format, arguments);
    va_end(arguments);
    fprintf(diagram.shapes, "</text>\n");
}

/** A row of @p count numbers, from column @p first on. */
template <typename T>
int add_numbers(const char *label, Gap gap, const T *numbers, int count, int first = 0)
{
    const int row = add_row(label, gap);
    for (int index = 0; index < count; index++)
        add_box(row, first + index, false, "%d", static_cast<int>(numbers[index]));
    return row;
}

/** A bracket with a @p heading, over @p count columns of a row from column @p first on. */
inline void add_heading(int row, int first, int count, const char *heading)
{
    const int left = middle_of(first) - COLUMN_WIDTH / 2 + 2;
    const int width = count * COLUMN_WIDTH - 4;
    fprintf(diagram.shapes,
            "<path d='M%d %d v-5 h%d v5' fill='none' stroke='#566170'/>"
            "<text x='%d' y='%d'>%s</text>\n",
            left, row - 3, width, left + width / 2, row - 13, heading);
}

/** Headings "name 0", "name 1" and so on, over @p groups groups of @p size columns. */
inline void add_groups(int row, const char *name, int groups, int size, int first = 0)
{
    for (int group = 0; group < groups; group++) {
        char heading[32];
        snprintf(heading, sizeof heading, "%s %d", name, group);
        add_heading(row, first + group * size, size, heading);
    }
}

inline void add_arrow(int from_row, int from_column, int to_row, int to_column)
{
    fprintf(diagram.shapes, "<path d='M%d %d L%d %d' stroke='#0b5fc2' marker-end='url(#tip)'/>\n",
            middle_of(from_column), from_row + BOX_HEIGHT + 1, middle_of(to_column), to_row - 2);
}

inline void save_diagram(const char *path)
{
    fclose(diagram.shapes);
    FILE *file = fopen(path, "w");
    if (!file) {
        perror(path);
        exit(1);
    }
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' fill='#1b2430' "
            "font-family='sans-serif' font-size='14' text-anchor='middle' stroke-width='1.2'>\n"
            "<marker id='tip' markerWidth='7' markerHeight='6' refX='6' refY='3' orient='auto'>"
            "<path d='M0 0 L7 3 L0 6' fill='#0b5fc2'/></marker>\n<g transform='translate(0 8)'>\n"
            "%s</g></svg>\n",
            middle_of(diagram.columns), diagram.bottom + 22, diagram.text);
    fclose(file);
    free(diagram.text);
}

/** Zeroed memory that both the host and the simulator's kernels can use. */
template <typename T>
T *managed_array(size_t count)
{
    T *items = nullptr;
    CUDA_CHECK(cudaMallocManaged(&items, count * sizeof(T)));
    CUDA_CHECK(cudaMemset(items, 0, count * sizeof(T)));
    return items;
}

/** A managed_array() that holds a copy of @p values. */
template <typename T, size_t Count>
T *managed_copy(const T (&values)[Count])
{
    T *items = managed_array<T>(Count);
    CUDA_CHECK(cudaMemcpy(items, values, sizeof values, cudaMemcpyHostToDevice));
    return items;
}

/** Waits for the work that a call with this @p status started. */
inline void finish(cudaError_t status = cudaGetLastError())
{
    CUDA_CHECK(status);
    CUDA_CHECK(cudaDeviceSynchronize());
}
