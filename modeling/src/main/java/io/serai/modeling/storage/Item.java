package io.serai.modeling.storage;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that takes space.
 *
 * @param key tells it from all else in its scope, and survives a rename in the warehouse
 */
record Item(
    String key, String kind, String name, @Nullable Long rows, long diskBytes, long memoryBytes) {
  static final String TABLE = "table";
  static final String VIEW = "view";
  static final String INDEX = "index";
  static final String AUXILIARY = "auxiliary view";
  static final String ARCHIVE = "archive";
  static final String SINK = "sink";
  static final String SEARCH = "search index";
  static final String REPOSITORY = "repository";
  static final String LOG = "log";
  static final String OTHER = "other";

  long bytes() {
    return diskBytes + memoryBytes;
  }

  /**
   * What must differ for a new sample to be worth taking. It leaves out all that taking one
   * changes, views of the samples included, so that an idle warehouse stays as it is.
   */
  Stream<Item> substance() {
    return switch (kind) {
      case REPOSITORY, LOG, OTHER -> Stream.empty();
      case TABLE -> Stream.of(this);
      default -> Stream.of(new Item(key, kind, name, null, diskBytes, 0));
    };
  }
}
