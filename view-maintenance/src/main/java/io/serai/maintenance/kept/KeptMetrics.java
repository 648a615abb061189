package io.serai.maintenance.kept;

/**
 * What one view asks of sources that are not copied, counting in full what it shares. Counts start
 * when the warehouse opens.
 *
 * @param queries how many it has sent to sources, fills included
 * @param refills how often it has been filled again from a source
 */
public record KeptMetrics(long queries, long refills) {}
