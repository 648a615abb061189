/** Joining a cluster, and deciding which of its members leads. */
package io.serai.cluster.member;
