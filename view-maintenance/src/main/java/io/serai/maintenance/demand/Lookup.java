package io.serai.maintenance.demand;

import io.serai.core.table.Selection;

/** One read of a relation's old rows. A seek names the columns of its keys, and holds no keys. */
public record Lookup(long relation, Selection selection) {}
