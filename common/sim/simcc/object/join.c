/** @file
 *  The passes give the same names to the same things, which are called twins here.
 *
 *  | Thing | The one that every pass uses |
 *  |---|---|
 *  | a host function or variable | the host's |
 *  | a device variable, or a kernel's `simcc_code` | the checked pass's |
 *  | a function of both sides, and its static variables | the host's there, else the checked one |
 *
 *  The unchecked pass only calls functions of its own. Any address that it takes is the checked
 *  pass's, so a function has one address on each side. */
#include "simcc/object/join.h"

#include "simcc/object/function_list.h"
#include "simcc/object/marks.h"
#include "simcc/object/processor.h"
#include "simcc/object/reach.h"
#include "simcc/object/redirections.h"
#include "simcc/object/shared_sizes.h"
#include "simcc/object/twins.h"
#include "simcc/object/variable_list.h"

#include <dlfcn.h>

/** Under -rdc, what tells a function's device code from its host code. */
#define DEVICE_SUFFIX ".device"

struct pass {
    const char *role;
    struct object_file *file;
    size_t symbol_count;    /**< Before any was added. */
    size_t *section_symbol; /**< For each section, the symbol that stands for its start. */
    size_t *replacement;    /**< For each symbol, the one to use in its place, or 0. */
    size_t *twins;          /**< For each symbol, the next pass's up, or 0. */
    struct reach *reach;    /**< In a device pass, what its kernels and variables need. */
};

static bool is_unchecked_entry(const struct object_file *file, size_t symbol)
{
    return ww_starts_with(symbol_name(file, symbol), UNCHECKED_ENTRY_NAME);
}

static bool is_programs_virtual_table(const struct object_file *file, size_t symbol)
{
    return ww_starts_with(symbol_name(file, symbol), "_ZTV") &&
           !has_in_name(file, symbol, "cxxabi");
}

/** Only one file has a class's table, and device code in another may need it. */
static bool lists_relocatable(const struct object_file *file, size_t symbol)
{
    if (!is_programs_virtual_table(file, symbol))
        return false;
    EACH_REFERENCE (use, file, symbol_section(file, symbol))
        if (is_relocatable(file, ELF64_R_SYM(use->r_info)))
            return true;
    return false;
}

static bool is_device_root(const struct object_file *file, size_t symbol)
{
    return space_of_symbol(file, symbol) != SIMCC_HOST || is_kernel_code(file, symbol) ||
           has_in_name(file, symbol, DECLARATION_NAME) || is_relocatable(file, symbol) ||
           lists_relocatable(file, symbol);
}

static struct pass open_pass(const char *role, struct object_file *file,
                             const struct object_file *above,
                             bool (*is_root)(const struct object_file *, size_t))
{
    const struct pass pass = {role,
                              file,
                              file->symbol_count,
                              new_kept(file->section_count, sizeof(size_t)),
                              new_kept(file->symbol_count, sizeof(size_t)),
                              above ? find_twins(file, above) : NULL,
                              is_root ? find_reached(file, is_root) : NULL};
    for (size_t symbol = 1; symbol < file->symbol_count; symbol++)
        if (symbol_type(file, symbol) == STT_SECTION)
            pass.section_symbol[symbol_section(file, symbol)] = symbol;
    return pass;
}

static void add_suffix(struct object_file *file, size_t symbol, const char *suffix)
{
    rename_symbol(file, symbol, formatted("%s%s", symbol_name(file, symbol), suffix));
}

/** Leaves the symbol to the passes of this file. */
static void hide(struct pass *pass, size_t symbol)
{
    add_suffix(pass->file, symbol, ww_phrase(".%s" JOINED_SUFFIX, pass->role).text);
}

static void replace_symbol(struct pass *pass, size_t symbol, size_t replacement)
{
    const size_t section = symbol_section(pass->file, symbol);
    pass->replacement[symbol] = replacement;
    // The uses of a local symbol name its section.
    if (section && pass->section_symbol[section] && pass->file->symbols[symbol].st_value == 0)
        pass->replacement[pass->section_symbol[section]] = replacement;
}

/** Sends the uses of @p symbol to whatever the linker finds under @p name. */
static void use_name(struct pass *pass, size_t symbol, const char *name)
{
    struct object_file *file = pass->file;
    const int type = symbol_type(file, symbol) == STT_TLS ? STT_TLS : STT_NOTYPE;
    replace_symbol(pass, symbol, add_symbol(file, name, 0, type));
    if (type == STT_TLS && !symbol_section(file, symbol)) // Nothing defines its old name.
        rename_symbol(file, symbol, name);
    Elf64_Shdr *section = &file->sections[symbol_section(file, symbol)];
    if (section->sh_type == SHT_NOBITS && section->sh_size == file->symbols[symbol].st_size)
        section->sh_size = 0;
}

