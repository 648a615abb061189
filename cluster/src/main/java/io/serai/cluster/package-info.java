/** One process's part in a cluster: all that the server sees of it. */
package io.serai.cluster;
