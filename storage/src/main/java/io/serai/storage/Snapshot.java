package io.serai.storage;

/** Everything stored, as of one commit. It pins what it reads until it is closed. */
public interface Snapshot extends Contents, AutoCloseable {
  long timestamp();

  /** Another pin on the same commit, to be closed separately. */
  Snapshot retain();

  @Override
  void close();
}