static size_t add_hidden_name(struct pass *pass, size_t symbol)
{
    const char *name = formatted("%s.alias", symbol_name(pass->file, symbol));
    const size_t alias = add_symbol(pass->file, name, symbol, symbol_type(pass->file, symbol));
    hide(pass, alias);
    replace_symbol(pass, symbol, alias);
    return alias;
}

/** Sends the uses of @p symbol wherever those of its @p twin in the @p other pass go. */
static void use_twin(struct pass *pass, size_t symbol, struct pass *other, size_t twin)
{
    if (other->replacement[twin])
        twin = other->replacement[twin];
    else if (symbol_binding(other->file, twin) == STB_LOCAL)
        twin = add_hidden_name(other, twin);
    use_name(pass, symbol, symbol_name(other->file, twin));
}

/* ---- The checked pass and the host ---- */

/** Whether the host means by this name what the checked pass defines. */
static bool is_seen_by_host(const struct pass *checked, size_t symbol, const struct pass *host)
{
    const struct object_file *file = checked->file;
    const size_t twin = checked->twins[symbol];
    const enum simcc_space space = space_of_symbol(file, symbol);
    if (space == SIMCC_SHARED || is_kernel_code(file, symbol))
        return twin != 0;
    if (twin && !symbol_section(host->file, twin))
        return true; // It is defined under `#ifdef __CUDA_ARCH__`.
    if (space == SIMCC_HOST || is_static_local(file, symbol))
        return false;
    return twin ? space_of_symbol(host->file, twin) != SIMCC_HOST
                : symbol_binding(file, symbol) != STB_LOCAL;
}

/** Device code may read a host constant, to which a constructor may have given its value. */
static bool is_hosts_variable(const struct pass *checked, size_t symbol, const struct pass *host)
{
    const struct object_file *file = checked->file;
    const size_t section = symbol_section(file, symbol);
    return symbol_type(file, symbol) == STT_OBJECT && space_of_symbol(file, symbol) == SIMCC_HOST &&
           symbol_section(host->file, checked->twins[symbol]) && !is_read_only(file, section) &&
           !is_static_local(file, symbol);
}

/** A GPU runs no constructor for a `__shared__` variable, so its guard says that it has run. */
static bool is_constructor_guard(const struct object_file *file, size_t symbol)
{
    const char *name = symbol_name(file, symbol);
    return symbol_type(file, symbol) == STT_TLS &&
           (ww_starts_with(name, "_ZGV") || strcmp(name, "__tls_guard") == 0);
}

static void join_definition(struct pass *checked, size_t symbol, struct pass *host,
                            bool relocatable)
{
    struct object_file *file = checked->file;
    const size_t twin = checked->twins[symbol];
    const int binding = symbol_binding(file, symbol);
    const bool is_seen = is_seen_by_host(checked, symbol, host);
    if (is_constructor_guard(file, symbol))
        use_name(checked, symbol, "simcc_constructed");
    else if (!is_seen && is_hosts_variable(checked, symbol, host))
        use_twin(checked, symbol, host, twin);

    const bool is_device_variable = is_seen && symbol_type(file, symbol) == STT_OBJECT;
    if (is_device_variable && binding != STB_LOCAL && !relocatable) {
        // It is this file's own, and another may have one of the same name. Yet the `extern` of a
        // file that has none still finds it, unless that would replace a part of the C library.
        add_hidden_name(checked, symbol);
        file->symbols[symbol].st_info = ELF64_ST_INFO(STB_WEAK, STT_OBJECT);
        if (dlsym(RTLD_DEFAULT, symbol_name(file, symbol)))
            hide(checked, symbol);
    } else if (binding != STB_LOCAL && !is_device_variable) {
        if (relocatable && checked->reach[symbol_section(file, symbol)].is_reached)
            add_suffix(file, symbol, DEVICE_SUFFIX);
        else
            hide(checked, symbol);
    }
    if (is_seen && twin) {
        use_twin(host, twin, checked, symbol);
        if (symbol_binding(host->file, twin) != STB_LOCAL && symbol_section(host->file, twin))
            hide(host, twin);
    }
}

