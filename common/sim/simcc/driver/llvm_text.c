#include "simcc/driver/llvm_text.h"

#include "simcc/base/system.h"
#include "simcc/object/processor.h"

static const char copy[] = "  call void @llvm.memcpy.";

/** clang does not check the alignment of a struct that it copies. Only lines such as
 *
 *      call void @llvm.memcpy...(ptr align 16 %1, ptr align 16 %2, i64 16, i1 false), !dbg !7
 *
 *  say what it relies on. Before each goes a call with the two alignments and the same arguments.
 */
static void write_checked(const char *line, FILE *file)
{
    static const char align[] = " align ";
    const char *to = ww_starts_with(line, copy) ? strstr(line, align) : NULL;
    const char *from = to ? strstr(to + 1, align) : NULL;
    if (from)
        fprintf(file, "  call void @simcc_check_copy(i64 %ld, i64 %ld, %s\n",
                strtol(to + strlen(align), NULL, 10), strtol(from + strlen(align), NULL, 10),
                strchr(line, '(') + 1);
    fprintf(file, "%s\n", line);
}

/** Writes a call for a line such as `%7 = load volatile i32, ptr %6, align 4, !dbg !9`. */
static void announce_volatile_read(const char *line, FILE *file)
{
    const char *pointer = line, *end = strstr(line, ", align "), *place = strstr(line, ", !dbg ");
    for (int depth = 0; *pointer && (depth || *pointer != ','); pointer++)
        depth += (strchr("([{<", *pointer) != NULL) - (strchr(")]}>", *pointer) != NULL);
    if (!end || end <= pointer)
        return;
    const long name = ftell(file);
    fprintf(file, "  %%simcc.%ld = ptrtoint%.*s to i64\n", name, (int)(end - pointer - 1),
            pointer + 1);
    fprintf(file, "  call void @simcc_volatile_read(i64 %%simcc.%ld)%.*s\n", name,
            place ? (int)strcspn(place + 1, ",") + 1 : 0, place ? place : "");
}

/** A function that no kernel uses may be dropped. A variable stays whole: others may write it. */
static void write_unchecked(const char *line, FILE *file)
{
    static const char definition[] = "define dso_local ";
    static const char local_variable[] = " = internal ";
    const char *linkage = line[0] == '@' ? strstr(line, local_variable) : NULL;
    if (ww_starts_with(line, "  %") && strstr(line, " = load volatile "))
        announce_volatile_read(line, file);
    if (ww_starts_with(line, definition))
        fprintf(file, "define linkonce_odr dso_local %s\n", line + strlen(definition));
    else if (linkage && !strstr(linkage, " alias "))
        fprintf(file, "%.*s = hidden %s\n", (int)(linkage - line), line,
                linkage + strlen(local_variable));
    else
        fprintf(file, "%s\n", line);
}

static const struct {
    const char *instruction, *hook;
} operators[] = {{"fadd", "add"}, {"fsub", "subtract"}, {"fmul", "multiply"}, {"fdiv", "divide"}};

/** Turns a line such as `%5 = fadd float %3, %4, !dbg !7` into a call, and returns true. For one
 *  such as `%6 = fptosi float %5 to i32, !dbg !7` it writes a call, which the line must follow. */
static bool hook_operator(const char *line, struct operator_hooks hooks, FILE *file)
{
    char result[64], instruction[8], type[8], left[64], right[64];
    const char *place = strstr(line, " = f") ? strstr(line, ", !dbg ") : NULL;
    if (!place || strchr(line, '(') ||
        sscanf(line, " %63s = %7s %7s %63[^, ]%*[, ]%63[^,]", result, instruction, type, left,
               right) != 5 ||
        !is_listed(type, strlen(type), "float double") ||
        !(hooks.watches || (hooks.takes_divide && strstr(line, " = fdiv float "))))
        return false;
    const int length = (int)strcspn(place + 1, ",") + 1;
    if (is_listed(instruction, strlen(instruction), "fptosi fptoui"))
        fprintf(file, "  call void @simcc_truncate_%s(%s %s)%.*s\n", type, type, left, length,
                place);
    for (size_t i = 0; i < sizeof operators / sizeof *operators; i++) {
        if (strcmp(instruction, operators[i].instruction) == 0) {
            fprintf(file, "  %s = call %s @simcc_%s_%s(%s %s, %s %s)%.*s\n", result, type,
                    operators[i].hook, type, type, left, type, right, length, place);
            return true;
        }
    }
    return false;
}

/** WebAssembly has an instruction for each of these, where other processors call the function that
 *  the simulator stands in for. Turns `@llvm.sqrt.f32(` into `@simcc_math_sqrtf(`, and returns
 * true. */
static bool call_own_function(const char *line, FILE *file)
{
    const char *intrinsic = strstr(line, " @llvm.");
    char name[16], bits[3];
    int length = 0;
    if (!intrinsic || sscanf(intrinsic, " @llvm.%15[a-z].f%2[2346](%n", name, bits, &length) != 2 ||
        !length || !is_listed(name, strlen(name), "sqrt floor ceil trunc rint nearbyint"))
        return false;
    fprintf(file, "%.*s @simcc_math_%s%s(%s\n", (int)(intrinsic - line), line, name,
            bits[0] == '3' ? "f" : "", intrinsic + length);
    return true;
}

static void declare_operators(const char *type, FILE *file)
{
    for (size_t i = 0; i < sizeof operators / sizeof *operators; i++)
        fprintf(file, "declare %s @simcc_%s_%s(%s, %s) nounwind\n", type, operators[i].hook, type,
                type, type);
    fprintf(file, "declare void @simcc_truncate_%s(%s) nounwind\n", type, type);
}

void edit_llvm_text(const char *path, bool is_checked, struct operator_hooks hooks)
{
    size_t length;
    char *text = read_file(path, &length);
    const char *pointer = strstr(text, "@llvm.memcpy.p0i8") ? "i8*" : "ptr";
    FILE *file = create_file(path);
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));)
        if (!hook_operator(line, hooks, file) && !(RUNS_ON_WEB && call_own_function(line, file)))
            (is_checked ? write_checked : write_unchecked)(line, file);
    declare_operators("float", file);
    declare_operators("double", file);
    if (memmem(text, length, copy, strlen(copy)))
        fprintf(file, "declare void @simcc_check_copy(i64, i64, %s, %s, i%zu, i1)\n", pointer,
                pointer, 8 * sizeof(size_t));
    fputs("declare void @simcc_volatile_read(i64)\n", file);
    close_file(file, path);
    free(text);
}
