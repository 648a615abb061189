package io.serai.warehouse;

/** A subscriber's hold on a view, which lasts until it is closed. */
@FunctionalInterface
public interface ViewSubscription extends AutoCloseable {
  @Override
  void close();
}
