package io.serai.warehouse.usage;

import java.time.Instant;

/**
 * How often something has been used in one way, under today's names.
 *
 * @param column empty for the relation as such
 */
public record Hit(Use use, String table, String column, long hits, Instant lastUsed) {}
