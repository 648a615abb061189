/** Comparisons with a value that moves, such as the time. */
package io.serai.maintenance.threshold;
