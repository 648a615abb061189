package io.serai.warehouse.changes;

import io.serai.catalog.Subject;
import java.util.List;

/**
 * What a change did to something that follows tables and is no view. It is listed with the views,
 * in {@code EXPLAIN CHANGE} and in the history.
 *
 * @param relation its qualified name
 * @param effect a word or two
 * @param causes the tables and columns whose changes it is put down to
 */
public record Consequence(String relation, String effect, String detail, List<Subject> causes) {}