static void join_references(struct pass *checked, size_t section, struct pass *host)
{
    EACH_REFERENCE (use, checked->file, section) {
        const size_t symbol = ELF64_R_SYM(use->r_info);
        if (!is_dynamic_shared(checked->file, symbol) || checked->replacement[symbol])
            continue;
        use_name(checked, symbol, "simcc_dynamic_shared");
        if (checked->twins[symbol] && !symbol_section(host->file, checked->twins[symbol]))
            use_twin(host, checked->twins[symbol], checked, symbol);
    }
}

/** A definition need not repeat `__device__`, so only here is it sure whose static variable is
 * whose. */
static void mark_static_locals(struct pass *checked)
{
    struct object_file *file = checked->file;
    for (size_t symbol = 1; symbol < file->symbol_count; symbol++) {
        const size_t section = symbol_section(file, symbol);
        if (checked->reach[section].is_reached && symbol_type(file, symbol) == STT_OBJECT &&
            is_static_local(file, symbol) && !is_device_root(file, symbol) &&
            !is_read_only(file, section))
            file->sections[section].sh_addralign = GLOBAL_MARK;
    }
}

static void join_host(struct pass *checked, struct pass *host, bool relocatable)
{
    for (size_t section = 1; section < checked->file->section_count; section++)
        if (checked->reach[section].is_reached)
            join_references(checked, section, host);
    for (size_t symbol = 1; symbol < checked->symbol_count; symbol++) {
        if (symbol_section(checked->file, symbol))
            join_definition(checked, symbol, host, relocatable);
        else if (is_relocatable(checked->file, symbol) ||
                 (relocatable && is_programs_virtual_table(checked->file, symbol)))
            add_suffix(checked->file, symbol, DEVICE_SUFFIX);
    }
    for (size_t symbol = 1; symbol < host->symbol_count; symbol++) {
        if (symbol_section(host->file, symbol) && has_in_name(host->file, symbol, "__tsan_"))
            hide(host, symbol); // It is from inline_hooks.c.
        // Its pointers become null, for a kernel that only the host's pass has.
        else if (is_kernel_code(host->file, symbol))
            drop_references(host->file, symbol_section(host->file, symbol));
    }
}

/* ---- The unchecked pass ---- */

/** An optimiser takes two names for two variables, but `extern __shared__` arrays are one. */
static bool mixes_dynamic_shared(const struct pass *unchecked)
{
    for (size_t section = 1; section < unchecked->file->section_count; section++) {
        if (!unchecked->reach[section].is_reached)
            continue;
        size_t seen = 0;
        EACH_REFERENCE (use, unchecked->file, section) {
            const size_t symbol = ELF64_R_SYM(use->r_info);
            if (!is_dynamic_shared(unchecked->file, symbol))
                continue;
            if (seen && seen != symbol)
                return true;
            seen = symbol;
        }
    }
    return false;
}

static void join_unchecked(struct pass *unchecked, struct pass *checked)
{
    struct object_file *file = unchecked->file;
    for (size_t symbol = 1; symbol < unchecked->symbol_count; symbol++) {
        const size_t twin = unchecked->twins[symbol], section = symbol_section(file, symbol);
        const bool is_entry = is_unchecked_entry(file, symbol);
        if (section && symbol_binding(file, symbol) != STB_LOCAL)
            hide(unchecked, symbol);
        if (!twin && !section && is_relocatable(file, symbol))
            add_suffix(file, symbol, DEVICE_SUFFIX);
        if (twin && is_entry)
            use_twin(checked, twin, unchecked, symbol);
        else if (twin && (section ? unchecked->reach[section].is_reached &&
                                        symbol_type(file, symbol) != STT_NOTYPE
                                  : checked->replacement[twin] ||
                                        has_in_name(checked->file, twin, DEVICE_SUFFIX)))
            use_twin(unchecked, symbol, checked, twin);
    }
}

/* ---- Applying it ---- */

/** Debugging and unwinding tables go on describing their own pass, and so do jump tables. */
static void apply_replacements(const struct pass *pass, size_t section, bool keeps_calls)
{
    const struct object_file *file = pass->file;
    const bool is_code = file->sections[section].sh_flags & SHF_EXECINSTR;
    EACH_REFERENCE (use, file, section) {
        const size_t symbol = ELF64_R_SYM(use->r_info);
        if (symbol >= pass->symbol_count || !pass->replacement[symbol])
            continue;
        const size_t target = symbol_section(file, symbol);
        const bool stays =
            (file->sections[target].sh_flags & SHF_EXECINSTR) &&
            (is_code ? keeps_calls && is_call(file, section, use) : use->r_addend != 0);
        if (!stays)
            use->r_info = ELF64_R_INFO(pass->replacement[symbol], ELF64_R_TYPE(use->r_info));
    }
}

