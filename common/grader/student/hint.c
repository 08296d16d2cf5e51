/** @file
 *  `make hint`. */
#include "grader/commands.h"
#include "grader/course/hints.h"
#include "grader/marking/print_marks.h"
#include "grader/options.h"
#include "grader/text_files.h"

#include <stdlib.h>

enum status hint(struct course *course)
{
    const struct exercise *exercise = &course->exercises[chosen_exercise(course)];
    const struct path file = material_path(exercise, "hints", ".txt");
    if (!exists(file.text)) {
        printf("%s has no hints.\n", exercise->name);
        return STATUS_PASSED;
    }
    char *hints = require_text(file.text);
    const struct path folder = path_of("%s/.hints", options.answers);
    make_folder(folder.text);

    // An empty file records that a hint has been shown.
    bool shown_new = false;
    char *next = hints;
    const char *text;
    for (int number = 1; !shown_new && (text = next_hint(&next)); ++number) {
        printf("Hint %d for %s:\n%s\n\n", number, exercise->name, text);
        shown_new = create_text(path_of("%s/%s.%d", folder.text, exercise->name, number).text, "");
    }
    if (next_hint(&next))
        printf("For another: %s\n", command_to_type("hint", exercise).text);
    else
        puts("That is the last hint.");
    free(hints);
    return STATUS_PASSED;
}
