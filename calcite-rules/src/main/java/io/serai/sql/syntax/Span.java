package io.serai.sql.syntax;

/** The characters from {@code start} to just before {@code end}, in code points counted from 1. */
public record Span(int start, int end) {}
