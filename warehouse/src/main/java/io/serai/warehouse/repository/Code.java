package io.serai.warehouse.repository;

import org.jspecify.annotations.Nullable;

/** One value of a code column, as text. */
record Code(String value, @Nullable String meaning) {}
