/** {@code WITH RECURSIVE}: a loop around a dataflow of its own. */
package io.serai.maintenance.recursion;
