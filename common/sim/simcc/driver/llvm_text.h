/** @file
 *  Changes clang's intermediate code to do what gcc does unasked, or with a flag. */
#pragma once
#include "simcc/object/operator_hooks.h"

/** Rewrites the file, which is that of the checked pass or of the unchecked one. */
void edit_llvm_text(const char *path, bool is_checked, struct operator_hooks hooks);