/** The linker keeps one of the groups that have the same name, and drops the rest. */
static void separate_group(struct pass *pass, size_t group, bool relocatable)
{
    struct object_file *file = pass->file;
    Elf64_Word *words = section_bytes(file, group);
    const size_t name = file->sections[group].sh_info;
    if (!relocatable || !pass->reach[words[1]].is_reached)
        words[0] &= ~(Elf64_Word)GRP_COMDAT;
    else if (symbol_binding(file, name) == STB_LOCAL)
        add_suffix(file, name, DEVICE_SUFFIX);
}

/** A device pass compiles host code too, to learn which kernel templates it uses. That code and
 *  its constructors never run, so they must ask the linker for nothing. */
static void close_pass(struct pass *pass, bool keeps_calls, bool relocatable)
{
    struct object_file *file = pass->file;
    for (size_t section = 1; section < file->section_count; section++) {
        Elf64_Shdr *header = &file->sections[section];
        if (header->sh_type == SHT_GROUP && pass->reach)
            separate_group(pass, section, relocatable);
        if (!(header->sh_flags & SHF_ALLOC) || ww_starts_with(section_name(file, section), ".eh_"))
            continue;
        if (!pass->reach || pass->reach[section].is_reached) {
            apply_replacements(pass, section, keeps_calls);
        } else if (!ww_starts_with(section_name(file, section), ".gcc_except_table") &&
                   !strstr(section_name(file, section), "DW.ref")) {
            drop_references(file, section);
            if (header->sh_type != SHT_PROGBITS && header->sh_type != SHT_NOTE)
                header->sh_size = 0;
        }
    }
    redirect_calls(file, !pass->reach);
    for (size_t symbol = 1; symbol < file->symbol_count; symbol++)
        if (file->symbols[symbol].st_other == STV_PROTECTED)
            file->symbols[symbol].st_other = STV_DEFAULT;
}

/** An alignment of more than a page leaves holes in the program, which the loader refuses among
 *  thread-local or read-only data. Between the checked pass's device variables they are of use. */
static void erase_marks(struct object_file *file, size_t largest)
{
    for (Elf64_Shdr *each = file->sections; each < file->sections + file->section_count; each++)
        if (each->sh_addralign >= SHARED_MARK && each->sh_addralign <= largest)
            each->sh_addralign = 4096;
}

/** Leaves the list in the checked pass alone. */
static void leave_list(const struct row_list *list, const struct pass *checked,
                       struct object_file *host_file, struct object_file *unchecked_file)
{
    for (size_t i = 0; i < list->count; i++)
        if (checked->replacement[list->symbols[i]])
            list->symbols[i] = checked->replacement[list->symbols[i]];
    fill_list(checked->file, list);
    clear_list(host_file, list);
    if (unchecked_file)
        clear_list(unchecked_file, list);
}

bool join_passes(struct object_file *host_file, struct object_file *checked_file,
                 struct object_file *unchecked_file, bool relocatable)
{
    struct pass host = open_pass("host", host_file, NULL, NULL);
    struct pass checked = open_pass("checked", checked_file, host_file, is_device_root);
    struct pass unchecked = {0};
    if (unchecked_file)
        unchecked = open_pass("unchecked", unchecked_file, checked_file, is_unchecked_entry);
    const bool has_unchecked = unchecked_file && !mixes_dynamic_shared(&unchecked);

    measure_shared(checked_file, checked_file, NULL);
    if (unchecked_file) // It knows better which code is dead.
        measure_shared(checked_file, unchecked_file, unchecked.twins);
    mark_static_locals(&checked);
    const struct row_list variables = find_variables(checked_file);
    const struct row_list functions = find_functions(checked_file, checked.reach);
    join_host(&checked, &host, relocatable);
    if (has_unchecked)
        join_unchecked(&unchecked, &checked);

    if (unchecked_file)
        close_pass(&unchecked, true, false);
    close_pass(&checked, false, relocatable);
    close_pass(&host, false, false);
    make_room_for_variables(checked_file, &variables);
    leave_list(&variables, &checked, host_file, unchecked_file);
    leave_list(&functions, &checked, host_file, unchecked_file);
    erase_marks(checked_file, SHARED_MARK);
    erase_marks(host_file, MANAGED_MARK);
    if (unchecked_file)
        erase_marks(unchecked_file, MANAGED_MARK);
    return has_unchecked;
}
