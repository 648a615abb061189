package io.serai.cluster.exchange;

import java.util.List;

/**
 * What a stage tells the leader before its barrier.
 *
 * @param stateBytes all that the member holds
 * @param statuses those that have changed
 */
record Report(int member, long stateBytes, List<Status> statuses) {}
