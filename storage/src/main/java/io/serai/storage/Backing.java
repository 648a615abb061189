package io.serai.storage;

/** What the writer of a shared folder needs besides its epoch: the support of its cluster. */
@FunctionalInterface
public interface Backing {
  /** Throws once this member knows that it may not lead. It does not wait. */
  void confirm();

  /** Asks the other members, and tells whether a majority has answered for this one in time. */
  default boolean isRenewed() {
    return true;
  }
}
