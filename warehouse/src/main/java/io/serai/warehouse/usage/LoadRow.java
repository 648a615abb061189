package io.serai.warehouse.usage;

import org.jspecify.annotations.Nullable;

/** A row of {@code etl_statistics}. */
record LoadRow(long id, @Nullable String process, @Nullable String table, Load load) {}
