/** @file
 *  Reads C++ as words and single signs, and steps over comments and the insides of literals. */
#pragma once
#include <stdbool.h>

/** To start one, set `at` to the text and `line` to 1. */
struct reader {
    const char *start, *at; /**< The token's first byte, and the one after its last. */
    int line;
    bool starts_line; /**< The token is the first of its line. */
    char token[200];  /**< A literal is its first two bytes, so an empty string is `""`. */
};

/** Each returns false at the end of the text. The second steps over directives. */
bool next_token(struct reader *reader);
bool next_code_token(struct reader *reader);
/** The reader at its next token, which is empty at the end. */
struct reader peek(struct reader reader);
/** Moves from an opening bracket of any kind to the one that closes it. */
void skip_brackets(struct reader *reader);

bool token_is(const struct reader *reader, const char *text);
bool is_word_byte(char byte);

/** The line of @p text on which @p word first stands, or 0. */
int line_of_word(const char *text, const char *word);
/** The tokens of @p text that matches_any() finds among the @p patterns. */
int count_words(const char *text, const char *patterns);
