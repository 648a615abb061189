package io.serai.maintenance.kept;

/**
 * What one view keeps of sources that are not copied, counting in full what it shares. Counts start
 * when the warehouse opens.
 *
 * @param rows those of its kept tables, copies included
 * @param queries how many it has sent to sources, fills included
 * @param refills how often it has been filled again from a source
 */
public record KeptMetrics(long rows, long queries, long refills) {}
