package io.serai.acceptance.differential;

/** A column, or an expression, as SQL. */
record Column(String sql, Family family) {}
